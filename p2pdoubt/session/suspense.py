"""Nothing runs ahead of the cards: while a doubt's cards turn over, the table's news waits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from p2pdoubt.api.events import Closed, Refused, Said, Update
from p2pdoubt.api.timing import turning_times
from p2pdoubt.api.views import TableView
from p2pdoubt.rules.events import Doubted, Played
from p2pdoubt.session.now import Now

# Players are this far behind watchers, so that no phone tells before the big screen does.
_PLAYERS_LAG_S = 0.15


@dataclass(frozen=True)
class TurningCards:
    """A doubt whose cards are being turned over on the screen."""

    doubt: Doubted
    times: Sequence[float]  # when each card turns, and last the verdict


class Suspense:
    """Holds updates back from a doubt until its verdict. Talk and refusals still get through."""

    def __init__(self) -> None:
        self.turning: TurningCards | None = None  # until the verdict
        self._held: list[Update] = []
        self._shown = TableView()

    def hear(self, update: Update, now: float) -> Iterator[Update]:
        """Gives the updates that may be known by now."""
        event = update.event
        game = update.view.game
        # A new play cuts the suspense short, since the time to doubt it is already running.
        if isinstance(event, Played | Closed):
            yield from self._release()
        else:
            yield from self.due(Now(now))
        if isinstance(event, Doubted) and game and not update.past:
            start = now if game.me is None else now + _PLAYERS_LAG_S
            times = [start + seconds for seconds in turning_times(event, game.game)]
            self.turning = TurningCards(event, times)
        if not self.turning:
            self._shown = update.view
            yield update
        elif isinstance(event, Said | Refused):
            # The event is told at once, but its view would give the verdict away.
            self._held.append(Update(update.view))
            yield replace(update, view=self._shown)
        else:
            self._held.append(update)

    def due(self, now: Now) -> Iterator[Update]:
        """Gives the updates that were held back, once the verdict's time has come."""
        if self.turning and not now.is_before(self.turning.times[-1]):
            yield from self._release()

    def _release(self) -> Iterator[Update]:
        held = self._held
        self._held = []
        self.turning = None
        for update in held:
            self._shown = update.view
            yield update
