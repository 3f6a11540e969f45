"""Reads typed lines on a thread, and tells a pipe that has ended from a terminal that has."""

import math
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import TextIO

from p2pdoubt.terminal.abilities import discard_paste

WAKE_S = 0.2  # No wait is longer than this, since Windows delivers Ctrl-C only between waits.
# The input ends a moment before the Ctrl-C or hang-up that ended it is known.
_SIGNAL_LAG_S = 2 * WAKE_S
_LONGEST_LINE = 1000


class Signal(Enum):
    """Something other than a line that comes from the player's side."""

    END_OF_INPUT = "the pipe has ended"
    HANG_UP = "the input has ended, but not by the end of a script"
    INTERRUPT = "interrupt"
    TERMINATE = "terminate"


class Keyboard:
    """Gives each typed line to `post`. For a line that is too long or pasted, it calls `refuse`."""

    def __init__(
        self,
        source: TextIO | None,
        post: Callable[[str | Signal], None],
        refuse: Callable[[str], None],
    ) -> None:
        self.ended = False
        self._source = source
        self._post = post
        self._refuse = refuse
        self._interrupted_at = -math.inf

    def interrupt(self) -> None:
        self._interrupted_at = time.monotonic()
        self._post(Signal.INTERRUPT)

    def read(self) -> None:
        """Reads lines until the input ends, and then posts how it ended."""
        terminal = False
        interrupted = False
        with suppress(OSError, ValueError, AttributeError):  # The input is closed or missing.
            source = self._source or _own_stdin()
            terminal = source.isatty()
            while True:
                self._read_lines(source, terminal)
                time.sleep(_SIGNAL_LAG_S)
                interrupted = time.monotonic() < self._interrupted_at + 2 * _SIGNAL_LAG_S
                # Ctrl-C makes a Windows console read as ended, though it goes on.
                if not (terminal and interrupted):
                    break
        self.ended = True
        # Git Bash's window gives what is typed through a pipe.
        by_hand = terminal or interrupted or os.environ.get("TERM_PROGRAM") == "mintty"
        self._post(Signal.HANG_UP if by_hand else Signal.END_OF_INPUT)

    def _read_lines(self, source: TextIO, terminal: bool) -> None:
        while line := source.readline(_LONGEST_LINE + 1):
            too_long = len(line.rstrip("\n")) > _LONGEST_LINE
            if too_long:
                self._refuse(f"A line can have up to {_LONGEST_LINE} characters.")
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = source.readline(_LONGEST_LINE)
            if terminal and _came_with_more(source):
                self._refuse("Pasted lines do nothing. Type one line at a time.")
            elif not too_long:
                self._post(line.lstrip("\ufeff").strip())


def _came_with_more(source: TextIO) -> bool:
    with suppress(OSError):  # Some consoles have no file behind them.
        return discard_paste(source.fileno())
    return False


def _own_stdin() -> TextIO:
    """Opens standard input anew, since Python aborts at exit if a thread waits on sys.stdin."""
    stdin = sys.stdin
    return open(stdin.fileno(), encoding=stdin.encoding, errors="replace", closefd=False)
