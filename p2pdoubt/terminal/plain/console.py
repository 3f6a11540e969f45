"""Plain mode's input and output."""

import queue
import sys
import threading
from contextlib import suppress
from typing import TextIO

from p2pdoubt.api.events import Update
from p2pdoubt.terminal.abilities import can_encode, fitted, stand_in
from p2pdoubt.terminal.plain.keyboard import WAKE_S, Keyboard
from p2pdoubt.terminal.plain.keyboard import Signal as Signal

Arrival = str | Signal | Update


class Console:
    """Prints lines, and gathers typed lines, signals and the table's updates on one queue."""

    def __init__(self, source: TextIO | None = None, sink: TextIO | None = None) -> None:
        self.last_said: tuple[str, ...] = ()
        self._sink = sink or sys.stdout
        self._arrivals: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        self.post = self._arrivals.put
        self._keyboard = Keyboard(source, self.post, self._write)
        self.interrupt = self._keyboard.interrupt
        threading.Thread(target=self._keyboard.read, daemon=True).start()

    @property
    def ended(self) -> bool:
        """Says whether the input has run out."""
        return self._keyboard.ended

    def say(self, *lines: str) -> None:
        if any(lines):
            self.last_said = lines
            self._write(*lines)

    def _write(self, *lines: str) -> None:
        encoding = self._sink.encoding or "utf-8"
        text = "".join(f"{fitted(_one_line(line), self._sink)}\n" for line in lines if line)
        if not can_encode(text, encoding):
            text = "".join(char if can_encode(char, encoding) else stand_in(char) for char in text)
        try:
            self._sink.write(text)
            self._sink.flush()
        except OSError:  # Nobody is reading any more.
            self.post(Signal.TERMINATE)

    def ring(self) -> None:
        with suppress(OSError):
            if self._sink.isatty():
                self._sink.write("\a")
                self._sink.flush()

    def wait(self) -> Arrival | None:
        """Gives whatever arrives next, or None if nothing comes for a moment."""
        try:
            return self._arrivals.get(timeout=WAKE_S)
        except queue.Empty:
            return None

    def ask(self, question: str) -> str | None:
        """Gives the line that is typed in answer, or None if the player wants to stop."""
        self.say(question)
        while True:
            arrival = self.wait()
            if isinstance(arrival, str):
                return arrival
            if isinstance(arrival, Signal):
                return None


def _one_line(text: str) -> str:
    """Drops the control characters, which could break the line or command the terminal."""
    return "".join(char for char in text if char >= " " and not "\x7f" <= char <= "\x9f")
