"""Measuring, shortening and wrapping text in terminal cells, in any script."""

from collections.abc import Sequence
from functools import lru_cache

from wcwidth import iter_graphemes, wcswidth

from p2pdoubt.rules.names import is_control


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """Splits text into cells. An empty string follows a wide glyph, and controls are dropped."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    glyphs: list[str] = []
    for glyph in iter_graphemes("".join(char for char in text if not is_control(char))):
        if wcswidth(glyph) > 0:
            glyphs.append(glyph)
        elif glyphs:  # Some vowel signs are graphemes, and yet take no cell.
            glyphs[-1] += glyph
    row: list[str] = []
    for glyph in glyphs:
        row.append(glyph)
        if wcswidth(glyph) > 1:
            row.append("")
    return tuple(row)


def width(text: str) -> int:
    return len(cells(text))


def fit(text: str, room: int) -> str:
    """Cuts text to this many cells, with an ellipsis if anything is lost."""
    if width(text) <= room:
        return text
    if room <= 0:
        return ""
    return _head(text, room - 1) + "…"


def _head(text: str, room: int) -> str:
    row = cells(text)
    splits_a_glyph = room < len(row) and row[room] == ""
    return "".join(row[: room - 1 if splits_a_glyph else room])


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
            tail = "".join(cells(lines[-1])[width(head) :])
            lines[-1:] = [head, tail]
    return tuple(lines)


def short_names(names: Sequence[str], room: int) -> tuple[str, ...]:
    """Shortens names to fit. Those that would then look alike end in their seat's number."""
    short = [fit(name, room) for name in names]
    distinct = list(short)
    for seat, name in enumerate(names):
        if short.count(short[seat]) > 1:
            number = str(seat + 1)
            distinct[seat] = fit(name, room - len(number)) + number
    return tuple(distinct)
