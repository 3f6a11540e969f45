"""Names come from other people, so they are made harmless before anything shows them."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from p2pdoubt.rules.spelling import keyword

PLAYER_NAME_LIMIT = 24
TABLE_NAME_LIMIT = 40
NEEDS_A_NAME = "A name needs at least one visible character."
NOBODY_IS_YOU = 'Nobody may be called "You", since that is what each screen calls its own player.'

# The joiners are invisible, but emoji and several scripts are misspelt without them.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_MOST_MARKS_IN_A_ROW = 4


def is_control(char: str) -> bool:
    """Whether the character would steer a terminal or a line, and is no part of any word."""
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS


def clean_name(text: str, limit: int = PLAYER_NAME_LIMIT) -> str:
    """The text as one short line with no control characters, or "" if nothing visible is left."""
    kept = []
    marks = 0
    for char in text[: 8 * limit].replace("\t", " ").replace("\n", " "):
        if is_control(char):
            continue
        marks = marks + 1 if unicodedata.category(char).startswith("M") else 0
        if marks <= _MOST_MARKS_IN_A_ROW and char not in _BLANK_LETTERS:
            kept.append(char)
    name = " ".join("".join(kept).split()).strip(_JOINERS + " ")
    if len(name) > limit:
        name = name[: limit - 1].rstrip(_JOINERS + " ") + "…"
    return name if any(unicodedata.category(char)[0] != "M" for char in name) else ""


@lru_cache(maxsize=256)
def folded(name: str) -> str:
    """A form for comparing names, which ignores letter case, quotes and what cannot be seen."""
    return "".join(char for char in keyword(name) if char not in _JOINERS + "\ufe0e\ufe0f")


def why_no_name(typed: str) -> str:
    """Why a player cannot be called that, or nothing."""
    name = clean_name(typed)
    if not name:
        return NEEDS_A_NAME
    return NOBODY_IS_YOU if folded(name) == "you" else ""


def tables_meant(typed: str, names: Collection[str]) -> set[str]:
    """The names that fit best: as typed, else by their letters, else as "TYPED's table"."""
    if exact := {name for name in names if folded(name) == folded(typed)}:
        return exact
    letters = _letters(typed)
    if not letters:
        return set()
    if alike := {name for name in names if _letters(name) == letters}:
        return alike
    return {name for name in names if _letters(name) == letters + _letters("'s table")}


def _letters(name: str) -> str:
    """A name less the accents, spaces, punctuation and emoji that keyboards lose or add."""
    # Unicode counts this one apostrophe as a letter, so it is taken out by name.
    parts = unicodedata.normalize("NFKD", folded(name)).replace("ʼ", "")
    spelt = (char for char in parts if unicodedata.category(char)[0] in "LMN")
    return "".join(char for char in spelt if not unicodedata.combining(char))


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """Cleaned names, with a number added to each repeat."""
    taken: dict[str, str] = {}
    for raw in names:
        base = clean_name(raw) or "Player"
        name = base
        number = 1
        while folded(name) in taken:
            number += 1
            name = f"{clean_name(base, PLAYER_NAME_LIMIT - 3)} {number}"
        taken[folded(name)] = name
    return tuple(taken.values())
