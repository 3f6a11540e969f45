"""Appended lines out; typed lines, interrupts and updates in, on one queue."""

import os
import queue
import sys
import textwrap
import threading
from contextlib import suppress
from enum import Enum
from typing import TextIO

from p2pdoubt.api.events import Update
from p2pdoubt.ui.terminal import can_encode, stand_in

_LONGEST_LINE = 1000
_NARROWEST_FOLDED = 20
_WAKE_S = 0.5  # Windows delivers Ctrl-C only between waits


class Signal(Enum):
    END_OF_INPUT = "end of input"
    INTERRUPT = "interrupt"
    TERMINATE = "terminate"


Arrival = str | Signal | Update


class Console:
    def __init__(self, source: TextIO | None = None, sink: TextIO | None = None) -> None:
        self._source = source
        self._sink = sink or sys.stdout
        self._arrivals: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        self.post = self._arrivals.put
        self.ended = False  # the input has run out
        threading.Thread(target=self._read, daemon=True).start()

    def say(self, *lines: str) -> None:
        encoding = self._sink.encoding or "utf-8"
        text = "".join(f"{self._folded(_one_line(line))}\n" for line in lines if line)
        if not can_encode(text, encoding):
            text = "".join(char if can_encode(char, encoding) else stand_in(char) for char in text)
        try:
            self._sink.write(text)
            self._sink.flush()
        except OSError:  # nobody is reading any more
            self.post(Signal.TERMINATE)

    def _folded(self, line: str) -> str:
        """A terminal would break a long line in the middle of a word. A pipe gets it whole."""
        try:
            room = os.get_terminal_size(self._sink.fileno()).columns - 1
        except (OSError, ValueError):
            return line
        if len(line) <= room or room < _NARROWEST_FOLDED:
            return line
        return textwrap.fill(line, room, break_long_words=False, break_on_hyphens=False)

    def ring(self) -> None:
        with suppress(OSError):
            if self._sink.isatty():
                self._sink.write("\a")
                self._sink.flush()

    def wait(self) -> Arrival | None:
        """None when nothing came for a moment."""
        try:
            return self._arrivals.get(timeout=_WAKE_S)
        except queue.Empty:
            return None

    def ask(self, question: str) -> str | None:
        """None when the player wants to stop."""
        self.say(question)
        while True:
            arrival = self.wait()
            if isinstance(arrival, str | Signal):
                return arrival if isinstance(arrival, str) else None

    def _read(self) -> None:
        with suppress(OSError, ValueError, AttributeError):  # input is closed or missing
            source = self._source or _own_stdin()
            while line := source.readline(_LONGEST_LINE):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = source.readline(_LONGEST_LINE)
                self.post(line.strip())
        self.ended = True
        self.post(Signal.END_OF_INPUT)


def _own_stdin() -> TextIO:
    """Python aborts at exit if a thread still waits on sys.stdin itself."""
    stdin = sys.stdin
    return open(stdin.fileno(), encoding=stdin.encoding, errors="replace", closefd=False)


def _one_line(text: str) -> str:
    return "".join(char for char in text if char >= " " and not "\x7f" <= char <= "\x9f")
