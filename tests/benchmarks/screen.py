"""Time to the first screen, from key to screen while proofs run, and the cost of waiting.

python -m tests.benchmarks.screen
"""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.processes import cpu_s
from tests.ui.driver import DEADLINE_S, Terminal, command

SIZES = ((80, 24), (120, 40))
WAIT_S = 10


def seconds_until(terminal, mark, since):
    """By the bytes received, so that the emulator's own work is not counted."""
    start, offset = since
    with terminal.changed:
        assert terminal.changed.wait_for(lambda: mark in terminal.output[offset:], DEADLINE_S)
        return terminal.arrival(terminal.output.index(mark, offset) + len(mark)) - start


def first_screen(home):
    start = time.perf_counter()
    with closing(Terminal(command(home))) as terminal:
        return seconds_until(terminal, b"name?", (start, 0))


def keys_during_a_deal(home, size):
    """Ten seats shuffle and prove in this one process, while `?` opens and closes the help."""
    delays = []
    with closing(Terminal(command(home, "solo", "--bots", 9, "--pace", 30), size)) as terminal:
        terminal.see(r"\d%")
        while not terminal.shows("Your hand"):
            for mark in (b"scroll", b"leave"):
                since = time.perf_counter(), len(terminal.output)
                terminal.press("?")
                delays.append(seconds_until(terminal, mark, since))
                time.sleep(0.03)
    return delays


def share_of_a_core_while_waiting(home):
    with closing(Terminal(command(home, "solo", "--pace", 600), SIZES[1])) as terminal:
        terminal.see("Your hand")
        time.sleep(1)
        before = cpu_s(terminal.process)
        time.sleep(WAIT_S)
        return (cpu_s(terminal.process) - before) / WAIT_S


def in_a_new_home(measure, *arguments):
    with tempfile.TemporaryDirectory() as home:
        return measure(home, *arguments)


def main():
    starts = [in_a_new_home(first_screen) for _ in range(7)]
    print(f"first screen: median {statistics.median(starts):.2f} s, best {min(starts):.2f} s")
    for size in SIZES:
        delays = sorted(1000 * s for _ in range(3) for s in in_a_new_home(keys_during_a_deal, size))
        print(
            f"key to screen at {size[0]}x{size[1]}, {len(delays)} keys:",
            f"median {statistics.median(delays):.0f} ms,",
            f"95% within {delays[len(delays) * 95 // 100]:.0f} ms, worst {delays[-1]:.0f} ms",
        )
    if Path("/proc/self/stat").exists():
        print(f"waiting in a game: {in_a_new_home(share_of_a_core_while_waiting):.1%} of a core")


if __name__ == "__main__":
    main()
