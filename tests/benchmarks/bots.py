"""How strong and how fast the bots are: `python -m tests.benchmarks.bots [PART...]`."""

import argparse
import statistics
import time
from functools import partial

from p2pdoubt.bots import make_bot
from p2pdoubt.programs.arena import compete, play_games, run_arena
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.house import LEVELS, HouseRules
from tests.benchmarks.yardsticks import TUNED_ON, UNSEEN

STYLES = TUNED_ON | UNSEEN
TARGETS = {"honest": 0.75, "counter": 0.65, "caller": 0.68}


def enter(name, rng, _names):
    return make_bot(name, rng) if name in LEVELS else STYLES[name](rng)


def entrants(players):
    return [partial(enter, name) for name in players]


def against_three(player, opponent, games, seed):
    players = [player, *[opponent] * 3]
    report = compete(players, entrants(players), games, HouseRules(), seed)
    share, (low, high) = report.wins[0] / games, report.intervals[0]
    line = f"{player} against three {opponent}: {share:.1%} ({low:.1%} to {high:.1%}) of {games}"
    if report.unfinished:
        line += f", {report.unfinished} unfinished"
    if target := TARGETS.get(opponent):
        line += f"; target {target:.0%} {'met' if share >= target else 'MISSED'}"
    print(line, flush=True)


def yardsticks(games, seed):
    for style in TUNED_ON:
        against_three("expert", style, games, seed)


def unseen(games, seed):
    for style in UNSEEN:
        against_three("expert", style, games // 2, seed)


def levels(games, seed):
    against_three("normal", "easy", games // 2, seed)
    against_three("expert", "normal", games // 2, seed)
    against_three("expert", "easy", games // 2, seed)


class Timed:
    """Charges each decision with the observing done since the one before."""

    def __init__(self, times_ms, rng, _names):
        self._bot = make_bot("expert", rng)
        self._times_ms = times_ms
        self._owed_s = 0.0

    def observe(self, event, view):
        started = time.perf_counter()
        self._bot.observe(event, view)
        self._owed_s += time.perf_counter() - started

    def move(self, view):
        return self._decide(self._bot.move, view)

    def doubts(self, view):
        return self._decide(self._bot.doubts, view)

    def _decide(self, decision, view):
        started = time.perf_counter()
        answer = decision(view)
        self._times_ms.append(1000 * (time.perf_counter() - started + self._owed_s))
        self._owed_s = 0.0
        return answer


def speed(games, seed):
    for seats, sequence in ((4, "strict"), (10, "strict"), (10, "flexible")):
        times_ms = []
        table = [partial(Timed, times_ms), *entrants(["normal"] * (seats - 1))]
        compete(["bot"] * seats, table, max(1, games // 20), HouseRules(sequence=sequence), seed)
        mean, slowest = statistics.mean(times_ms), max(times_ms)
        print(
            f"{len(times_ms)} expert decisions, {seats} seats, {sequence}: "
            f"mean {mean:.1f} ms, slowest {slowest:.0f} ms",
            flush=True,
        )
    for players in (["expert", "normal", "normal", "easy"], ["expert"] * 4):
        started = time.perf_counter()
        report = run_arena(players, max(1, games // 5), HouseRules(), seed)
        print(f"{report.text()} {time.perf_counter() - started:.0f} s", flush=True)


def places(games, seed):
    for seats in (4, 6, 10):
        # Experts are slow, so they play fewer of the games.
        tables = {
            "expert": (["expert"] * seats, games // 100),
            "mixed": ([LEVELS[-1 - seat % 3] for seat in range(seats)], games * 4 // 100),
            "normal": (["normal"] * seats, games * 19 // 40),
            "easy": (["easy"] * seats, games * 19 // 40),
        }
        for name, (players, count) in tables.items():
            played = play_games(players, entrants(players), count, HouseRules(places=True), seed)
            ends = [game for _, game in played]
            ended = sum(game.phase is Phase.OVER for game in ends)
            longest = max((game.plays for game in ends), default=0)
            print(f"{seats} seats, {name}: {ended} of {count} ended; longest {longest}", flush=True)


def main():
    parts = {part.__name__: part for part in (yardsticks, unseen, levels, speed, places)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    parser.add_argument("--games", type=int, default=2000, help="scales every part")
    parser.add_argument("--seed", type=int, default=2026, help="tune on any other")
    options = parser.parse_args()
    if options.games < 2 or not set(options.parts) <= set(parts):
        parser.error(f"give at least 2 games, and parts from: {', '.join(parts)}")
    for name in options.parts or parts:
        parts[name](options.games, options.seed)


if __name__ == "__main__":
    main()
