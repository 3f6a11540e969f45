"""The seat of the laptop's own player, who has chosen to play in its browser."""

from dataclasses import replace

from p2pdoubt.api import clock
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, NoTable, Opener, Services, Table
from p2pdoubt.api.views import TableView
from p2pdoubt.session import intents as do
from p2pdoubt.session.browser_home import BrowserHome
from p2pdoubt.session.state import Closing, Scene, State
from p2pdoubt.web.page_seat import MY_OWN_SEAT, PageSeat


class OwnSeat(PageSeat):
    """The laptop's own player's seat, which can show a home page between tables.

    With `has_a_home`, a table that closes leads to that page. Without it, the program ends.
    """

    def __init__(self, services: Services, opener: Opener | None, *, has_a_home: bool) -> None:
        self._services = services
        self._has_a_home = has_a_home
        self._is_offline = opener is not None
        self._home: BrowserHome | None = None
        super().__init__(opener or _no_table, services, lambda: None, MY_OWN_SEAT)

    @property
    def state(self) -> State:
        state = super().state
        now = clock.now()
        if not (state.closing and self._has_a_home):
            return state
        if self._home is None:
            self._home = BrowserHome(self._services, now, is_offline=self._is_offline)
        if self._home.has_quit:
            return replace(state, scene=Scene.CLOSED, closing=Closing())
        return self._home.over(state, now)

    def act(self, intent: do.Intent, moment: int | None = None) -> None:
        if self._home is None:
            super().act(intent, moment)
        elif opener := self._home.act(intent, clock.now()):
            self._home = None
            self.open(opener)
        else:
            self.refresh(0)


def _no_table(listener: Listener) -> Table:
    """Opens a table that closes at once, so that the seat begins at its home page."""
    listener(Update(TableView(), Closed()))
    return NoTable()
