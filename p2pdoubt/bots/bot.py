"""Every bot is a function of what its own seat has seen."""

from typing import Protocol

from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.moves import Play, SeatView, Skip


class Bot(Protocol):
    """A bot plays one seat in one game. It may be made in mid-game, having observed nothing."""

    def observe(self, event: GameEvent, view: SeatView) -> None:
        """Takes in each event, in order. Events of one step share the view after that step."""

    def move(self, view: SeatView) -> Play | Skip:
        """Returns a legal move.

        It may be asked ahead of the turn, and the move may never be made. So a bot remembers only
        what it observes.
        """

    def doubts(self, view: SeatView) -> bool:
        """Says whether to doubt `view.game.claim`. It is not asked if another seat shouts first."""
