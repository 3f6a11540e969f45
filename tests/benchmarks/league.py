"""How long `p2pdoubt stats` takes with 1,000 records in the home folder, start-up included.

python -m tests.benchmarks.league [GAMES]

GAMES different games of four (20 by default) are played, and copied until there are 1,000 files.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from p2pdoubt.store import records
from tests.processes import COMMAND, environment
from tests.sim.world import World

RECORDS = 1000


def played(seed):
    world = World(seed)
    machines = world.table(2, bots=2)
    world.play_out(machines)
    record = machines[0].record
    return b"".join(records.encode(record.roster, record.messages))


def seconds_for_stats(home):
    start = time.perf_counter()
    command = [*COMMAND, "stats", "--home", str(home)]
    subprocess.run(command, check=True, capture_output=True, env=environment())
    return time.perf_counter() - start


def main(games=20):
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, "records")
        folder.mkdir()
        for number, data in zip(range(RECORDS), itertools.cycle(map(played, range(games)))):
            (folder / f"{number}{records.SUFFIX}").write_bytes(data)
        first = seconds_for_stats(home)
        later = statistics.median(seconds_for_stats(home) for _ in range(5))
    print(f"{RECORDS} records of {games} games: {first:.1f} s at first, then {later:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
