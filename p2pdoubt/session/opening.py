"""Opening my cards after a game: once when I ask, or after every game."""

from collections.abc import Callable

from p2pdoubt.api.commands import AlwaysOpen, Command, OpenCards
from p2pdoubt.api.events import Update
from p2pdoubt.api.ports import Services
from p2pdoubt.api.views import GameView
from p2pdoubt.session.preferences import remember
from p2pdoubt.session.words.table_status import goes_on_elsewhere


def what_it_shows(view: GameView) -> str:
    bots = any(player.level and player.run_by == view.me for player in view.players)
    return f"Opening shows all that you{' and your bots' * bots} held, and so what you picked up."


def may_open(view: GameView) -> bool:
    """Never while the others play on without me: my cards would tell them of each other's."""
    result = view.result
    if result is None or view.me is None or goes_on_elsewhere(result):
        return False
    return view.me not in result.opened


class Opening:
    def __init__(self, services: Services, send: Callable[[Command], None]) -> None:
        self._services = services
        self._send = send
        self._view: GameView | None = None
        self._table_knows = False

    @property
    def always(self) -> bool:
        return self._services.preferences.always_open

    def follow(self, update: Update) -> None:
        self._view = update.view.game
        # At a practice table there is nobody to keep a secret from.
        if (self.always or update.view.practice) and not self._table_knows:
            self._tell_the_table(True)

    def _tell_the_table(self, always: bool) -> None:
        """It then opens with my countersignature, which every laptop waits for."""
        self._table_knows = True
        self._send(AlwaysOpen(always))

    def open(self) -> str:
        """Says why not, if there is nothing to open."""
        view = self._view
        if view and may_open(view):
            self._send(OpenCards())
            return ""
        is_open = view and view.result and view.me in view.result.opened
        return "Your cards are open already." if is_open else "You have no cards to open."

    def set_always(self, always: bool) -> str:
        """Says what holds from now on."""
        self._tell_the_table(always)
        if always:
            self.open()
        told = "open after every game" if always else "stay secret until you open them"
        return remember(self._services, always_open=always) or f"From now on your cards {told}."
