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
from p2pdoubt.terminal.table_session import SEAT_KEPT

_POLL_S = 0.25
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


def play_or_watch(services: RealServices, opener: Opener | None, command: str | None) -> str | None:
    """Shows my own table in this laptop's browser until it closes, and gives any problem."""
    web_thread = services.phones.web_thread
    watching = command == "watch"
    web_thread.listen([LOOPBACK])
    if opener and watching:
        web_thread.call(lambda: web_thread.sessions.show_my_watching(opener))
    else:
        has_a_home = command in (None, "solo", "lesson")
        web_thread.call(
            lambda: web_thread.sessions.show_my_seat(services, opener, has_a_home=has_a_home)
        )
    url = _own_url(services.phones, big_screen=watching)
    with _stop_signal(services) as stop:
        if invite := services.phones.current_invite:
            say(*invite.advice)
            _show_code(invite)
        say(f"{'The table' if watching else 'Your seat'} is at {url}", "Ctrl-C stops.")
        _open_in_browser(services.phones, big_screen=watching)
        while not stop.wait(_POLL_S):
            if closing := web_thread.call(lambda: web_thread.sessions.my_state.closing):
                return closing.problem
        if web_thread.call(lambda: web_thread.sessions.my_state.resumable):
            say(SEAT_KEPT)
    return None


def run_party(services: RealServices, node: LiveNode, invite: PhoneInvite) -> str | None:
    """Opens the big screen, waits until the party ends, and gives any problem."""
    big_screen = _own_url(services.phones, big_screen=True)
    with _stop_signal(services) as stop:
        say(*invite.advice)
        say(f"A television opens {invite.address}tv and gives the same code.")
        # Nothing tells whether a browser has really opened, so the code is always shown here too.
        _show_code(invite)
        say(f"This laptop's big screen is at {big_screen}")
        say("Ctrl-C ends the party. If a phone cannot get in, see the advice above the code.")
        _open_in_browser(services.phones, big_screen=True)
        return _tell_who_is_here(services.phones, node, stop)


def stay_on_for_phones(services: RealServices) -> str | None:
    """Keeps the laptop at its table after its own player has left, and gives any problem."""
    node = services.node
    with _stop_signal(services) as stop:
        say("This laptop stays on for its phones. Ctrl-C stops it.")
        if node is None:
            return None
        return _tell_who_is_here(services.phones, node, stop)


def _show_code(invite: PhoneInvite) -> None:
    if abilities.can_encode("▀▄█", sys.stdout.encoding):
        _print(qr.printable(invite.qr, colour=sys.stdout.isatty()))
    say(invite.lines[0])


def _tell_who_is_here(phones: PhoneCarrier, node: LiveNode, stop: threading.Event) -> str | None:
    """Tells who is here until the laptop leaves its table or is stopped, and gives any problem."""
    web_thread = phones.web_thread
    told = ""
    while not stop.wait(_POLL_S):
        if node.ending and not phones.is_at_a_table:
            return node.ending.problem
        here = listed(web_thread.call(lambda: web_thread.sessions.names_here))
        if here != told:
            told = here
            # The code fills a small window, so each new line would push part of it off the top.
            if phones.current_invite and sys.stdout.isatty():
                _show_code(phones.current_invite)
            say(f"Here: {here or 'nobody'}.")
    say(_STOPPED)
    return None


@contextmanager
def _stop_signal(services: RealServices) -> Iterator[threading.Event]:
    """Gives an event that a signal sets, to ask for a clean stop.

    It also has the terminal print each new invitation and each warning.
    """
    stop = threading.Event()
    services.phones.on_new_invite = _show_code
    services.phones.on_warning = say
    with abilities.catching_signals(("SIGINT", "SIGTERM", "SIGHUP"), stop.set):
        yield stop
        if stop.is_set():
            # A terminal that closes signals more than once, which must not cut the stop short.
            services.close()


def _own_url(phones: PhoneCarrier, lasts_s: float = math.inf, *, big_screen: bool) -> str:
    web_thread = phones.web_thread
    path = web_thread.call(lambda: web_thread.sessions.own_path(lasts_s, big_screen=big_screen))
    return f"http://{LOOPBACK}:{web_thread.port}/{path}"


def _open_in_browser(phones: PhoneCarrier, *, big_screen: bool) -> None:
    # Other accounts can read the browser's command line, so the ticket in it is not the printed
    # one, and soon expires.
    url = _own_url(phones, _BROWSER_STARTS_WITHIN_S, big_screen=big_screen)
    opening = _open_detached if sys.platform == "linux" else webbrowser.open
    # This needs a thread, since some browsers' commands return only when the browser exits.
    threading.Thread(target=opening, args=[url], daemon=True).start()


def _open_detached(url: str) -> None:
    """Starts a browser that shares neither this terminal nor this program's libraries.

    On Linux, `webbrowser` would hand both to the browser, which may be a text browser.
    """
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
