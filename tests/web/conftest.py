import re
import subprocess

import pytest

from tests.conftest import need
from tests.processes import COMMAND, environment, until
from tests.web.browser import ADDRESS, PHONES_HOST, browser_on, chromium


@pytest.fixture
def browser(party, tmp_path):
    """On another host than any laptop, since localhost has what plain http lacks."""
    need(not chromium() and "this test needs Chromium")
    with browser_on(party.lan, PHONES_HOST, tmp_path) as opened:
        yield opened


@pytest.fixture
def start(party):
    """Starts the program as a person would, with no --json, and gives it and its output."""
    started = []

    def start(*words, host=1, ready="Ctrl-C"):
        home, output = party.folder / f"home{host}", party.folder / f"output{len(started)}"
        command = [*party.lan.prefix(host), *COMMAND, *map(str, words), "--home", str(home)]
        with output.open("w") as sink:
            process = subprocess.Popen(
                [*command, "--name", "Maya", "--pace", "0"],
                stdin=subprocess.PIPE,
                stdout=sink,
                stderr=sink,
                env=environment(BROWSER="true", P2PDOUBT_LOG=f"{output}.log"),
                bufsize=0,
            )
        started.append(process)
        process.said = lambda pattern: until(
            lambda: re.search(pattern, output.read_text()), pattern
        )
        process.said(ready)
        if code := re.search("give the code ([A-Z]+)", output.read_text()):
            process.url = f"{ADDRESS}#{code[1]}"
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdin.close()
    assert not [log for log in party.folder.glob("output*.log") if "a fault" in log.read_text()]
