"""What this terminal can do. The module imports nothing heavy, so that asking costs no time."""

import math
import os
import signal
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

# The loader of the single-file program passes on a Ctrl-C that this process has already had.
_ECHO_S = 0.05
_PASTE_GAP_S = 0.03  # No hand types the next key this soon after Enter.
_NARROWEST_FOLDED = 20
_STAND_INS = dict(
    zip(
        "♠♥♦♣·…×►◄▲▼←→↑↓●○★─│▏╭╮╰╯█▀▄▌▐▗▖▝▘▒░━▮✓",
        "SHDC-~x><^v<>^v*o*-||++++##########.=|+",
        strict=True,
    )
)


def has_screen() -> bool:
    """Says whether a full-screen table can be drawn here and read keys."""
    try:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return False
    except (AttributeError, ValueError):  # A stream is missing or closed.
        return False
    if os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return False
    if sys.platform == "win32":
        try:
            os.get_terminal_size(sys.stdout.fileno())
        except OSError:  # There is no console buffer, as in Git Bash.
            return False
    return True


def has_colour() -> bool:
    return not os.environ.get("NO_COLOR")


def has_true_colour() -> bool:
    return os.environ.get("COLORTERM") in ("truecolor", "24bit")


def own_theme() -> str:
    """Gives the dark theme, unless the terminal says that its background is white."""
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return "light" if background in ("7", "15") else "dark"


def can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def stand_in(glyph: str) -> str:
    """Gives one ASCII character in place of a glyph that the encoding lacks."""
    return _STAND_INS.get(glyph, "?")


def fitted(line: str, sink: TextIO) -> str:
    """Wraps a line between words, where a terminal would split one. A pipe gets it whole."""
    try:
        room = os.get_terminal_size(sink.fileno()).columns - 1
    except (OSError, ValueError):
        return line
    if len(line) <= room or room < _NARROWEST_FOLDED:
        return line
    return textwrap.fill(line, room, break_long_words=False, break_on_hyphens=False)


def discard_paste(descriptor: int) -> bool:
    """Throws away whatever came along with the line just read, and says whether anything did."""
    pasted = False
    time.sleep(_PASTE_GAP_S)
    while _discard_waiting(descriptor):
        pasted = True
        time.sleep(10 * _PASTE_GAP_S)  # A long paste comes in pieces.
    return pasted


if sys.platform == "win32":
    import msvcrt

    def _discard_waiting(descriptor: int) -> bool:
        waiting = bool(msvcrt.kbhit())
        while msvcrt.kbhit():
            msvcrt.getwch()
        return waiting

else:
    import select
    import termios
    import tty

    def _discard_waiting(descriptor: int) -> bool:
        try:
            modes = termios.tcgetattr(descriptor)
            # A line with no end yet can be seen only while line buffering is off.
            tty.setcbreak(descriptor, termios.TCSANOW)
            waiting = bool(select.select([descriptor], [], [], 0)[0])
            termios.tcsetattr(descriptor, termios.TCSAFLUSH if waiting else termios.TCSANOW, modes)
        except termios.error:  # The terminal has closed.
            return False
        return waiting


@contextmanager
def catching_signals(names: tuple[str, ...], handler: Callable[[], None]) -> Iterator[None]:
    """Calls `handler` for those of the named signals that this system has."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = []
    if on_main_thread:  # Python lets no other thread set a handler.
        numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # An ignored signal stays ignored: that is how nohup works.
    numbers = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    last_at = -math.inf

    def hear(*_: object) -> None:
        nonlocal last_at
        is_echo = time.monotonic() < last_at + _ECHO_S
        last_at = time.monotonic()
        if not is_echo:
            handler()

    before = {number: signal.signal(number, hear) for number in numbers}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
