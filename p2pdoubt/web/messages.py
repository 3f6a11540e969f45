"""What passes between a page and its seat, as JSON."""

import hmac
import json
from typing import Any, TypeVar

from p2pdoubt.rules.cards import WILD, new_deck
from p2pdoubt.session.intents import Do, Intent

_Value = TypeVar("_Value")
Fields = dict[str, Any]

LONGEST_BODY = 4200
_CARDS = frozenset(new_deck(1, jokers=True))
_NOT_FOR_A_PAGE = (Do.SLEEP, Do.WAKE, Do.STOP)
_TAKE_A_RANK = (Do.PICK_RANK, Do.PUT_BACK, Do.CLAIM, Do.PLAY)


class Refusal(Exception):
    """A request that is not taken. The text is a sentence for the page to show."""

    def __init__(self, status: int, text: str, **more: object) -> None:
        super().__init__(text)
        self.status = status
        self.body = {"problem": text, **more}


def to_json(value: object) -> bytes:
    text = json.dumps(value, default=vars, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="replace")


def padded(text: bytes, room: int) -> bytes:
    """JSON with spaces after it, up to a whole number of times that room."""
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
    value = fields.get(name, default)
    is_broken_text = isinstance(value, str) and any("\ud800" <= c <= "\udfff" for c in value)
    if type(value) is not kind or is_broken_text:
        raise Refusal(400, f"That request has no proper {name}.")
    return value


def read_intent(fields: Fields) -> Intent:
    name, cards = field(fields, "do", str), field(fields, "cards", list, [])
    if name not in tuple(Do) or name in _NOT_FOR_A_PAGE:
        raise Refusal(400, "That is not something that a page can do.")
    if not all(type(card) is int and card in _CARDS for card in cards):
        raise Refusal(400, "That request has no proper cards.")
    number = None if fields.get("number") is None else field(fields, "number", int)
    if name in _TAKE_A_RANK and number is not None and not 0 <= number <= WILD:
        raise Refusal(400, "That request has no proper rank.")
    text, row = field(fields, "text", str, ""), field(fields, "name", str, "")
    to, moment = field(fields, "to", int, 0), field(fields, "moment", int)
    return Intent(Do(name), number, text, row, tuple(cards), to, moment)
