"""One stay at a table, from opening it until it has closed."""

import threading

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Opener

# A seat stays up to 10 s for the others to countersign, and a proof may be under way.
_LONGEST_GOODBYE_S = 30


class OpenTable:
    def __init__(self, opener: Opener, listener: Listener) -> None:
        self.leaving = False
        self._listener = listener
        self._closed = threading.Event()
        self._table = opener(self._hear)

    def send(self, command: Command) -> None:
        if not self.leaving:
            self.leaving = isinstance(command, Leave)
            self._table.send(command)

    def end(self) -> None:
        """Waits for the table to close. Unless the player chose to leave, the seat is kept."""
        if not self._closed.is_set():
            self.send(Leave(keep_seat=True))
            self._closed.wait(_LONGEST_GOODBYE_S)

    def _hear(self, update: Update) -> None:
        self._listener(update)
        if isinstance(update.event, Closed):
            self._closed.set()
