"""Why games between bots always end.

Once two players are left, each can work out the other's hand and catch every lie, and they can
hand the pile back and forth for ever. And a small hand whose every lie is caught stays stuck until
it takes a pile. So a bot tires of a deadlock: it lets more and more go, and doubts a few blindly.
"""

import random

from p2pdoubt.bots.bot import Bot
from p2pdoubt.rules.events import GameEvent, Out, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

_ALERT_ROUNDS = 30
_HALF_LIFE_ROUNDS = 10
_BLIND_DOUBTS_PER_PLAY = 0.06  # shared by the table


class Tiring:
    def __init__(self, bot: Bot, rng: random.Random) -> None:
        self._bot = bot
        self._rng = rng
        self._rounds = 0.0  # since anyone went out

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            self._rounds += 1 / len(view.game.active)
        elif isinstance(event, Out):
            self._rounds = 0.0
        self._bot.observe(event, view)

    def move(self, view: SeatView) -> Play | Skip:
        return self._bot.move(view)

    def doubts(self, view: SeatView) -> bool:
        overtime = max(0.0, self._rounds - _ALERT_ROUNDS)
        alert = self._rng.random() < 0.5 ** (overtime / _HALF_LIFE_ROUNDS)
        # However tired, it does not give the game away.
        if alert or view.game.claim_would_end_game:
            return self._bot.doubts(view)
        return self._rng.random() < _BLIND_DOUBTS_PER_PLAY / len(view.game.callers)
