"""Many fast games on the rules alone, to learn which player is stronger."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass

from p2pdoubt.bots import make_bot
from p2pdoubt.bots.bot import Bot
from p2pdoubt.programs.bot_game import MOST_PLAYS, BotGame
from p2pdoubt.programs.child import PREFIX, Child
from p2pdoubt.programs.lines import Line
from p2pdoubt.programs.program_bot import ProgramBot
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import LEVELS, HouseRules
from p2pdoubt.rules.names import clean_name, distinct_names

_Z_95 = 1.96
_LABEL_LIMIT = 40

# An entrant makes a player's bot for one game, from a random source and the names in seat order.
Entrant = Callable[[random.Random, Sequence[str]], Bot]


@dataclass(frozen=True)
class ArenaReport:
    """How many of the arena's games each player won."""

    players: tuple[str, ...]
    games: int
    wins: tuple[int, ...]  # a team's win counts for each of its players
    unfinished: int
    seed: int

    @property
    def intervals(self) -> list[tuple[float, float]]:
        return [_wilson_interval(wins, self.games) for wins in self.wins]

    def line(self) -> Line:
        return {
            "event": "arena",
            "games": self.games,
            "wins": list(self.wins),
            "unfinished": self.unfinished,
            "intervals": [[round(low, 4), round(high, 4)] for low, high in self.intervals],
            "seed": self.seed,
        }

    def text(self) -> str:
        labels = [clean_name(player, _LABEL_LIMIT) for player in self.players]
        width = max(map(len, ["Player", *labels]))
        rows = [f"{'Player':{width}}    Wins   Share  95% interval"]
        for label, wins, (low, high) in zip(labels, self.wins, self.intervals, strict=True):
            share = wins / self.games
            rows.append(f"{label:{width}}  {wins:6}  {share:6.1%}  {low:.1%} to {high:.1%}")
        games = "1 game" if self.games == 1 else f"{self.games} games"
        rows.append(f"{games}, seed {self.seed}.")
        if self.unfinished:
            rows.append(f"{self.unfinished} stopped unfinished after {MOST_PLAYS} plays.")
        return "\n".join(rows)


def run_arena(
    players: Sequence[str], games: int, rules: HouseRules, seed: int | None
) -> ArenaReport:
    """Plays the games between these players, each of which is a level or `cmd:COMMAND`.

    A program that fails raises Problem, and rules that do not suit the players raise BadRules.
    """
    rules = rules.for_seats(len(players))
    if seed is None:
        seed = random.SystemRandom().randrange(1_000_000)
    with ExitStack() as programs:
        entrants = [_enter(player, programs) for player in players]
        return compete(players, entrants, games, rules, seed)


def compete(
    players: Sequence[str], entrants: Sequence[Entrant], games: int, rules: HouseRules, seed: int
) -> ArenaReport:
    wins = [0] * len(players)
    unfinished = 0
    for seating, game in play_games(players, entrants, games, rules, seed):
        if game.phase is not Phase.OVER:
            unfinished += 1
            continue
        for seat, player in enumerate(seating):
            if seat in game.winners:
                wins[player] += 1
    return ArenaReport(tuple(players), games, tuple(wins), unfinished, seed)


def play_games(
    players: Sequence[str], entrants: Sequence[Entrant], games: int, rules: HouseRules, seed: int
) -> Iterator[tuple[list[int], Game]]:
    """Yields, for each game, which player had each seat and how the game ended."""
    seats = len(players)
    names = distinct_names(players)
    for number in range(games):
        seating = [(seat + number) % seats for seat in range(seats)]
        seated = [names[player] for player in seating]
        # Each player has its own random source, so a change of player leaves the deals and the
        # others' luck alone.
        bots = [
            entrants[player](random.Random(f"{seed} {number} {player}"), seated)
            for player in seating
        ]
        # The dealer stays for a whole rotation, so that everyone starts equally often.
        dealer = number // seats % seats
        game = BotGame(bots, rules).play_out(dealer, random.Random(f"{seed} {number}"))
        for bot in bots:
            if isinstance(bot, ProgramBot):
                bot.finish(game.places)
        yield seating, game


def _enter(player: str, programs: ExitStack) -> Entrant:
    if player in LEVELS:
        return lambda rng, _names: make_bot(player, rng, manners=False)
    child = programs.enter_context(closing(Child(player.removeprefix(PREFIX))))
    return lambda _rng, names: ProgramBot(child, names)


def _wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the plain normal interval, this one holds near 0% and 100%."""
    square = _Z_95**2
    middle = (wins + square / 2) / (games + square)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return max(0.0, middle - reach), min(1.0, middle + reach)
