"""settings.json. People edit it, so it is read generously, and not overwritten when wrong."""

import json
from pathlib import Path
from typing import Any

from p2pdoubt.api.ports import Preferences
from p2pdoubt.rules.house import BadRules, HouseRules
from p2pdoubt.rules.names import clean_name
from p2pdoubt.store import files
from p2pdoubt.store.files import StoreError

VERSION = 1
_MAX_BYTES = 64 * 1024


def load(home: Path) -> Preferences:
    path = home / "settings.json"
    return _preferences(path, _read(path))


def save(home: Path, preferences: Preferences) -> None:
    path = home / "settings.json"
    values = _read(path)
    _preferences(path, values)
    values |= {
        "version": VERSION,
        "name": preferences.name,
        "theme": preferences.theme,
        "coached": preferences.coached,
        "warned": preferences.warned,
        "bell": preferences.bell,
        "always_open": preferences.always_open,
        "taught": preferences.taught,
        "rules": preferences.rules and preferences.rules.as_dict(),
    }
    text = json.dumps(values, indent=2, ensure_ascii=False) + "\n"
    try:
        files.replace_file(path, [text.encode("utf-8", "backslashreplace")])
    except OSError as error:
        raise files.cannot_write(error, home) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise _wrong(path, f"it cannot be read: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise _wrong(path, "it is too long")
    try:
        # Given bytes, json also takes the BOM and the UTF-16 that Windows editors write.
        values = json.loads(data) if data.strip() else {}
    except json.JSONDecodeError as error:
        raise _wrong(path, f"line {error.lineno} is not JSON") from None
    except (ValueError, RecursionError):
        raise _wrong(path, "it is not JSON in UTF-8") from None
    if not isinstance(values, dict):
        raise _wrong(path, "it is not a JSON object")
    return values


def _preferences(path: Path, values: dict[str, Any]) -> Preferences:
    kinds = {"version": int, "name": str, "theme": str, "coached": bool, "warned": bool}
    words = {int: "a whole number", str: "text in quotes", bool: "true or false"}
    for key, kind in kinds.items():
        if values.get(key) is not None and type(values[key]) is not kind:
            raise _wrong(path, f'"{key}" must be {words[kind]}')
    if (values.get("version") or VERSION) > VERSION:
        raise StoreError(f"{path} was written by a newer p2pdoubt: upgrade to use it.")
    theme = (values.get("theme") or "").strip().lower() or None
    if theme not in (None, "dark", "light"):
        raise _wrong(path, '"theme" must be "dark", "light" or null')
    try:
        rules = None if values.get("rules") is None else HouseRules.from_dict(values["rules"])
    except BadRules as error:
        raise _wrong(path, str(error).rstrip(".")) from None
    name = clean_name(values.get("name") or "") or None
    switches = ("coached", "warned", "bell", "always_open", "taught")
    return Preferences(
        name, theme, rules=rules, **{k: values[k] for k in switches if values.get(k) is not None}
    )


def _wrong(path: Path, cause: str) -> StoreError:
    return StoreError(f"{path} is not used ({cause}): mend it or delete it.")
