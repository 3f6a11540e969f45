"""What every bot is: a function of what its own seat has seen."""

from typing import Protocol

from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.moves import Play, SeatView, Skip


class Bot(Protocol):
    """One seat in one game. It may be made in mid-game, having observed nothing."""

    def observe(self, event: GameEvent, view: SeatView) -> None:
        """Each event in order. Events of one step share the view after that step."""

    def move(self, view: SeatView) -> Play | Skip:
        """A legal move. It may be refused by a removal, so remember only what is observed."""

    def doubts(self, view: SeatView) -> bool:
        """Whether to doubt `view.game.claim`. Not asked when another seat shouts first."""
