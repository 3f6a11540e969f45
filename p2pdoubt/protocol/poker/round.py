"""What every round is: who speaks, what they say, how anyone checks it, and what it changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import elgamal, group
from p2pdoubt.protocol.crypto.batch import Batch
from p2pdoubt.protocol.crypto.claims import Claim
from p2pdoubt.protocol.crypto.elgamal import Deck
from p2pdoubt.protocol.crypto.group import Point
from p2pdoubt.protocol.crypto.shuffle import Shuffle, Shuffler
from p2pdoubt.protocol.crypto.transcript import split
from p2pdoubt.protocol.poker.keys import Keys
from p2pdoubt.protocol.poker.state import PokerState
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import Violation

Body = list[object]  # as on the wire: the kind, then each field
Numbers = tuple[int, ...]
Points = tuple[Point, ...]


@dataclass(frozen=True)
class Round(ABC):
    """A subclass is a round, and an instance is one author's message: its fields are the body."""

    kind: ClassVar[str]  # the body's first word
    stage: ClassVar[Stage]  # when it is due
    failure: ClassVar[str] = ""  # what a bad point or proof shows its author to have done
    checked_together: ClassVar[bool] = False  # its proofs wait until every author has spoken

    @classmethod
    def exists(cls, state: PokerState) -> bool:
        """Whether this game has such a message at all."""
        return True

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        """Who must speak, in seat order."""
        return state.remaining

    @classmethod
    def check_author(cls, state: PokerState, seat: int) -> None:
        if state.stage is not cls.stage or seat not in cls.authors(state):
            raise Violation(seat, "moved out of turn")

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        """My message, for a round in which my player has no choice to make.

        `context` names this game, this round and my seat. Every proof hashes it in, and so is
        worthless anywhere else.
        """
        raise ValueError(f"the {cls.kind} round needs a player's decision")

    @abstractmethod
    def check(self, state: PokerState, author: "Author") -> None:
        """Judges this message from public data alone.

        A bad one raises Malformed, IllegalMove, BadProof or Violation.
        """

    @classmethod
    @abstractmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        """The state once every author's message has passed."""

    def pack(self) -> Body:
        values = (_FORMS[each.type].write(getattr(self, each.name)) for each in fields(self))
        return [self.kind, *values]

    @classmethod
    def unpack(cls, values: Sequence[object]) -> Self:
        pairs = zip(fields(cls), codec.fields(values, len(fields(cls))), strict=True)
        return cls(*(_FORMS[each.type].read(value) for each, value in pairs))


@dataclass(frozen=True)
class Author:
    """The seat whose message is being checked, and what can be asked of it."""

    seat: int
    context: bytes
    own: Shuffler | None  # my secret shuffle, if I made the message just now and need not check it
    hurried: Collection[int]  # my seats, while checks may be put off: see Ledger.audit
    batch: Batch = field(default_factory=Batch)  # the message is good only if this then holds

    def must_prove(self, claim: Claim | Shuffle, proof: bytes) -> None:
        if not self.own:
            claim.verify(self.context, proof, self.batch)

    def must_send_points(self, *points: Point) -> None:
        expect(all(len(point) == group.SIZE for point in points))
        if not self.own:
            group.decode_points(points)

    def will_multiply(self, points: Points) -> None:
        """Leaves these points for the batch to validate, which it does for free.

        That is safe only if nothing touches them before the batch does.
        """
        if not self.own:
            self.batch.require_points(points)

    def must_send_cards(self, cards: Deck, count: int) -> None:
        expect(len(cards) == count)
        self.must_send_points(*elgamal.points_of(cards))

    def must_hold(self, hand: Deck, positions: Numbers) -> None:
        if len(set(positions)) < len(positions) or any(at >= len(hand) for at in positions):
            raise Violation(self.seat, "played a card that they do not hold")
        expect(positions == tuple(sorted(positions)))


def expect(well_formed: bool) -> None:
    if not well_formed:
        raise Malformed("a field of the wrong size or order")


def _points(value: object, each: int = 1) -> Points:
    data = codec.blob(value)
    expect(len(data) % (each * group.SIZE) == 0)
    return tuple(split(data))


def _as_it_is(value: object) -> object:
    return value


class _Form(NamedTuple):
    """How a field of one type is read from the wire, and how it is written."""

    read: Callable[[object], Any]
    write: Callable[[Any], object]


_FORMS: dict[object, _Form] = {
    bytes: _Form(codec.blob, _as_it_is),
    bool: _Form(codec.flag, _as_it_is),
    int: _Form(codec.number, _as_it_is),
    int | None: _Form(lambda value: None if value is None else codec.number(value), _as_it_is),
    Numbers: _Form(lambda value: tuple(map(codec.number, codec.items(value))), list),
    Points: _Form(_points, b"".join),
    Deck: _Form(lambda value: elgamal.pair_up(_points(value, each=2)), elgamal.pack),
}
