"""Puts a command line back as it was meant, after a phone, a chat or Caps Lock has had it."""

import re
from collections.abc import Collection, Iterator, Sequence

from p2pdoubt.rules.spelling import keyword

# A shell does not know curly quotes, nor the Windows prompt single ones, so they arrive in words.
_CLOSERS = {"“": "”“", "”": "”", "„": "“”", "«": "»", "‘": "’", "'": "'"}
# The first screen's words for the same things.
_SYNONYMS = {"learn": "lesson", "practise": "solo", "practice": "solo", "league": "stats"}


def tidy(argv: Sequence[str], commands: Collection[str], flags: dict[str, bool]) -> list[str]:
    """`flags` says of each whether it takes a value. Names and paths keep their spelling."""
    words: list[str] = []
    wants_help = False
    for word in _unquoted([part for typed in argv for part in _unglued(typed, flags)]):
        is_value = bool(words) and flags.get(words[-1], False)
        may_be_command = not is_value and not _has_command(words, flags)
        command = _SYNONYMS.get(keyword(word), keyword(word)) if may_be_command else None
        if "--" in words:
            words.append(word)
        elif flag := _flag(word, flags):
            words.append(flag)
        elif command == "help":
            wants_help = True
        elif command and command in commands:
            words.append(command)
        elif is_value or word.strip():
            words.append(word)
    return [*words, "--help"] if wants_help else words


def _flag(word: str, flags: Collection[str]) -> str | None:
    name, equals, value = word.partition("=")
    name = keyword(name).replace("_", "-")
    spellings = (name, "--" + name.lstrip("-")) if name.startswith("-") else ()
    return next((flag + equals + value for flag in spellings if flag in flags), None)


def _has_command(words: Sequence[str], flags: dict[str, bool]) -> bool:
    pairs = zip(["", *words], words, strict=False)
    return any(not word.startswith("-") and not flags.get(before) for before, word in pairs)


def _unglued(word: str, flags: Collection[str]) -> list[str]:
    """A shell does not split at the no-break spaces of a web page."""
    parts = word.split("\u00a0")
    return parts if " " not in word and any(_flag(part, flags) for part in parts) else [word]


def _unquoted(words: list[str]) -> Iterator[str]:
    while words:
        size = _quoted_words(words)
        yield " ".join(words[:size])[1:-1] if size else words[0]
        words = words[size or 1 :]


def _quoted_words(words: Sequence[str]) -> int:
    """How many of the first words stand between a pair of quotes."""
    first = words[0]
    closers = tuple(_CLOSERS.get(first[:1], ""))
    if len(first) > 1 and first.endswith(closers):
        return 0 if first[0] == "'" else 1
    if re.search(r"[\s”»]", first[1:]):  # the shell has already kept it whole
        return 0
    return next((n for n, word in enumerate(words[1:], 2) if word.endswith(closers)), 0)
