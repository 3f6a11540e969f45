"""Bots tire, so that games between them always end.

Once two players are left, each can work out the other's hand and catch every lie, and they can
hand the pile back and forth for ever. And a small hand whose every lie is caught stays stuck until
it takes a pile. So a bot tires of a deadlock: it lets more and more go, and doubts a few blindly.
Nor does it follow a circle round, by doubting the same claim in the same position again and again.
"""

import random
from collections import Counter
from collections.abc import Hashable

from p2pdoubt.bots.bot import Bot
from p2pdoubt.bots.hands import tally
from p2pdoubt.rules.events import DoubtRaised, GameEvent, Out, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

# Each pair is the rounds for which a bot stays alert, and then those that halve its alertness.
_FOR_THE_WIN = (30, 10)
_FOR_A_PLACE = (6, 3)  # These are fewer, since whoever is out is waiting.
_BLIND_DOUBTS_PER_PLAY = 0.06  # This chance is shared by the table.
_MOST_LAPS = 1


class Tiring:
    def __init__(self, bot: Bot, rng: random.Random) -> None:
        self._bot = bot
        self._rng = rng
        self._rounds = 0.0  # The count starts again whenever somebody goes out.
        self._doubted: Counter[Hashable] = Counter()  # It counts the doubts in each position.

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            self._rounds += 1 / len(view.game.active)
        elif isinstance(event, DoubtRaised):
            self._doubted[_position(view)] += 1
        elif isinstance(event, Out):
            self._rounds = 0.0
        self._bot.observe(event, view)

    def move(self, view: SeatView) -> Play | Skip:
        return self._bot.move(view)

    def doubts(self, view: SeatView) -> bool:
        game = view.game
        alert_rounds, half_life = _FOR_A_PLACE if game.out else _FOR_THE_WIN
        overtime = max(0.0, self._rounds - alert_rounds)
        alert = self._rng.random() < 0.5 ** (overtime / half_life)
        # However tired, it gives away neither the game nor a place.
        if not game.counts[game.last_player] or game.claim_would_end_game:
            return self._bot.doubts(view)
        if self._doubted[_position(view)] >= _MOST_LAPS:
            return False
        if alert:
            return self._bot.doubts(view)
        return self._rng.random() < _BLIND_DOUBTS_PER_PLAY / len(game.callers)


def _position(view: SeatView) -> Hashable:
    game = view.game
    return tuple(tally(view.hand)), game.counts, game.turn, game.ranks
