"""Real p2pdoubt processes, driven through their JSON lines."""

import contextlib
import json
import os
import re
import secrets
import subprocess
import sys
import threading
import time
from pathlib import Path

PATIENCE_S = 90
ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "p2pdoubt"]

# Some containers set this, and then each of hundreds of processes would compile the game anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def environment(**more):
    # No test may ask the real desktop to stay awake.
    usual = {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "WAKEPY_FAKE_SUCCESS": "1"}
    return {**os.environ, **usual, **more}


def until(condition, what, patience=PATIENCE_S):
    give_up_at = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


def cpu_s(popen):
    """What the process has used so far. Linux only."""
    fields = Path(f"/proc/{popen.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Process:
    """Each event gets `at`, the time it was read."""

    def __init__(self, command, home, reading=True, variables=None, **popen):
        self.home = home
        self.events = []
        self.log = home.parent / f"{home.name}-{secrets.token_hex(3)}.log"
        self.on_event = None
        pipe = subprocess.PIPE
        env = environment(P2PDOUBT_LOG=str(self.log), BROWSER="true") | (variables or {})
        self.popen = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env, **popen
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._writing = threading.Lock()
        if reading:
            self.start_reading()

    def start_reading(self):
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            is_json = "--json" in self.popen.args
            event = json.loads(line) if is_json else {"event": "line", "text": line.decode()}
            event["at"] = time.monotonic()
            self.events.append(event)
            if self.on_event:
                self.on_event(event)

    def all(self, name, /, **fields):
        wanted = {"event": name, **fields}.items()
        return [event for event in list(self.events) if wanted <= event.items()]

    def wait(self, name, /, count=1, patience=PATIENCE_S, **fields):
        """The `count`th such event."""

        def arrived():
            ended = not self._reader.is_alive()
            found = self.all(name, **fields)
            if ended and len(found) < count:
                raise AssertionError(f"ended before {name} {fields}: {self.finish()}")
            return found[count - 1 :]

        return until(arrived, f"{name} {fields} from {self.home.name}", patience)[0]

    def said(self, pattern):
        def found():
            return re.search(pattern, "".join(line["text"] for line in self.all("line")))

        return until(found, pattern)

    @property
    def seat(self):
        return self.wait("start")["you"]

    @property
    def hand(self):
        return self.all("hand")[-1]["cards"]

    def send(self, command):
        line = command if isinstance(command, bytes) else json.dumps(command).encode()
        with self._writing, contextlib.suppress(OSError, ValueError):
            self.popen.stdin.write(line + b"\n")
            self.popen.stdin.flush()

    def play_on(self):
        self.send({"do": "bot", "level": "normal"})

    def end_input(self):
        self.popen.stdin.close()

    def finish(self, patience=PATIENCE_S):
        """Exit status and standard error."""
        status = self.popen.wait(patience)
        self._reader.join(10)
        return status, self.popen.stderr.read().decode()

    def peak_memory_mb(self):
        status = Path(f"/proc/{self.popen.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def close(self):
        self.kill()
        if self._reader.is_alive():
            self._reader.join(10)
        for stream in (self.popen.stdin, self.popen.stdout, self.popen.stderr):
            with contextlib.suppress(OSError):
                stream.close()


class Party:
    """Friends on the hosts of a Lan, or with none, on the loopback interface."""

    def __init__(self, folder, lan=None):
        self.folder = folder
        self.lan = lan
        self.table = f"Table {secrets.token_hex(4)}"
        self.processes = []

    def command(self, host, *arguments, home=None, program=COMMAND):
        prefix = self.lan.prefix(host) if self.lan else []
        where = [] if self.lan else ["--interface", "127.0.0.1"]
        common = ["--json", "--home", str(self.folder / (home or f"home{host}")), *where]
        return [*prefix, *program, *map(str, arguments), *common]

    def run(self, host, *arguments, home=None, program=COMMAND, **settings):
        named = [] if "--name" in arguments else ["--name", f"P{host}"]
        paced = [] if "--pace" in arguments else ["--pace", "0"]
        command = self.command(host, *arguments, *named, *paced, home=home, program=program)
        self.processes.append(Process(command, self.folder / (home or f"home{host}"), **settings))
        return self.processes[-1]

    def run_for_people(self, host, *arguments, program=COMMAND, **settings):
        """With no --json, so that it plays a whole evening. Its lines become `line` events."""
        command = self.command(host, *arguments, "--name", f"P{host}", "--pace", 0, program=program)
        command.remove("--json")
        self.processes.append(Process(command, self.folder / f"home{host}", **settings))
        return self.processes[-1]

    def host(self, seats, *arguments, **settings):
        host = self.run(1, "host", "--table", self.table, "--seats", seats, *arguments, **settings)
        host.wait("lobby")
        return host

    def join(self, host, *arguments, **settings):
        return self.run(host, "join", self.table, *arguments, **settings)

    def gather(self, people, *everyone, rules=(), bots=0):
        """A dealt game, on hosts 1 to `people`. Nobody moves unless told to."""
        host = self.host(people + bots, "--bots", bots, *rules, *everyone)
        players = [host, *(self.join(i, *everyone) for i in range(2, people + 1))]
        for player in players:
            player.wait("hand")
        return players

    def close(self):
        for process in self.processes:
            process.close()

    def faults(self):
        """What the game's own code logged as a failure. Libraries log lost networks too."""
        logs = (process.log for process in self.processes if process.log.exists())
        texts = (log.read_text("utf-8") for log in logs)
        return [text for text in texts if re.search(r" p2pdoubt\.\S+ .*\nTraceback", text)]


def finish_together(players, patience=PATIENCE_S):
    """All end well on one head, which is returned in the `over` event."""
    for player in players:
        player.play_on()
    overs = [player.wait("over", patience=patience) for player in players]
    assert [player.finish() for player in players] == [(0, "")] * len(players)
    assert len({(over["head"], tuple(over["places"])) for over in overs}) == 1
    assert overs[0]["ending"] == "finished"
    return overs[0]
