"""A child process that is spoken to in lines and cannot make us wait for ever.

Each pipe has a thread, because Windows cannot poll a pipe. Standard error is left alone, so
that the program's author sees its complaints.
"""

import json
import os
import queue
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, NoReturn

from p2pdoubt.api.ports import Problem
from p2pdoubt.programs.lines import LONGEST_LINE_BYTES, Line

PREFIX = "cmd:"  # On our command line, this marks what follows as another program's command.
PATIENCE_S = 20.0
_GRACE_S = 2.0


class Child:
    """Another program, running. If it cannot start, or fails later, that raises Problem."""

    def __init__(self, command: str, *, quiet: bool = False) -> None:
        """Starts the program. With `quiet`, its standard error is dropped."""
        self._command = command
        self._asked = False
        self._process = _start(command, subprocess.DEVNULL if quiet else None)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Reading only on demand leaves a flood in the pipe, where it blocks its sender.
        self._wanted: queue.SimpleQueue[bool] = queue.SimpleQueue()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def send(self, line: Line) -> None:
        # The line is all ASCII, which a program reads rightly whatever its locale.
        self._outbox.put(json.dumps(line).encode() + b"\n")

    def deadline(self) -> float:
        """Gives the time at which an answer that is asked for now will be overdue."""
        return time.monotonic() + PATIENCE_S

    def receive(self, deadline: float) -> bytes:
        line = self.poll(deadline - time.monotonic())
        if line is None:
            self.give_up()
        return line

    def give_up(self) -> NoReturn:
        self.fail(
            f"gave no answer in {PATIENCE_S:g} s: it must answer every turn and every "
            "play that it may doubt, and flush each line."
        )

    def poll(self, wait_s: float) -> bytes | None:
        """Gives the program's next line, or None if none comes within this time."""
        if not self._asked:
            self._asked = True
            self._wanted.put(True)
        try:
            line = self._inbox.get(timeout=max(0.0, wait_s))
        except queue.Empty:
            return None
        self._asked = False
        if len(line) > LONGEST_LINE_BYTES:
            self.fail(f"wrote a line of over {LONGEST_LINE_BYTES} bytes: end each command's line.")
        if not line:
            self.close()
            self.fail(
                f"stopped with exit status {self._process.returncode}: "
                "it must play game after game until its input ends."
            )
        return line

    def fail(self, cause: str) -> NoReturn:
        self._process.kill()
        self.close()
        raise Problem(f"The program {self._command!r} {cause}")

    def close(self) -> None:
        """Ends its input, and then the program if it does not take the hint."""
        self._outbox.put(None)
        self._wanted.put(False)
        try:
            self._process.wait(_GRACE_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        # A broken pipe is reported by `receive`, which then finds no answer.
        with suppress(OSError), pipe:
            while (line := self._outbox.get()) is not None:
                pipe.write(line)
                if self._outbox.empty():
                    pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self._wanted.get():
                self._inbox.put(pipe.readline(LONGEST_LINE_BYTES + 1))
            # A program may still print as it ends, and should not meet a broken pipe.
            while pipe.readline(LONGEST_LINE_BYTES) and self._process.returncode is None:
                pass


def _start(command: str, errors: int | None) -> subprocess.Popen[bytes]:
    if not command.strip():
        raise Problem("cmd: needs a command after it, like 'cmd:python bot.py'.")
    try:
        # Windows splits a command line itself, and its paths are full of backslashes.
        words = command.strip() if sys.platform == "win32" else shlex.split(command)
        environment = shells_environment()
        pipe = subprocess.PIPE
        # The program is looked up here, because Windows would look first beside this Python.
        name = shlex.split(command, posix=sys.platform != "win32")[0].strip('"')
        found = shutil.which(name, path=environment.get("PATH"))
        return subprocess.Popen(
            words, executable=found, stdin=pipe, stdout=pipe, stderr=errors, env=environment
        )
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Problem(f"Cannot start {command!r} ({cause}): check the command.") from None


def shells_environment() -> dict[str, str]:
    """Gives the environment without what uvx and the single file added for this program."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment.pop("LD_LIBRARY_PATH", None)
        if "LD_LIBRARY_PATH_ORIG" in environment:
            environment["LD_LIBRARY_PATH"] = environment.pop("LD_LIBRARY_PATH_ORIG")
    first, _, rest = environment.get("PATH", "").partition(os.pathsep)
    is_activated = environment.get("VIRTUAL_ENV") == sys.prefix
    if "UV" in environment and first == os.path.dirname(sys.executable) and not is_activated:
        environment["PATH"] = rest
    return environment
