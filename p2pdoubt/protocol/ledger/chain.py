"""The parts of a ledger: its heads, its proposals, its evidence, and what it asks of a game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from p2pdoubt.protocol.wire.messages import VOTE, Message, Slot


class Judge(Protocol):
    """The state of a game, as far as the ledger needs to know it. `Referee` is the real one."""

    @property
    def authors(self) -> tuple[int, ...]:
        """Who must speak in the next round, in seat order. Nobody, once the game is over."""

    @property
    def remaining(self) -> tuple[int, ...]:
        """The seats that have not been removed."""

    @property
    def owes_checks(self) -> bool:
        """Whether a hurried reading of the moves that led here may have let a fault through."""

    def read(self, message: Message, own: Any, hurried: Collection[int]) -> Any:
        """What an author's message says. A message that breaks the rules raises Violation.

        A check that none of the `hurried` seats needs yet may be left to a later round.
        """

    def advance(self, said: Mapping[int, Any]) -> Self:
        """The state after a complete round. A proof that fails only now raises Violation."""

    def without(self, seats: Collection[int]) -> Self:
        """The state after these seats are removed."""


S = TypeVar("S", bound=Judge)  # the state of the game at one head


@dataclass(eq=False, slots=True)
class Block(Generic[S]):
    """A verified head, with what led to it and the moves made at it."""

    head: bytes
    round: int
    state: S
    parent: "Block[S] | None" = None
    step: tuple[Message, ...] = ()  # what led here: a round, or the yeses of a removal
    removed: frozenset[int] | None = None  # the seats that went, if the step was a removal
    moves: dict[int, Message] = field(default_factory=dict)  # by author
    said: dict[int, Any] = field(default_factory=dict)  # each move as the Judge has read it
    child: "Block[S] | None" = None  # where the round leads, once it is complete

    def descends_from(self, other: "Block[S]") -> bool:
        """Whether `other` is this block or one of its ancestors."""
        block = self
        while block.round > other.round and block.parent:
            block = block.parent
        return block is other


@dataclass(eq=False)
class Proposal:
    """A proposal to remove `seats` at one head, with the votes on it so far."""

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
        """The key by which all laptops agree which of two proposals is the later."""
        return self.attempt, self.proposer

    @property
    def slot(self) -> Slot:
        return VOTE, self.attempt, self.proposer, seat_mask(self.seats)


@dataclass(frozen=True)
class Evidence:
    """Signed messages that prove to anyone that a seat cheated."""

    seat: int
    reason: str
    messages: tuple[Message, ...]


def seat_mask(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)
