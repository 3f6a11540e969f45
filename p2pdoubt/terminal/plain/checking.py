"""Waits for the league, which may have many new records to check."""

import threading

from p2pdoubt.api.league import League
from p2pdoubt.api.ports import Problem, Services
from p2pdoubt.session.words.league import checking
from p2pdoubt.terminal.abilities import catching_signals
from p2pdoubt.terminal.plain.console import Console, Signal

_TOLD_EVERY = 10


def checked_league(console: Console, services: Services) -> League:
    """Raises Problem if the player stops it."""
    stopped = threading.Event()

    def progress(done: int, total: int) -> None:
        if stopped.is_set():
            raise Problem("Stopped.")
        if done % _TOLD_EVERY == 0 and total - done > 1:
            console.say(checking(done, total))

    def terminate() -> None:
        stopped.set()
        console.post(Signal.TERMINATE)

    with (
        catching_signals(("SIGINT",), stopped.set),
        catching_signals(("SIGTERM", "SIGHUP"), terminate),
    ):
        return services.league(progress)
