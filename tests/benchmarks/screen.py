"""Time to the first screen, from key to screen under load, and the cost of waiting.

python -m tests.benchmarks.screen
"""

import os
import statistics
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

from tests.processes import Party, cpu_s
from tests.terminal.driver import DEADLINE_S, Terminal, command

SIZES = ((80, 24), (120, 40))
WAIT_S = 10
TALK_S = 20
TALKERS = 9
SAYING = "I doubt that very much, and so would anyone who has been counting the Sevens, "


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
        terminal.see("(?i)shuffle")
        while not terminal.shows("Your hand"):
            delays += open_and_close_the_help(terminal)
    return delays


def keys_while_everyone_talks(home, size):
    """Nine other laptops each say a long line every second, which is as much as a table allows."""
    delays = []
    host = command(Path(home, "host"), "host", "--seats", TALKERS + 1, "--name", "Ana")
    with closing(Terminal(host, size)) as terminal, closing(Party(Path(home))) as party:
        address = terminal.see(r"p2pdoubt join ([\d.:]+)")[1]
        # They stand for other laptops, so they give way on this one's cores.
        talkers = [
            party.run(number, "join", address, preexec_fn=lambda: os.nice(19))
            for number in range(TALKERS)
        ]
        terminal.see("Your hand")
        start, said, speakers = time.monotonic(), 0, cycle(talkers)
        while (elapsed := time.monotonic() - start) < TALK_S:
            while said < elapsed * TALKERS:
                next(speakers).send({"do": "say", "text": f"{SAYING}{said}"})
                said += 1
            delays += open_and_close_the_help(terminal)
        terminal.see(r"Sevens,\s+\d{3}")  # the talk did arrive, up to the end
    return delays


def open_and_close_the_help(terminal):
    for mark in (b"scroll", b"leave"):
        since = time.perf_counter(), len(terminal.output)
        terminal.press("?")
        yield seconds_until(terminal, mark, since)
        time.sleep(0.03)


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


def report(when, size, runs):
    delays = sorted(1000 * seconds for run in runs for seconds in run)
    print(
        f"key to screen at {size[0]}x{size[1]} {when}, {len(delays)} keys:",
        f"median {statistics.median(delays):.0f} ms,",
        f"95% within {delays[len(delays) * 95 // 100]:.0f} ms, worst {delays[-1]:.0f} ms",
    )


def main():
    starts = [in_a_new_home(first_screen) for _ in range(7)]
    print(f"first screen: median {statistics.median(starts):.2f} s, best {min(starts):.2f} s")
    for size in SIZES:
        report("during a deal", size, [in_a_new_home(keys_during_a_deal, size) for _ in range(3)])
        report("while everyone talks", size, [in_a_new_home(keys_while_everyone_talks, size)])
    if Path("/proc/self/stat").exists():
        print(f"waiting in a game: {in_a_new_home(share_of_a_core_while_waiting):.1%} of a core")


if __name__ == "__main__":
    main()
