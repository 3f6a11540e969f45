"""The terminal's part while the game is in a browser: the addresses, who is here, and Ctrl-C."""

import math
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from p2pdoubt.api.ports import Opener, PhoneInvite
from p2pdoubt.app.carrier import PhoneCarrier
from p2pdoubt.app.live_node import LiveNode
from p2pdoubt.app.services import RealServices
from p2pdoubt.net.addresses import LOOPBACK
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal import abilities, qr
from p2pdoubt.terminal.open_table import SEAT_KEPT

_LOOK_S = 0.25
_BROWSER_STARTS_WITHIN_S = 60
_STOPPED = 'Stopped. "p2pdoubt resume" brings the evening back.'


def say(*lines: str) -> None:
    print(*(abilities.fitted(line, sys.stdout) for line in lines), sep="\n", flush=True)


def my_stay(services: RealServices, opener: Opener | None, command: str | None) -> str | None:
    """Until my page closes. Returns its problem."""
    site, watching = services.phones.site, command == "watch"
    site.listen([LOOPBACK])
    if opener and watching:
        site.call(lambda: site.pages.show_my_watching(opener))
    else:
        has_a_home = command in (None, "solo", "lesson")
        site.call(lambda: site.pages.show_my_seat(services, opener, has_a_home=has_a_home))
    url = _own_url(services.phones, big_screen=watching)
    with _stop_signal() as stop:
        say(f"{'The table' if watching else 'Your seat'} is at {url}", "Ctrl-C stops.")
        _open_in_browser(services.phones, lambda: None, big_screen=watching)
        while not stop.wait(_LOOK_S):
            if closing := site.call(lambda: site.pages.my_state.closing):
                return closing.problem
    if site.call(lambda: site.pages.my_state.resumable):
        say(SEAT_KEPT)
    return None


def party(phones: PhoneCarrier, node: LiveNode, invite: PhoneInvite) -> str | None:
    big_screen = _own_url(phones, big_screen=True)
    with _stop_signal() as stop:
        say(*invite.lines)
        say(f"A television opens {invite.address}tv and gives the same code.")
        say(f"This laptop's big screen is at {big_screen}")
        say("Ctrl-C ends the party.")
        _open_in_browser(phones, lambda: show_code(invite), big_screen=True)
        return _keep_company(phones, node, stop)


def carry_on(phones: PhoneCarrier, node: LiveNode | None) -> str | None:
    with _stop_signal() as stop:
        say("This laptop stays on for its phones. Ctrl-C stops it.")
        return _keep_company(phones, node, stop) if node else None


def show_code(invite: PhoneInvite) -> None:
    if abilities.can_encode("▀▄█", sys.stdout.encoding):
        print(*qr.printable(invite.qr, colour=sys.stdout.isatty()), sep="\n")
        say(invite.lines[0])  # again, since the code fills a small window


def _keep_company(phones: PhoneCarrier, node: LiveNode, stop: threading.Event) -> str | None:
    """Until the laptop leaves its table, or is told to stop. Gives the table's problem."""
    site, told = phones.site, ""
    while not stop.wait(_LOOK_S):
        if node.ending and not phones.is_at_a_table:
            return node.ending.problem
        if (here := listed(site.call(lambda: site.pages.company))) != told:
            told = here
            say(f"Here: {here or 'nobody'}.")
    say(_STOPPED)
    return None


@contextmanager
def _stop_signal() -> Iterator[threading.Event]:
    stop = threading.Event()
    with abilities.catching_signals(("SIGINT", "SIGTERM", "SIGHUP"), stop.set):
        yield stop


def _own_url(phones: PhoneCarrier, lasts_s: float = math.inf, *, big_screen: bool) -> str:
    site = phones.site
    path = site.call(lambda: site.pages.own_path(lasts_s, big_screen=big_screen))
    return f"http://{LOOPBACK}:{site.port}/{path}"


def _open_in_browser(
    phones: PhoneCarrier, otherwise: Callable[[], None], *, big_screen: bool
) -> None:
    # Other accounts can read a command line, so its ticket is not the printed one, and expires.
    url = _own_url(phones, _BROWSER_STARTS_WITHIN_S, big_screen=big_screen)
    # With no desktop, Python would start a text browser in this terminal.
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)

    def attempt() -> None:
        if not (desktop and webbrowser.open(url)):
            otherwise()

    threading.Thread(target=attempt, daemon=True).start()  # some browsers return only on exit
