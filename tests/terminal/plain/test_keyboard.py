"""How the input ends, and what is done with lines that nobody typed."""

import io
import os
import queue
import threading

import pytest

from p2pdoubt.terminal.plain.keyboard import Keyboard, Signal

PASTED = "Pasted lines do nothing. Type one line at a time."


@pytest.fixture(autouse=True)
def no_git_bash(monkeypatch):
    monkeypatch.delenv("TERM_PROGRAM", raising=False)


class Scripted(io.StringIO):
    """Gives these reads in turn. None is a Ctrl-C, which Windows reads as the end."""

    def __init__(self, *reads, terminal):
        super().__init__()
        self.isatty = lambda: terminal
        self.heard = []
        self._reads = list(reads)
        self._keyboard = Keyboard(self, self.heard.append, self.heard.append)
        self._keyboard.read()

    def readline(self, size):
        read = self._reads.pop(0) if self._reads else ""
        if read is None:
            threading.Timer(0.01, self._keyboard.interrupt).start()
        return read or ""


def test_a_windows_ctrl_c_only_interrupts_and_the_answer_is_still_read():
    heard = Scripted(None, "no\n", terminal=True).heard
    assert heard == [Signal.INTERRUPT, "no", Signal.HANG_UP]


def test_a_pipe_that_ctrl_c_broke_has_not_come_to_its_end():
    assert Scripted(None, terminal=False).heard == [Signal.INTERRUPT, Signal.HANG_UP]


def test_a_pipe_is_obeyed_whole_but_for_a_line_that_is_too_long():
    heard = []
    Keyboard(io.StringIO(f"\ufeff bot \r\nd{' ' * 5000}\n\nd"), heard.append, heard.append).read()
    too_long = "A line can have up to 1000 characters."
    assert heard == ["bot", too_long, "", "d", Signal.END_OF_INPUT]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a POSIX pseudo-terminal")
def test_a_terminal_takes_typed_lines_and_no_pasted_ones_and_closing_it_hangs_up():
    keys, device = os.openpty()
    heard = queue.SimpleQueue()
    with open(device) as source:
        threading.Thread(target=Keyboard(source, heard.put, heard.put).read, daemon=True).start()
        for paste in (b"hello\nd\nbye\n", b"d\nno end of line", b"hello\nd"):
            os.write(keys, paste)
            assert heard.get(timeout=10) == PASTED
        for line in ("", "d"):
            os.write(keys, f"{line}\n".encode())
            assert heard.get(timeout=10) == line
        os.close(keys)
        assert heard.get(timeout=10) is Signal.HANG_UP
