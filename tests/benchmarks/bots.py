"""How strong and how fast the bots are: `python -m tests.benchmarks.bots [PART...]`.

It needs the extra `train`.
"""

import argparse
import json
import random
import statistics
import time
from functools import cache, partial

from p2pdoubt.bots import make_bot
from p2pdoubt.bots.expert.bot import Brain, ExpertBot
from p2pdoubt.bots.expert.network import WEIGHTS
from p2pdoubt.bots.tiring import Tiring
from p2pdoubt.programs.arena import compete, play_games
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.house import LEVELS, PRESETS, USUAL, HouseRules
from p2pdoubt.training.model import FastNetwork
from p2pdoubt.training.recipes import FISHER, HONEST, RecipeBot, Search
from tests.benchmarks.yardsticks import STYLES, Child, Collector, Sandbagger, Trickster
from tests.bots.onlooker import Watched

KEEN, POLITE = "expert", "expert with manners"  # as in the arena, and as at a table
VARIATIONS = [
    {},
    {"max_plays": 20},
    *(PRESETS[name].values for name in ("bs", "cheat", "bluff")),
    *({"ranks": ranks} for ranks in ("down", "near", "same")),
    {"sequence": "flexible"},
    {"lead": "winner"},
    {"jokers": True},
    {"hand_size": 7},
    {"skip": True},
    {"first": "ace"},
    {"start_rank": 1},
    {"decks": 2},
    {"max_cards": 2},
    {"places": True},
    {"teams": 2},
]

OTHERS = {
    "child": Child,
    "collector": Collector,
    "sandbagger": Sandbagger,
    "trickster": Trickster,
    "erratic trickster": partial(Trickster, whim=0.3),
}
BLUFF, CHEAT, BS = (PRESETS[name].values for name in ("bluff", "cheat", "bs"))


@cache
def quick_brain():
    """The game's own weights, on numpy."""
    return Brain(
        **{k: FastNetwork(layers) for k, layers in json.loads(WEIGHTS.read_bytes()).items()}
    )


def enter(player, rng, _names):
    if isinstance(player, dict):
        return RecipeBot(rng, player)
    if player in (KEEN, POLITE):
        return Tiring(ExpertBot(rng, brain=quick_brain(), manners=player == POLITE), rng)
    if player in LEVELS:
        return make_bot(player, rng)
    return (STYLES | OTHERS)[player](rng)


def entrants(players):
    return [partial(enter, player) for player in players]


def ends(players, games, seed, rules=USUAL):
    return play_games(["bot"] * len(players), entrants(players), games, rules, seed)


def match(player, opponent, games, seed, seats=4, **rules):
    players = [player, *[opponent] * (seats - 1)]
    report = compete(["bot"] * seats, entrants(players), games, HouseRules(**rules), seed)
    if isinstance(player, dict):
        player = f"honest but for {dict(player.items() - HONEST.items())}"
    share, (low, high) = report.wins[0] / games, report.intervals[0]
    unfinished = f", {report.unfinished} unfinished" if report.unfinished else ""
    print(
        f"{player} against {seats - 1} {opponent} {rules or ''}: "
        f"{share:.1%} ({low:.1%} to {high:.1%}) of {games}{unfinished}",
        flush=True,
    )


def fishers(games, seed):
    """The best that the trainer's own search finds, over a whole run."""
    for gaps in (2, 1):
        match(FISHER | {"gaps": gaps}, "expert", games, seed)


