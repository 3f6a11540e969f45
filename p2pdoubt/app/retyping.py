"""Puts a command line back as it was meant, before it is parsed.

A command that was copied from a chat or a web page, or typed with Caps Lock on, may have curly
quotes, long dashes, no-break spaces and capitals.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from p2pdoubt.rules.spelling import keyword

# A shell does not know curly quotes, nor the Windows prompt single ones, so they arrive in words.
# This maps each opening quote to those that may close it.
_CLOSERS = {"“": "”“", "”": "”", "„": "“”", "«": "»", "‘": "’", "'": "'"}
# The first screen has its own words for some commands, and those work here too.
_SYNONYMS = {"learn": "lesson", "practise": "solo", "practice": "solo", "league": "stats"}


def tidy(argv: Sequence[str], commands: Collection[str], flags: dict[str, bool]) -> list[str]:
    """Respells the commands and flags in a command line. Names and paths keep their spelling.

    `flags` maps each known flag to whether it takes a value.
    """
    words: list[str] = []
    wants_help = False
    parts = [part for typed in argv for part in _unglued(typed, flags)]
    for word in _unquoted(parts):
        is_value = bool(words) and flags.get(words[-1], False)
        command = None
        if not is_value and not _has_command(words, flags):
            command = _SYNONYMS.get(keyword(word), keyword(word))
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
    """Gives the word in its proper spelling if it is a known flag, with any `=value` kept."""
    name, equals, value = word.partition("=")
    name = keyword(name).replace("_", "-")
    if not name.startswith("-"):
        return None
    for spelling in (name, "--" + name.lstrip("-")):
        if spelling in flags:
            return spelling + equals + value
    return None


def _has_command(words: Sequence[str], flags: dict[str, bool]) -> bool:
    """Says whether any of the words is neither a flag nor a flag's value."""
    pairs = zip(["", *words], words, strict=False)
    return any(not word.startswith("-") and not flags.get(before) for before, word in pairs)


def _unglued(word: str, flags: Collection[str]) -> list[str]:
    """Splits a word that holds a flag at its no-break spaces, which a shell does not do."""
    parts = word.split("\u00a0")
    holds_a_flag = any(_flag(part, flags) for part in parts)
    if holds_a_flag and " " not in word:
        return parts
    return [word]


def _unquoted(words: list[str]) -> Iterator[str]:
    """Joins the words between each pair of quotes into one, and drops the quotes."""
    while words:
        size = _quoted_words(words)
        if size:
            yield " ".join(words[:size])[1:-1]
            words = words[size:]
        else:
            yield words[0]
            words = words[1:]


def _quoted_words(words: Sequence[str]) -> int:
    """Counts how many of the first words stand between a pair of quotes."""
    first = words[0]
    closers = tuple(_CLOSERS.get(first[:1], ""))
    if len(first) > 1 and first.endswith(closers):
        return 0 if first[0] == "'" else 1
    if re.search(r"[\s”»]", first[1:]):  # The shell has already kept this argument whole.
        return 0
    for count, word in enumerate(words[1:], start=2):
        if word.endswith(closers):
            return count
    return 0
