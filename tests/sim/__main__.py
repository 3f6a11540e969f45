"""Runs many seeds of one kind, as in `python -m tests.sim games 500`."""

import argparse
import sys
import time
import traceback
from collections import Counter

from tests.sim import evenings, games, ledgers, removals, rogues

KINDS = {
    "evenings": evenings.run,
    "games": games.run,
    "ledgers": ledgers.run,
    "removals": removals.run,
    "rogues": rogues.run,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    run = KINDS[args.kind]
    seen = Counter()
    failed = []
    for seed in range(args.first_seed, args.first_seed + args.count):
        try:
            seen += run(seed)
        except Exception:
            failed.append(seed)
            print(f"seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
    print(f"{args.count} {args.kind} in {time.process_time():.0f} s of CPU; failed seeds: {failed}")
    print(", ".join(f"{name} {count}" for name, count in sorted(seen.items())))
    return bool(failed)


sys.exit(main())
