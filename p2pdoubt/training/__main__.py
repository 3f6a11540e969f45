"""Trains the expert from nothing, and writes the weights that the game loads."""

import argparse
import json
import os
import pickle
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from p2pdoubt.bots.expert.network import WEIGHTS
from p2pdoubt.training.stages import SCHEDULE


def main() -> None:
    # This must come before numpy loads. Its threads would only fight over such small sums, and
    # change their order.
    os.environ.update(OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    from p2pdoubt.training.course import Course

    parser = argparse.ArgumentParser("python -m p2pdoubt.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=len(SCHEDULE), help="to stop early")
    parser.add_argument("--workers", type=int, default=2, help="changes only the speed")
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)))
    parser.add_argument("--checkpoint", type=Path, help="a file to keep, and to go on from")
    options = parser.parse_args()
    kept: Path | None = options.checkpoint
    course = Course(options.seed)
    if kept and kept.exists():
        course = pickle.loads(kept.read_bytes())
    with ProcessPoolExecutor(options.workers) as pool:
        for stage, heat in SCHEDULE[course.round : options.rounds]:
            course.train(stage, heat, pool.map if options.workers > 1 else map)
            if course.round % 10 == 0 or course.round == options.rounds:
                print(time.strftime("%X"), course.report(), flush=True)
                options.out.write_text(json.dumps(course.weights(), separators=(",", ":")) + "\n")
                if kept:
                    kept.write_bytes(pickle.dumps(course))


if __name__ == "__main__":
    main()
