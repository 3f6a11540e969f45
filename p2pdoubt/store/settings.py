"""settings.json. People edit it, so it is read generously, and a mistake costs only itself."""

import json
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from p2pdoubt.api.people import COLOURS, FACES
from p2pdoubt.api.ports import Preferences
from p2pdoubt.rules.house import USUAL, BadRules, HouseRules
from p2pdoubt.rules.names import NOBODY_IS_YOU, clean_name, why_no_name
from p2pdoubt.rules.options import OPTIONS, Option
from p2pdoubt.rules.spelling import key_name, keyword, loose_json
from p2pdoubt.store import files
from p2pdoubt.store.files import BadFile

VERSION = 3
_FILE = "settings.json"
_MAX_BYTES = 64 * 1024
_DEFAULTS = vars(Preferences())
_OPTIONS = {option.name: option for option in OPTIONS}
_JSON_DEMANDS = "which has text in double quotes, commas only between items, and no comments"
_CHOICES = {"theme": ("dark", "light"), "face": FACES, "colour": COLOURS}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def load(home: Path, warnings: list[str] | None = None) -> Preferences:
    """The saved preferences. It never fails: `warnings` gains a sentence on each unused part."""
    path = home / _FILE
    if warnings is None:
        warnings = []
    try:
        preferences, mistakes = _preferences(_read(path))
    except BadFile as error:
        warnings.append(str(error))
        return Preferences()
    warnings += (f"In {files.findable(path)}, {mistake}" for mistake in mistakes)
    return preferences


def save(home: Path, preferences: Preferences) -> None:
    """Writes only what differs, so that a mistake in the file stays to be mended.

    A file that cannot be read or written raises StoreError.
    """
    values = _read(home / _FILE)
    stored_preferences, _ = _preferences(values)
    stored = vars(stored_preferences)
    spellings = {key_name(key): key for key in values}
    values[spellings.get("version", "version")] = VERSION
    for key, value in vars(preferences).items():
        if key not in spellings or value != stored[key]:
            written = value.as_dict() if isinstance(value, HouseRules) else value
            values[spellings.get(key, key)] = written
    text = json.dumps(values, indent=2, ensure_ascii=False) + "\n"
    try:
        files.replace_file(home / _FILE, [text.encode("utf-8", "backslashreplace")])
    except OSError as error:
        raise files.cannot_write(error, home) from None


def _read(path: Path) -> dict[str, Any]:
    """The names and values in the file. It raises BadFile if none of it can be used."""

    def unusable(cause: str) -> BadFile:
        return BadFile(path, f"is not used ({cause}): mend it or delete it.")

    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise unusable(f"it cannot be read: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise unusable("it is too long")
    try:
        # The encoding is detected, since Windows editors write a byte-order mark, or UTF-16.
        text = data.decode(json.detect_encoding(data))
        values = loose_json(text) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise unusable(f"line {error.lineno} is not JSON, {_JSON_DEMANDS}") from None
    except (ValueError, RecursionError):
        raise unusable("it is not JSON in UTF-8") from None
    if not isinstance(values, dict):
        raise unusable("it is not a JSON object")
    versions = (str(value).strip() for key, value in values.items() if key_name(key) == "version")
    if any(version.isdecimal() and float(version) > VERSION for version in versions):
        raise BadFile(path, files.NEWER)
    return values


def _preferences(values: dict[str, Any]) -> tuple[Preferences, list[str]]:
    """The preferences that these values give, and a sentence on each mistake among them."""
    chosen: dict[str, Any] = {}
    mistakes: list[str] = []
    for spelling, value in values.items():
        key = key_name(spelling)
        try:
            if key not in (*_DEFAULTS, "version"):
                raise ValueError(_no_such("setting", key, [*_DEFAULTS]))
            if key == "rules" and value is not None:
                chosen[key] = _rules(value, mistakes)
            elif key != "version" and value is not None:
                chosen[key] = _value(key, value)
        except ValueError as error:
            mistakes.append(_unused(spelling, error))
    return Preferences(**chosen), mistakes


def _value(key: str, value: object) -> str | bool | None:
    if key in ("name", "id"):
        if not isinstance(value, str):
            raise ValueError("It must be text in quotes.")
        if key == "name" and why_no_name(value) == NOBODY_IS_YOU:
            raise ValueError(NOBODY_IS_YOU)
        return clean_name(value) or None
    word = keyword(str(value))
    if key in _CHOICES:
        if word not in (*_CHOICES[key], ""):
            choices = ", ".join(f'"{choice}"' for choice in _CHOICES[key])
            raise ValueError(f"It must be {choices} or null.")
        return word or None
    if word not in _TRUTHS:
        raise ValueError("It must be true or false.")
    return _TRUTHS[word]


def _rules(values: object, mistakes: list[str]) -> HouseRules:
    if not isinstance(values, dict):
        raise ValueError('It must be null, or names and values like {"jokers": true}.')
    rules = USUAL
    for spelling, value in values.items():
        try:
            option = _OPTIONS.get(key_name(spelling))
            if option is None:
                raise BadRules(_no_such("rule", key_name(spelling), [*_OPTIONS]))
            if value is not None:
                rules = replace(rules, **{option.name: _rule_value(option, value)})
        except BadRules as error:
            mistakes.append(_unused(spelling, error))
    return rules


def _rule_value(option: Option, value: Any) -> Any:
    if option.limits and type(value) in (int, float):
        is_a_count = value % 1 == 0 and not option.unit
        return int(value) if is_a_count else value
    word = keyword(str(value))
    if word in _TRUTHS:
        word = "on" if _TRUTHS[word] else "off"
    return option.parse(word)


def _no_such(kind: str, key: str, known: list[str]) -> str:
    guesses = get_close_matches(key, known, 1)
    return f"There is no such {kind}" + (f': did you mean "{guesses[0]}"?' if guesses else ".")


def _unused(spelling: str, error: ValueError) -> str:
    return f'"{clean_name(spelling)}" is not used. {error}'
