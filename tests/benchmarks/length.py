"""How long Quick and Classic take among keen doubters: `python -m tests.benchmarks.length`."""

import random
import statistics
from typing import NamedTuple

from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.events import Doubted, Played, Skipped
from p2pdoubt.rules.house import PRESETS
from p2pdoubt.rules.length import quickened
from p2pdoubt.rules.moves import Skip
from tests.benchmarks.yardsticks import Collector

GAMES = 200
SEATS = range(2, 11)
SECONDS = {Played: 8, Doubted: 6, Skipped: 4}
_SHARE_DOUBTED_ON_A_HUNCH = 0.3


class KeenDoubter(Collector):
    """Plays its true cards. Doubts every last play, what its hand disproves, and on a hunch."""

    def move(self, view):
        has_true = any(map(view.holding, view.game.ranks)) or view.jokers
        if view.may_skip and not has_true and self.rng.random() < 0.5:
            return Skip()
        return super().move(view)

    def hunch(self, view):
        """The callers between them doubt three plays in ten."""
        callers = len(view.game.callers)
        return self.rng.random() > (1 - _SHARE_DOUBTED_ON_A_HUNCH) ** (1 / callers)


class TimedGame(BotGame):
    seconds = 0

    def tell(self, events):
        self.seconds += sum(SECONDS.get(type(event), 0) for event in events)


class Length(NamedTuple):
    median: float  # minutes
    ninth_decile: float
    won_by_going_out: float


def length(rules, seats, games=GAMES):
    minutes, went_out = [], 0
    for seed in range(games):
        rng = random.Random(seed)
        table = TimedGame([KeenDoubter(rng) for _ in range(seats)], rules.for_seats(seats))
        went_out += bool(table.play_out(seed % seats, rng).out)
        minutes.append(table.seconds / 60)
    ninth_decile = statistics.quantiles(minutes, n=10)[-1]
    return Length(statistics.median(minutes), ninth_decile, went_out / games)


def main():
    for name, preset in PRESETS.items():
        for seats in SEATS:
            classic = length(preset.applied(), seats)
            quick = length(quickened(preset.applied(), seats), seats)
            print(
                f"{name}, {seats} seats: Classic {classic.median:.0f} min;"
                f" Quick {quick.median:.1f} min, nine in ten within {quick.ninth_decile:.1f},"
                f" {quick.won_by_going_out:.0%} won by going out",
                flush=True,
            )


if __name__ == "__main__":
    main()
