"""What passes between a page and its seat, as JSON."""

import dataclasses
import hmac
import json
import re
from typing import Any, TypeVar

from p2pdoubt.rules.cards import WILD, new_deck
from p2pdoubt.session import intents as do

_Value = TypeVar("_Value")
Fields = dict[str, Any]
# A tap is an intent, with the moment of the state that the page showed when it was made.
Tap = tuple[do.Intent, int]

LONGEST_BODY = 4200
_CARDS = frozenset(new_deck(1, jokers=True))
_NOT_FOR_A_PAGE = (do.Sleep, do.Wake, do.Stop)


def name_of(kind: type[do.Intent]) -> str:
    """Gives an intent's name as a page spells it: `LetGo` is "let_go"."""
    return re.sub(r"(?<=.)([A-Z])", r"_\1", kind.__name__).lower()


INTENTS = {
    name_of(kind): kind for kind in do.Intent.__subclasses__() if kind not in _NOT_FOR_A_PAGE
}
_NAMES = {kind: name for name, kind in INTENTS.items()}


class Refusal(Exception):
    """A request that is not taken. The text is a sentence for the page to show."""

    def __init__(self, status: int, text: str, **more: object) -> None:
        super().__init__(text)
        self.status = status
        self.body = {"problem": text, **more}


def to_json(value: object) -> bytes:
    text = json.dumps(value, default=_fields_of, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="replace")


def _fields_of(value: object) -> Fields:
    if isinstance(value, do.Intent):
        return {"do": _NAMES[type(value)], **vars(value)}
    return vars(value)


def padded(text: bytes, room: int) -> bytes:
    """Adds spaces after the JSON, until its length is a multiple of `room`."""
    return text + b" " * (-len(text) % room)


def same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def read_body(body: bytes) -> Fields:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(400, "That request is not a JSON object.")
    return fields


def field(fields: Fields, name: str, kind: type[_Value], default: _Value | None = None) -> _Value:
    """Gives a request's field if it has exactly that type, and otherwise raises Refusal."""
    value = fields.get(name, default)
    is_broken_text = isinstance(value, str) and _has_surrogates(value)
    if type(value) is not kind or is_broken_text:
        raise Refusal(400, f"That request has no proper {name}.")
    return value


def _has_surrogates(text: str) -> bool:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot encode."""
    return any("\ud800" <= character <= "\udfff" for character in text)


def read_tap(fields: Fields) -> Tap:
    kind = INTENTS.get(field(fields, "do", str))
    if kind is None:
        raise Refusal(400, "That is not something that a page can do.")
    given = {}
    for part in dataclasses.fields(kind):
        is_required = part.default is dataclasses.MISSING
        if is_required or fields.get(part.name) is not None:
            given[part.name] = _read_part(fields, part)
    return kind(**given), field(fields, "moment", int)


def _read_part(fields: Fields, part: dataclasses.Field[Any]) -> object:
    """Reads one field of an intent, which is a text, a list of numbers or a number."""
    name = part.name
    if part.type is str:
        return field(fields, name, str)
    if name in ("cards", "keys"):
        numbers = tuple(field(fields, name, list))
        are_numbers = all(type(number) is int for number in numbers)
        if not are_numbers or (name == "cards" and not _CARDS.issuperset(numbers)):
            raise Refusal(400, f"That request has no proper {name}.")
        return numbers
    number = field(fields, name, int)
    if name == "rank" and not 0 <= number <= WILD:
        raise Refusal(400, "That request has no proper rank.")
    return number
