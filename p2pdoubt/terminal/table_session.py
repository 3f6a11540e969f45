"""A table and my session at it, from opening the table until it has closed."""

import threading

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Opener, Services
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.session import Session
from p2pdoubt.session.state import State

SEAT_KEPT = 'Your seat is kept: "p2pdoubt resume" returns to it.'
# A seat stays up to 10 s for the others to countersign, and a proof may be under way.
_LONGEST_GOODBYE_S = 30


class TableSession:
    """Joins a front end to a table, through a session.

    The listener hears each update on another thread, and must bring it to the session.
    """

    def __init__(
        self, opener: Opener, listener: Listener, services: Services, front_end: FrontEnd
    ) -> None:
        self.session = Session(self._send, services, front_end)
        self._listener = listener
        self._leave: Leave | None = None
        self._closed = threading.Event()
        self._table = opener(self._hear)

    def keeps_a_seat(self, state: State) -> bool:
        return state.resumable and self._leave == Leave(keep_seat=True)

    def end(self) -> None:
        """Waits for the table to close. Unless the player chose to leave, the seat is kept."""
        if not self._closed.is_set():
            self._send(Leave(keep_seat=True))
            self._closed.wait(_LONGEST_GOODBYE_S)

    def _send(self, command: Command) -> None:
        """Passes a command on to the table. Nothing is sent after a Leave."""
        if self._leave is not None:
            return
        if isinstance(command, Leave):
            self._leave = command
        self._table.send(command)

    def _hear(self, update: Update) -> None:
        self._listener(update)
        if isinstance(update.event, Closed):
            self._closed.set()
