"""The parts of a ledger: its heads, its proposals, its evidence, and what it asks of a game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from p2pdoubt.protocol.wire.messages import VOTE, Message, Slot


class Judge(Protocol):
    @property
    def authors(self) -> tuple[int, ...]:
        """Who must speak in the next round, in seat order. Nobody, once the game is over."""

    @property
    def remaining(self) -> tuple[int, ...]: ...

    @property
    def owes_checks(self) -> bool:
        """Whether a hurried reading of the moves that led here may have let a fault through."""

    def read(self, message: Message, own: Any, hurried: Collection[int]) -> Any:
        """What an author's message says. Raises Violation.

        A check that none of the `hurried` seats needs yet may be left to a later round.
        """

    def advance(self, said: Mapping[int, Any]) -> Self:
        """The state after a complete round. Raises Violation."""

    def without(self, seats: Collection[int]) -> Self: ...


S = TypeVar("S", bound=Judge)


@dataclass(eq=False, slots=True)
class Block(Generic[S]):
    """A verified head, with what led to it and the moves made at it."""

    head: bytes
    round: int
    state: S
    parent: "Block[S] | None" = None
    step: tuple[Message, ...] = ()  # what led here: a round, or the yeses of a removal
    removed: frozenset[int] | None = None  # set if it was a removal
    moves: dict[int, Message] = field(default_factory=dict)
    said: dict[int, Any] = field(default_factory=dict)
    child: "Block[S] | None" = None

    def descends_from(self, other: "Block[S]") -> bool:
        """Also true of itself."""
        block = self
        while block.round > other.round and block.parent:
            block = block.parent
        return block is other


@dataclass(eq=False)
class Proposal:
    head: bytes
    round: int
    attempt: int
    proposer: int
    seats: frozenset[int]
    votes: dict[int, Message] = field(default_factory=dict)
    noes: set[int] = field(default_factory=set)
    outcome: bytes | None = None  # the head that it leads to, once carried

    @property
    def order(self) -> tuple[int, int]:
        return self.attempt, self.proposer

    @property
    def slot(self) -> Slot:
        return VOTE, self.attempt, self.proposer, seat_mask(self.seats)


@dataclass(frozen=True)
class Evidence:
    seat: int
    reason: str
    messages: tuple[Message, ...]


def seat_mask(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)
