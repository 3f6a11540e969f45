"""Nothing on the screen runs ahead of the cards: while they turn over, the table's news waits."""

from collections.abc import Callable

from p2pdoubt.api.events import Closed, Update
from p2pdoubt.rules.events import Doubted, Played
from p2pdoubt.terminal.screen.game.scene import TURN_OVER_S


class Suspense:
    def __init__(
        self, follow: Callable[[Update], None], turn_over: Callable[[Doubted, float], None]
    ) -> None:
        self._follow = follow
        self._turn_over = turn_over
        self._held: list[Update] = []
        self.ends_at = 0.0

    def hear(self, update: Update, now: float) -> None:
        event = update.event
        # A new play cuts the suspense short, since the time to doubt it is already running.
        self.catch_up(self.ends_at if isinstance(event, Played | Closed) else now)
        if isinstance(event, Doubted) and not update.past:
            self._turn_over(event, now)
            self.ends_at = now + TURN_OVER_S
        elif not self._held:
            self._follow(update)
            return
        self._held.append(update)

    def catch_up(self, now: float) -> None:
        while self._held and now >= self.ends_at:
            self._follow(self._held.pop(0))
