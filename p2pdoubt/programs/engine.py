"""`p2pdoubt bot LEVEL`: a built-in bot as a program, the way a chess engine is one."""

import random
from collections.abc import Callable
from typing import BinaryIO

from p2pdoubt.api.ports import Problem
from p2pdoubt.bots import make_bot
from p2pdoubt.programs import lines
from p2pdoubt.programs.follower import Follower, cards_in
from p2pdoubt.programs.lines import Line
from p2pdoubt.rules.cards import Cards, IllegalMove, is_lie, parse_rank
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.house import BadRules
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play


def run(
    level: str, seed: int | None, source: BinaryIO, output: BinaryIO, warn: Callable[[str], None]
) -> None:
    """Plays game after game until its input ends. Rules that it does not know raise Problem."""
    engine = Engine(level, random.Random(seed), warn)
    for number, line in enumerate(lines.read_lines(source), 1):
        if lines.is_blank(line):
            continue
        try:
            move = engine.hear(lines.read_object(line))
        except IllegalMove as error:
            warn(f"Line {number} is skipped. {error}")
        except (LookupError, TypeError, AttributeError):
            warn(f"Line {number} is skipped. It lacks a field, or has one of the wrong type.")
        else:
            if move:
                lines.write_line(output, lines.move_line(move))


class Engine:
    """Answers lines with moves: a bot's while it can follow the game, and simple ones otherwise."""

    def __init__(self, level: str, rng: random.Random, warn: Callable[[str], None]) -> None:
        self._level = level
        self._rng = rng
        self._warn = warn
        self._follower: Follower | None = None
        self._hand: Cards = ()
        self._removed: list[int] = []  # A new deal leaves these seats out.

    def hear(self, line: Line) -> Move | None:
        match line["event"]:
            case "start":
                self._start(line)
            case "hand":
                self._hand = cards_in(line)
            case "removed":
                self._removed.append(line["seat"])
            case "over":
                self._follower = None
                self._removed = []
        try:
            if self._follower:
                self._follower.follow(line)
                return _best_answer(self._follower, line)
        except ValueError:
            self._follower = None
            self._warn("The lines do not add up to a whole game, so this one is played simply.")
        return _simple_answer(self._hand, line)

    def _start(self, line: Line) -> None:
        self._follower = None
        try:
            if line["you"] is not None:
                at_a_table = bool(line.get("words"))  # The arena's games have no check words.
                bot = make_bot(self._level, self._rng, manners=at_a_table)
                self._follower = Follower(bot, line, self._removed)
        except BadRules as error:
            raise Problem(f"This bot cannot play that game. {error} Upgrade p2pdoubt.") from None


def _best_answer(follower: Follower, line: Line) -> Move | None:
    """Gives the bot's answer. A question that the rebuilt game does not ask raises ValueError."""
    view = follower.view
    if line["event"] == "turn":
        rank = line["rank"] and parse_rank(line["rank"])
        game = view.game
        is_my_turn = game.phase is Phase.PLAY and game.turn == view.seat
        has_whole_hand = game.counts[view.seat] == len(view.hand)
        if not (is_my_turn and game.rank == rank and has_whole_hand):
            raise ValueError
        return follower.bot.move(view)
    if line["event"] == "played" and line["may_doubt"]:
        view.game.check_doubt(view.seat)
        return Doubt(line["play"]) if follower.bot.doubts(view) else Pass(line["play"])
    return None


def _simple_answer(hand: Cards, line: Line) -> Move | None:
    """Gives an answer that is legal whatever came before, as when the lines begin in mid-game."""
    if line["event"] == "turn":
        rank = parse_rank(line["rank"] or line.get("ranks", "A")[0])
        true_cards = tuple(card for card in hand if not is_lie([card], rank))
        return Play(true_cards[: line["max"]] or hand[-1:], rank)
    if line["event"] == "played" and line["may_doubt"]:
        return Pass(line["play"])
    return None
