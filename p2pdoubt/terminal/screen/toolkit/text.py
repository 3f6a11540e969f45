"""Measuring, shortening and wrapping text in terminal cells, in any script."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from wcwidth import wcswidth, wcwidth

_JOINER = "\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """One glyph a cell. A wide glyph is followed by an empty string; controls are dropped."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    glyphs: list[str] = []
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"):
            continue
        if unicodedata.category(char) == "Cf" and char not in "\u200c\u200d":
            continue
        if glyphs and _continues(glyphs[-1], char):
            glyphs[-1] += char
        elif wcwidth(char) > 0:
            glyphs.append(char)
    return tuple(cell for glyph in glyphs for cell in (glyph, "")[: 1 + (wcswidth(glyph) > 1)])


def _continues(glyph: str, char: str) -> bool:
    if ord(char) in _FLAG_LETTERS:
        return len(glyph) == 1 and ord(glyph) in _FLAG_LETTERS
    joined_emoji = glyph.endswith(_JOINER) and unicodedata.category(char) == "So"
    return wcwidth(char) == 0 or joined_emoji or ord(char) in _SKIN_TONES


def width(text: str) -> int:
    return len(cells(text))


def fit(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return _head(text, room - 1) + "…" if room > 0 else ""


def _head(text: str, room: int) -> str:
    row = cells(text)
    splits_a_glyph = room < len(row) and row[room] == ""
    return "".join(row[: room - splits_a_glyph])


@lru_cache(maxsize=4096)
def wrap(text: str, room: int) -> tuple[str, ...]:
    room = max(room, 2)
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and width(lines[-1]) + 1 + width(word) > room:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
        while width(lines[-1]) > room:
            head = _head(lines[-1], room)
            lines[-1:] = [head, "".join(cells(lines[-1])[width(head) :])]
    return tuple(lines)


def short_names(names: Sequence[str], room: int) -> tuple[str, ...]:
    """Shortened to fit. Those that would then look alike end in their seat's number."""
    short = [fit(name, room) for name in names]
    return tuple(
        fit(name, room - len(str(seat))) + str(seat) if short.count(cut) > 1 else cut
        for seat, (name, cut) in enumerate(zip(names, short, strict=True), 1)
    )
