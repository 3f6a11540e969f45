"""Turns the ledger's path into events, each as one seat may know it."""

from collections.abc import Iterator, Mapping, Sequence

from p2pdoubt.api.events import Event, Started
from p2pdoubt.node.game.decisions import Decisions
from p2pdoubt.node.talk.tells import Tells
from p2pdoubt.protocol.ledger.chain import Block
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.rules.events import GameEvent

# A telling is the seat that is told (None for those who watch), the event, and where it happened.
Telling = tuple[int | None, Event, Block[Referee]]


class Narrator:
    """It remembers how far along the ledger's path the seats have been told."""

    def __init__(
        self,
        ledger: Ledger[Referee],
        seats: Mapping[int, Secrets],
        decisions: Mapping[int, Decisions],
        tells: Tells,
    ) -> None:
        self._ledger = ledger
        self._seats = seats
        self._decisions = decisions
        self._tells = tells
        self._told = ledger.tip

    def news(self, audience: Sequence[int | None], time: float) -> Iterator[Telling]:
        """What happened at each head that is new on the path. A seat's own clocks hear it too."""
        # If the path has moved to another branch, the story goes on from where the two part.
        while not self._ledger.on_path(self._told) and self._told.parent:
            self._told = self._told.parent
        for block in self._ledger.path[self._told.round + 1 :]:
            self._told = block
            state = block.state
            hesitations: list[Event] = []
            for happened in state.events:
                hesitations += self._tells.observe(happened, state.game, time)
            for seat in audience:
                for event in self._events_at(block, seat):
                    follows = []
                    if seat is not None and isinstance(event, GameEvent):
                        follows = self._decisions[seat].observe(event, time)
                    yield from ((seat, each, block) for each in (event, *follows))
                yield from ((seat, hesitated, block) for hesitated in hesitations)

    def retell(self, seat: int | None) -> Iterator[Telling]:
        for block in self._ledger.path[1 : self._told.round + 1]:
            yield from ((seat, event, block) for event in self._events_at(block, seat))

    def _events_at(self, block: Block[Referee], seat: int | None) -> Iterator[Event]:
        before = self._ledger.path[block.round - 1].state
        after = block.state
        if after.words and not before.words:
            yield Started()
        for event in after.events:
            yield event if seat is None else self._seats[seat].sees(event, before, after)
