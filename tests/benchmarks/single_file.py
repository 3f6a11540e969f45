"""A single file's size and start, and a LAN game: `python -m tests.benchmarks.single_file FILE`.

Needs root and iproute2. A Windows file runs under Wine, whose own start is part of its time.
"""

import os
import pty
import subprocess
import sys
import time
from pathlib import Path

from p2pdoubt.session.words.guide import ASK_NAME
from tests import wine
from tests.benchmarks.network import new_party, report
from tests.processes import finish_together


def first_screen_s(party, program):
    """Until it asks for a name: on a terminal, or under Wine in plain mode."""
    ours, its = os.pipe() if wine.SCRIPT in program else pty.openpty()
    command = [*party.lan.prefix(9), *program, "--home", str(party.folder / "new")]
    typed = subprocess.PIPE if wine.SCRIPT in program else its
    started, shown = time.monotonic(), b""
    with subprocess.Popen(command, stdin=typed, stdout=its, stderr=its) as game:
        os.close(its)
        while ASK_NAME.encode() not in shown:
            more = os.read(ours, 4096)
            assert more, shown
            shown += more
        took = time.monotonic() - started
        if game.stdin is None:
            game.terminate()  # otherwise the end of its input ends it
    os.close(ours)
    return took


def play(program, hosting):
    with new_party() as party:
        settings = {"program": program}
        host = party.host(3, "--bots", 1, "--level", "expert", **(settings if hosting else {}))
        guest = party.join(2, **({} if hosting else settings))
        guest.wait("hand")
        finish_together([host, guest], patience=600)
        print(f"as {'host' if hosting else 'guest'}: {len(host.all('played'))} plays, one record")


if __name__ == "__main__":
    file = Path(sys.argv[1]).resolve()
    program = [wine.SCRIPT, "run", str(file)] if file.suffix == ".exe" else [str(file)]
    print(f"{file.name}: {file.stat().st_size / 1e6:.0f} MB")
    with new_party() as party:
        report("to the first screen", [first_screen_s(party, program) for _ in range(5)])
    play(program, hosting=True)
    play(program, hosting=False)
