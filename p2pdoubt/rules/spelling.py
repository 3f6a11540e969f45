"""Phones, chats and editors respell what people type. This undoes it for commands and JSON."""

import json
import unicodedata
from typing import Any

_DOUBLE_QUOTES = dict.fromkeys("“”„‟«»", '"')
_PUNCTUATION = str.maketrans(
    _DOUBLE_QUOTES | dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("‐‑‒–—―−", "-")
)
_JSON_PUNCTUATION = str.maketrans(_DOUBLE_QUOTES | dict.fromkeys("\u00a0\u202f\u3000", " "))


def keyword(text: str) -> str:
    """A command, flag, key or choice in lower case, with no quotes or spaces around it."""
    plain = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return " ".join(plain.casefold().split()).strip("\"' ")


def key_name(text: str) -> str:
    """The text as the name of a key: `Max Plays` and `max-plays` are both `max_plays`."""
    return keyword(text).replace("-", "_").replace(" ", "_")


def loose_json(text: str) -> Any:
    """Reads JSON. Only if that fails are curly quotes taken for straight ones."""
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        return json.loads(text.translate(_JSON_PUNCTUATION))
