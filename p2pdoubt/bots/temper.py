"""A temper is how a character's style colours a bot's play."""

from p2pdoubt.api.characters import Style
from p2pdoubt.rules.events import Doubted, GameEvent
from p2pdoubt.rules.moves import SeatView

_DARING = {Style.BOLD: 1.8, Style.CAUTIOUS: 0.4}
_GRUDGE = 5.0


class Temper:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._enemy: int | None = None

    @property
    def daring(self) -> float:
        """Scales the chance of a lie that it need not tell."""
        return _DARING.get(self._style, 1.0)

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Doubted) and event.picker == view.seat:
            self._enemy = event.by if event.lied else event.seat

    def suspicion(self, seat: int) -> float:
        """Scales the chance of doubting that seat on a whim."""
        if self._style is Style.VENGEFUL and seat == self._enemy:
            return _GRUDGE
        return min(self.daring, 1.0)
