"""Runs the real program on loopback, in a terminal that a test can type at and read."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress

import pyte
import pytest

fcntl = pytest.importorskip("fcntl", reason="needs a POSIX pseudo-terminal")
termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

DEADLINE_S = 60
ENTER, TAB, ESCAPE, BACKSPACE, CTRL_C = "\r", "\t", "\x1b", "\x7f", "\x03"
UP, DOWN, RIGHT, LEFT, END = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[F"
# These keys pick one card, swap it for the true ones if there are any, and play.
A_PLAY = RIGHT + UP + TAB + ENTER


def command(home, *arguments):
    options = ["--home", str(home), "--interface", "127.0.0.1"]
    return [sys.executable, "-m", "p2pdoubt", *map(str, arguments), *options]


def unique_name():
    return f"table {uuid.uuid4().hex[:8]}"


def wait_until(check, *terminals):
    deadline = time.monotonic() + DEADLINE_S
    while not (found := check()):
        assert time.monotonic() < deadline, "\n\n".join(each.text for each in terminals)
        time.sleep(0.02)
    return found


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._fed = 0
        self._text = None
        self._text_of = None
        self.output = b""
        self._arrivals = []
        self.changed = threading.Condition()
        self._keyboard, self._device = os.openpty()
        self._set_size(*size)
        self.modes_at_start = self.modes
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "COLORFGBG")
        }
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONIOENCODING": "utf-8"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._device)
        self.process = subprocess.Popen(
            command, env=inherited | usual | environment, start_new_session=True, **streams
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while True:
            exited = self.process.poll() is not None
            if select.select([self._keyboard], [], [], 0.05)[0]:
                data = os.read(self._keyboard, 65536)
                self._arrivals.append((len(self.output) + len(data), time.perf_counter()))
                with self.changed:
                    self.output += data
                    self.changed.notify_all()
            elif exited:
                return

    def arrival(self, length):
        """Gives the time at which the output reached this length."""
        return next(moment for received, moment in self._arrivals if received >= length)

    @property
    def modes(self):
        return termios.tcgetattr(self._device)

    @property
    def rows(self):
        # The emulator is fed only when it is looked at, so that it never holds the program up.
        output = self.output
        self._stream.feed(output[self._fed :])
        self._fed = len(output)
        columns, lines = range(self.screen.columns), range(self.screen.lines)
        return [[self.screen.buffer[y][x] for x in columns] for y in lines]

    @property
    def text(self):
        # Tests poll this, and most of the time nothing has changed.
        if self._text_of != (seen := (len(self.output), self.screen.columns, self.screen.lines)):
            self._text = "\n".join("".join(char.data for char in row) for row in self.rows)
            self._text_of = seen
        return self._text

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._device, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def stop_and_continue(self):
        """Stops and resumes the program. Between, it resets the modes and writes, like a shell."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)
        termios.tcsetattr(self._device, termios.TCSANOW, self.modes_at_start)
        os.write(self._device, b"\x1b[2J[1]+ Stopped")
        self.see("Stopped")
        self.process.send_signal(signal.SIGCONT)

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    def click(self, text):
        self.see(re.escape(text))
        lines = self.text.splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        place = f"\x1b[<0;{lines[y].index(text) + 1};{y + 1}"
        self.press(f"{place}M{place}m")

    def shows(self, pattern):
        return re.search(pattern, self.text)

    def see(self, pattern):
        return wait_until(lambda: self.shows(pattern), self)

    def see_no(self, pattern):
        wait_until(lambda: not self.shows(pattern), self)

    def take_part(self):
        """Makes whatever move the screen asks for, and never doubts."""
        text = self.text
        if "Your turn" in text:
            self.press(A_PLAY)
        elif "Space let it go" in text:
            self.press(" ")

    def exit_status(self):
        status = self.process.wait(DEADLINE_S)
        self._reader.join()
        return status

    def close(self):
        self.process.kill()
        self.exit_status()
        for descriptor in (self._keyboard, self._device):
            with suppress(OSError):
                os.close(descriptor)


def play_until(check, *terminals):
    def checked_or_played():
        found = check()
        if not found:
            for terminal in terminals:
                terminal.take_part()
        return found

    return wait_until(checked_or_played, *terminals)
