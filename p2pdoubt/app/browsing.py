"""The terminal's part while the game is in a browser: the addresses, who is here, and Ctrl-C."""

import math
import os
import shlex
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from p2pdoubt.api.ports import Opener, PhoneInvite
from p2pdoubt.app.carrier import PhoneCarrier
from p2pdoubt.app.live_node import LiveNode
from p2pdoubt.app.services import RealServices
from p2pdoubt.net.addresses import LOOPBACK
from p2pdoubt.programs.child import shells_environment
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal import abilities, qr
from p2pdoubt.terminal.open_table import SEAT_KEPT

_LOOK_S = 0.25
_BROWSER_STARTS_WITHIN_S = 60
_STOPPED = 'Stopped. "p2pdoubt resume" brings the evening back.'


def say(*lines: str) -> None:
    _print([abilities.fitted(line, sys.stdout) for line in lines])


def _print(lines: list[str]) -> None:
    try:
        print("\n".join(lines), flush=True)
    except OSError:
        # The terminal has closed, and Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def my_stay(services: RealServices, opener: Opener | None, command: str | None) -> str | None:
    """Until my page closes. Returns its problem."""
    site = services.phones.site
    watching = command == "watch"
    site.listen([LOOPBACK])
    if opener and watching:
        site.call(lambda: site.pages.show_my_watching(opener))
    else:
        has_a_home = command in (None, "solo", "lesson")
        site.call(lambda: site.pages.show_my_seat(services, opener, has_a_home=has_a_home))
    url = _own_url(services.phones, big_screen=watching)
    with _stop_signal(services) as stop:
        if invite := services.phones.current_invite:
            say(*invite.advice)
            _show_code(invite)
        say(f"{'The table' if watching else 'Your seat'} is at {url}", "Ctrl-C stops.")
        _open_in_browser(services.phones, big_screen=watching)
        while not stop.wait(_LOOK_S):
            if closing := site.call(lambda: site.pages.my_state.closing):
                return closing.problem
        if site.call(lambda: site.pages.my_state.resumable):
            say(SEAT_KEPT)
    return None


def party(services: RealServices, node: LiveNode, invite: PhoneInvite) -> str | None:
    big_screen = _own_url(services.phones, big_screen=True)
    with _stop_signal(services) as stop:
        say(*invite.advice)
        say(f"A television opens {invite.address}tv and gives the same code.")
        say(f"This laptop's big screen is at {big_screen}")
        say("Ctrl-C ends the party.")
        # Nothing tells whether a browser has really opened, so the code is always shown here too.
        _show_code(invite)
        _open_in_browser(services.phones, big_screen=True)
        return _keep_company(services.phones, node, stop)


def carry_on(services: RealServices) -> str | None:
    node = services.node
    with _stop_signal(services) as stop:
        say("This laptop stays on for its phones. Ctrl-C stops it.")
        return _keep_company(services.phones, node, stop) if node else None


def _show_code(invite: PhoneInvite) -> None:
    if abilities.can_encode("▀▄█", sys.stdout.encoding):
        _print(qr.printable(invite.qr, colour=sys.stdout.isatty()))
    say(invite.lines[0])


def _keep_company(phones: PhoneCarrier, node: LiveNode, stop: threading.Event) -> str | None:
    """Tells who is here until the laptop leaves its table or is stopped. Gives any problem."""
    site = phones.site
    told = ""
    while not stop.wait(_LOOK_S):
        if node.ending and not phones.is_at_a_table:
            return node.ending.problem
        if (here := listed(site.call(lambda: site.pages.company))) != told:
            told = here
            # The code fills a small window, so each new line would push part of it off the top.
            if phones.current_invite and sys.stdout.isatty():
                _show_code(phones.current_invite)
            say(f"Here: {here or 'nobody'}.")
    say(_STOPPED)
    return None


@contextmanager
def _stop_signal(services: RealServices) -> Iterator[threading.Event]:
    """While it lasts, the terminal tells the laptop's news, and a signal asks for a clean stop."""
    stop = threading.Event()
    services.phones.on_new_invite = _show_code
    services.phones.on_warning = say
    with abilities.catching_signals(("SIGINT", "SIGTERM", "SIGHUP"), stop.set):
        yield stop
        if stop.is_set():
            # A terminal that closes signals more than once, which must not cut the stop short.
            services.close()


def _own_url(phones: PhoneCarrier, lasts_s: float = math.inf, *, big_screen: bool) -> str:
    site = phones.site
    path = site.call(lambda: site.pages.own_path(lasts_s, big_screen=big_screen))
    return f"http://{LOOPBACK}:{site.port}/{path}"


def _open_in_browser(phones: PhoneCarrier, *, big_screen: bool) -> None:
    # Other accounts can read a command line, so its ticket is not the printed one, and expires.
    url = _own_url(phones, _BROWSER_STARTS_WITHIN_S, big_screen=big_screen)
    opening = _open_apart if sys.platform == "linux" else webbrowser.open
    # Some browsers return only when they exit.
    threading.Thread(target=opening, args=[url], daemon=True).start()


def _open_apart(url: str) -> None:
    """On Linux `webbrowser` would hand this terminal to a text browser, and our libraries too."""
    command = (os.environ.get("BROWSER") or "xdg-open").split(os.pathsep)[0]
    nothing = subprocess.DEVNULL
    # With no browser to start, the printed address is the way in.
    with suppress(OSError, ValueError):
        subprocess.run(
            [*(word for word in shlex.split(command) if word != "%s"), url],
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            env=shells_environment(),
            start_new_session=True,
        )
