"""Which kinds of my plays this table always doubts. The networks would go on lying in those."""

from collections import defaultdict

from p2pdoubt.bots.expert.habits import Rate
from p2pdoubt.rules.events import Doubted, GameEvent, LetGo, Played
from p2pdoubt.rules.moves import SeatView

_NEARLY_OUT = 4
_PRIOR_WEIGHT = 1.5  # in plays, and so little that one or two outweigh it
# The share of doubts that it expects of strangers, and that past which it overrules the network.
_USUAL, _WATCHED = 0.3, 0.45


class Watchfulness:
    def __init__(self) -> None:
        self._doubted: defaultdict[tuple[bool, ...], Rate] = defaultdict(Rate)  # by kind
        self._mine: Rate | None = None  # for the open claim

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            kind = _kind(event.count, len(view.hand), opens=len(view.game.pile) == 1)
            self._mine = self._doubted[kind] if event.seat == view.seat else None
        elif isinstance(event, Doubted | LetGo) and self._mine:
            self._mine.add(isinstance(event, Doubted))

    def of(self, view: SeatView, count: int) -> float:
        """How far the doubts of such a play as this go beyond the ordinary, from 0."""
        kind = _kind(count, len(view.hand) - count, opens=not view.game.pile)
        return max(0.0, self._doubted[kind].guess(_USUAL, _PRIOR_WEIGHT) - _WATCHED)


def _kind(count: int, left: int, *, opens: bool) -> tuple[bool, ...]:
    return count > 1, left <= _NEARLY_OUT, opens
