"""Plain mode: the whole game as appended lines and typed prompts.

It serves screen readers, and terminals that cannot draw a full screen. Read `table.py` first: it
takes each typed line and each update from the `console`. Typed lines become intents in `playing`,
`orders` and `asking`. The state becomes lines in `announcer`, `prompts` and `after_game`. `home.py`
is the first menu.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from p2pdoubt.api.ports import Opener, Services, report_fault
from p2pdoubt.api.views import Replay
from p2pdoubt.session.home import firewall_warning
from p2pdoubt.terminal.abilities import catching_signals
from p2pdoubt.terminal.plain.console import Console, Signal
from p2pdoubt.terminal.plain.home import PlainHome
from p2pdoubt.terminal.plain.replaying import step_through
from p2pdoubt.terminal.plain.table import PlainTable


def run(
    services: Services,
    opener: Opener | None,
    *,
    unattended: bool = False,
    offline: bool = False,
    source: TextIO | None = None,
    sink: TextIO | None = None,
) -> str | None:
    """Plays at the opener's table, or from the first menu. Returns why the run failed."""
    with _console(source, sink) as console:
        try:
            if opener is None:
                PlainHome(console, services, unattended=unattended).run()
                return None
            if not offline:
                console.say(firewall_warning(services))
            return PlainTable(console, services, opener, unattended=unattended).run()
        except Exception as error:
            return report_fault(error)


def replay(replay: Replay, *, source: TextIO | None = None, sink: TextIO | None = None) -> None:
    with _console(source, sink) as console:
        step_through(console, replay)


@contextmanager
def _console(source: TextIO | None, sink: TextIO | None) -> Iterator[Console]:
    console = Console(source, sink)
    with (
        catching_signals(("SIGINT",), console.interrupt),
        catching_signals(("SIGTERM", "SIGHUP"), lambda: console.post(Signal.TERMINATE)),
    ):
        yield console
