"""Remarks: talk, tells, pauses and who is here.

They are signed in a domain of their own, so that none can ever pass for a move.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Self

from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.people import ID_SIZE
from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, payload_of
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.notices import MAX_PEOPLE_AT_A_LAPTOP
from p2pdoubt.rules.names import clean_name

_DOMAIN = "talk"
_MAX_REMARK = 4096

PAUSED = "paused"
RESUMED = "resumed"
RAN_OUT = "ran-out"


@dataclass(frozen=True)
class Attendee:
    """How one person at a laptop is now."""

    id: bytes
    name: str
    waiting: bool  # for a seat, if they have none
    asleep: bool
    stand_in: bool  # a bot plays until they are back


@dataclass(frozen=True)
class Here:
    """Everyone at a laptop. A player whom it does not list has left."""

    people: tuple[Attendee, ...]


@dataclass(frozen=True)
class Saying:
    """A line of table talk."""

    speaker: bytes  # the id of a person or a bot at that laptop
    text: str


@dataclass(frozen=True)
class Lifting:
    """A tell: how many cards the player whose turn it is has picked out."""

    game: int
    plays: int  # how many have been made so far
    seat: int
    count: int


@dataclass(frozen=True)
class PauseChange:
    """The game is paused, is resumed, or its pause has run out."""

    game: int
    number: int  # one more than the latest that its author knew
    state: str


@dataclass(frozen=True)
class StandInWanted:
    """A player asks a late laptop to let a bot play for its slow person."""

    game: int
    seat: int  # any seat of the laptop that is late


@dataclass(frozen=True)
class Choosing:
    """A late person has touched something, so they are still there and choosing."""

    game: int


@dataclass(frozen=True)
class PodiumCall:
    """The holder of the host's controls shows everyone the podium."""

    person: bytes  # empty for a party's own big screen


@dataclass(frozen=True)
class SkippingTheShow:
    """The holder of the host's controls moves a game's closing show on to that part."""

    person: bytes  # empty for a party's own big screen
    game: int
    part: int


@dataclass(frozen=True)
class LettingGo:
    """A person lets a play go, but keeps their call until the next player moves on."""

    game: int
    play: int
    seat: int


Body = (
    Here
    | Saying
    | Lifting
    | PauseChange
    | StandInWanted
    | Choosing
    | PodiumCall
    | SkippingTheShow
    | LettingGo
)
_KINDS: dict[type[Body], str] = {
    Here: "here",
    Saying: "say",
    Lifting: "lift",
    PauseChange: "pause",
    StandInWanted: "stand-in",
    Choosing: "choosing",
    PodiumCall: "podium",
    SkippingTheShow: "skip",
    LettingGo: "let-go",
}


@dataclass(frozen=True)
class Remark:
    """One signed remark from a laptop. Its `body` says which kind it is."""

    table_id: bytes
    key: bytes
    order: tuple[int, int]  # how often its laptop has resumed, and a count that rises
    name: str  # of the person who makes it, if one does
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
        fields = codec.fields(codec.unpack(payload_of(signed)), 6)
        table_id, key, incarnation, count, name, body = fields
        if not is_signed_by(codec.blob(key, 32), _DOMAIN, signed):
            raise Malformed("a remark's signature is not valid")
        order = codec.number(incarnation), codec.number(count)
        name = clean_name(codec.text(name))
        return cls(codec.blob(table_id), key, order, name, _read_body(codec.items(body)), signed)


def _read_body(body: Sequence[Any]) -> Body | None:
    match body[:1]:
        case ["here"]:
            people = codec.items(codec.fields(body, 2)[1], MAX_PEOPLE_AT_A_LAPTOP)
            return Here(tuple(map(_read_attendee, people)))
        case ["say"]:
            _, speaker, text = codec.fields(body, 3)
            return Saying(
                codec.blob(speaker, ID_SIZE), clean_name(codec.text(text), LONGEST_SAYING)
            )
        case ["lift"]:
            return Lifting(*map(codec.number, codec.fields(body, 5)[1:]))
        case ["pause"]:
            _, game, number, state = codec.fields(body, 4)
            return PauseChange(codec.number(game), codec.number(number), codec.text(state))
        case ["stand-in"]:
            return StandInWanted(*map(codec.number, codec.fields(body, 3)[1:]))
        case ["choosing"]:
            return Choosing(codec.number(codec.fields(body, 2)[1]))
        case ["podium"]:
            return PodiumCall(codec.blob(codec.fields(body, 2)[1]))
        case ["skip"]:
            _, person, game, part = codec.fields(body, 4)
            return SkippingTheShow(codec.blob(person), codec.number(game), codec.number(part))
        case ["let-go"]:
            return LettingGo(*map(codec.number, codec.fields(body, 4)[1:]))
    return None


def _read_attendee(value: object) -> Attendee:
    person_id, name, *flags = codec.fields(value, 5)
    cleaned = clean_name(codec.text(name)) or "Player"
    return Attendee(codec.blob(person_id, ID_SIZE), cleaned, *map(codec.flag, flags))