def search(games, seed):
    """Breeds simple strategies against three experts, and then tries the best on new deals."""
    for sequence in ("strict", "flexible"):
        found, rules = Search(random.Random(seed)), HouseRules(sequence=sequence)
        for game in range(1, 3 * games + 1):
            recipe = found.pick()
            table = [found.recipes[recipe], *["expert"] * 3]
            # One game alone is dealt by the first player, so turn the table.
            seat = game % 4
            ((_, end),) = ends(table[-seat:] + table[:-seat], 1, f"{seed} search {game}", rules)
            found.record(recipe, seat in end.winners)
            if game % 40 == 0 and game < 2.5 * games:
                found.breed()
        for recipe in (FISHER, *(found.recipes[best] for best in found.ranking()[:2])):
            match(recipe, "expert", games // 2, seed, sequence=sequence)


def yardsticks(games, seed):
    for number, style in enumerate(STYLES):
        match("expert", style, games if number < 4 else games // 4, seed)


def rules(games, seed):
    for values in VARIATIONS:
        match("expert", "normal", games if "max_plays" in values else games // 3, seed, **values)
    match("expert", "normal", games // 3, seed, seats=2)


def levels(games, seed):
    match("expert", "easy", games // 4, seed)
    match("normal", "easy", games, seed)
    match("child", "easy", games, seed)
    for first in ("child", "easy"):
        plays = [game.plays for _, game in ends([first, *["easy"] * 3], games, seed)]
        print(f"{first} and 3 easy: a median of {statistics.median(plays):g} plays in {games}")


def tricks(games, seed):
    """The best known under each preset."""
    for opponent in (KEEN, "normal"):
        for seats in (2, 4):
            for trick in ("sandbagger", "trickster", "erratic trickster"):
                match(trick, opponent, games, seed, seats, **BLUFF)
    for values in ({}, BS, CHEAT, {"jokers": True}):
        match("collector", KEEN, games, seed, **values)
    match("collector", KEEN, games // 2, seed, seats=8)


def watched(player, games, seed, guest=None, **values):
    players = [partial(enter, each, _names=()) for each in (guest or player, *[player] * 3)]
    return [Watched(players, HouseRules(**values), f"{seed} {n}") for n in range(games)]


def company(games, seed):
    """What a table of bots looks like."""
    for player, values in (
        *((POLITE, each) for each in ({}, {"ranks": "near"}, CHEAT, {"hand_size": 5}, BLUFF, BS)),
        (POLITE, {"guest": "caller"}),  # in place of a person
        *((KEEN, each) for each in ({"ranks": "near"}, CHEAT)),
        ("normal", BS),
    ):
        tables = watched(player, games // 2, seed, **values)
        opening = [doubted for table in tables for doubted in table.opening]
        print(
            f"4 {player} {values or ''}: median {statistics.median(t.game.plays for t in tables)} "
            f"plays, {statistics.mean(opening):.0%} of the first 12 doubted, a position at most "
            f"{max(t.most_returns for t in tables)} times, "
            f"{sum(t.out_on_a_plain_lie for t in tables)} out on a plain lie, of {len(tables)}",
            flush=True,
        )


def manners(games, seed):
    for opponent, values in (("normal", {}), ("honest", {}), ("normal", CHEAT)):
        for player in (KEEN, POLITE):
            match(player, opponent, games, seed, **values)


class Timed:
    """Charges each decision with the observing done since the one before."""

    def __init__(self, times_ms, rng, _names):
        self._bot = make_bot("expert", rng)
        self._times_ms = times_ms
        self._owed_s = 0.0

    def observe(self, event, view):
        started = time.process_time()
        self._bot.observe(event, view)
        self._owed_s += time.process_time() - started

    def move(self, view):
        return self._decide(self._bot.move, view)

    def doubts(self, view):
        return self._decide(self._bot.doubts, view)

    def _decide(self, decision, view):
        started = time.process_time()
        answer = decision(view)
        self._times_ms.append(1000 * (time.process_time() - started + self._owed_s))
        self._owed_s = 0.0
        return answer


def speed(games, seed):
    for seats, values in ((4, {}), (10, {}), (10, {"sequence": "flexible", "jokers": True})):
        times_ms = []
        table = [partial(Timed, times_ms), *entrants(["normal"] * (seats - 1))]
        compete(["bot"] * seats, table, max(1, games // 50), HouseRules(**values), seed)
        mean, slowest = statistics.mean(times_ms), max(times_ms)
        print(
            f"{len(times_ms)} expert decisions, {seats} seats {values or ''}: "
            f"mean {mean:.1f} ms, slowest {slowest:.0f} ms",
            flush=True,
        )


def places(games, seed):
    for seats in (4, 10):
        for level, count in (("expert", games // 10 // seats), ("normal", games // 2 // seats)):
            played = [g for _, g in ends([level] * seats, count, seed, HouseRules(places=True))]
            ended = sum(game.phase is Phase.OVER for game in played)
            longest = max((game.plays for game in played), default=0)
            print(f"{seats} {level}: {ended} of {count} ended; longest {longest}", flush=True)


def main():
    every = fishers, search, yardsticks, rules, levels, speed, places
    every += tricks, company, manners
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    parser.add_argument("--games", type=int, default=1000, help="scales every part")
    parser.add_argument("--seed", type=int, default=2026, help="tune on any other")
    options = parser.parse_args()
    if options.games < 4 or not set(options.parts) <= set(parts):
        parser.error(f"give at least 4 games, and parts from: {', '.join(parts)}")
    for name in options.parts or parts:
        parts[name](options.games, options.seed)


if __name__ == "__main__":
    main()
