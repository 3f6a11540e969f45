"""Talk, tells, pauses and customs. Signed in a domain of their own, none is ever a move."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Self

from p2pdoubt.api.limits import LONGEST_SAYING, MOST_FIRST_TO
from p2pdoubt.api.views import Customs, SeatNote
from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, payload_of
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.rules.names import clean_name

_DOMAIN = "talk"
_MAX_REMARK = 2048
_MOST_FEATURES = 64

PAUSED, RESUMED, RAN_OUT = "paused", "resumed", "ran-out"


@dataclass(frozen=True)
class Here:
    """For those with no link to its author, and from a laptop with no seat."""

    features: tuple[str, ...]
    waiting: bool  # for a seat


@dataclass(frozen=True)
class Saying:
    speaker: bytes  # the key of the laptop, or of one of its bots
    text: str


@dataclass(frozen=True)
class Lifting:
    game: int
    plays: int  # so far
    seat: int
    count: int


@dataclass(frozen=True)
class PauseChange:
    game: int
    number: int  # one more than the latest that its author knew
    state: str


@dataclass(frozen=True)
class BotWanted:
    game: int
    seat: int


@dataclass(frozen=True)
class Choosing:
    game: int


Body = Here | Saying | Lifting | PauseChange | BotWanted | Choosing | SeatNote | Customs
_KINDS: dict[type[Body], str] = {
    Here: "here",
    Saying: "say",
    Lifting: "lift",
    PauseChange: "pause",
    BotWanted: "want-bot",
    Choosing: "choosing",
    SeatNote: "seat",
    Customs: "customs",
}


@dataclass(frozen=True)
class Remark:
    table_id: bytes
    key: bytes
    order: tuple[int, int]  # the incarnation, and a count
    name: str
    body: Body | None  # None for a kind that a later release added
    signed: bytes = b""

    @property
    def frame(self) -> bytes:
        return codec.pack(["talk", self.signed])

    def sign(self, signer: Signer) -> Self:
        body = [_KINDS[type(self.body)], *astuple(self.body)] if self.body else []
        payload = codec.pack([self.table_id, self.key, *self.order, self.name, body])
        return replace(self, signed=signer.sign(_DOMAIN, payload))

    @classmethod
    def read(cls, signed: bytes) -> Self:
        if len(signed) > _MAX_REMARK:
            raise Malformed("a remark is too long")
        table_id, key, life, count, name, body = codec.fields(codec.unpack(payload_of(signed)), 6)
        if not is_signed_by(codec.blob(key, 32), _DOMAIN, signed):
            raise Malformed("a remark's signature is not valid")
        order = codec.number(life), codec.number(count)
        name = clean_name(codec.text(name))
        return cls(codec.blob(table_id), key, order, name, _read_body(codec.items(body)), signed)


def _read_body(body: Sequence[Any]) -> Body | None:
    match body[:1]:
        case ["here"]:
            _, features, waiting = codec.fields(body, 3)
            known = tuple(map(codec.text, codec.items(features, _MOST_FEATURES)))
            return Here(known, codec.flag(waiting))
        case ["say"]:
            _, speaker, text = codec.fields(body, 3)
            return Saying(codec.blob(speaker, 32), clean_name(codec.text(text), LONGEST_SAYING))
        case ["lift"]:
            return Lifting(*map(codec.number, codec.fields(body, 5)[1:]))
        case ["pause"]:
            _, game, number, state = codec.fields(body, 4)
            return PauseChange(codec.number(game), codec.number(number), codec.text(state))
        case ["want-bot"]:
            return BotWanted(*map(codec.number, codec.fields(body, 3)[1:]))
        case ["choosing"]:
            return Choosing(codec.number(codec.fields(body, 2)[1]))
        case ["seat"]:
            _, carrier, *flags = codec.fields(body, 4)
            return SeatNote(clean_name(codec.text(carrier)), *map(codec.flag, flags))
        case ["customs"]:
            _, show_hands, first_to, podiums = codec.fields(body, 4)
            wins = None if first_to is None else codec.number(first_to, MOST_FIRST_TO + 1)
            return Customs(codec.flag(show_hands), wins or None, codec.number(podiums))
    return None
