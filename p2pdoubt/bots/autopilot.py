"""Bots at a real table. A bot hears the same updates as a person, and takes a human time."""

import math
import random

from p2pdoubt.api.events import Refused, Started, TimeUp, Update
from p2pdoubt.api.views import GameView
from p2pdoubt.bots import make_bot
from p2pdoubt.bots.bot import Bot
from p2pdoubt.rules.events import Dealt, Doubted, GameEvent, Played, Removed
from p2pdoubt.rules.moves import Doubt, Move, Pass, SeatView

_STAND_IN = "normal"
_PACES_TO_READ_A_DOUBT = 2.0
_PACES_TO_READ_THE_DEAL = 2.0


class Autopilot:
    """One seat. A person's seat has one too, which watches until it is needed."""

    def __init__(self, pace: float, rng: random.Random) -> None:
        self.acts_at = math.inf
        self._pace = pace
        self._rng = rng
        self._level = ""
        self._bot: Bot | None = None
        self._move: Move | None = None
        self._quiet_until = 0.0

    def hear(self, update: Update, level: str | None, now: float) -> None:
        """`level` is None while a person plays the seat."""
        game, event = update.view.game, update.event
        view = game.seat_view if game else None
        if game is None or view is None or isinstance(event, Refused):
            return
        if self._bot is None or isinstance(event, Started) or (level or _STAND_IN) != self._level:
            self._level = level or _STAND_IN
            self._bot = make_bot(self._level, self._rng)
        if isinstance(event, GameEvent):
            self._bot.observe(event, view)
        if isinstance(event, Doubted | Dealt) and not update.past:
            paces = _PACES_TO_READ_THE_DEAL if isinstance(event, Dealt) else _PACES_TO_READ_A_DOUBT
            self._quiet_until = now + paces * self._pace
        owes = (game.my_turn or game.may_doubt) and not update.past
        answered = isinstance(self._move, Doubt | Pass) and not game.may_doubt
        if not owes or answered or level is None or isinstance(event, Played | Removed):
            self._move, self.acts_at = None, math.inf
        if owes and isinstance(event, TimeUp):
            self._move, self.acts_at = self._bot.move(view), now
        elif owes and level and self._move is None:
            # The delay is drawn first and covers the thinking, so it says nothing of the cards.
            self.acts_at = self._moment(game, now)
            self._move = self._decide(self._bot, view)

    def take(self, now: float) -> Move | None:
        if now < self.acts_at:
            return None
        move, self._move, self.acts_at = self._move, None, math.inf
        return move

    def _moment(self, game: GameView, now: float) -> float:
        thinking = self._pace * self._rng.uniform(0.5, 1.5)
        if game.may_doubt:
            return now + min(thinking, game.game.rules.doubt_time * self._rng.uniform(0.5, 0.9))
        return max(now, self._quiet_until) + thinking

    def _decide(self, bot: Bot, view: SeatView) -> Move:
        claim = view.game.claim
        if claim is None:
            return bot.move(view)
        return Doubt(claim.play) if bot.doubts(view) else Pass(claim.play)


class Autopilots:
    """The autopilots of one laptop, by bot's seat, with None for the person's."""

    def __init__(self, pace: float, rng: random.Random) -> None:
        self._pace = pace
        self._rng = rng
        self._pilots: dict[int | None, Autopilot] = {}

    @property
    def deadline(self) -> float:
        return min((pilot.acts_at for pilot in self._pilots.values()), default=math.inf)

    def hear(self, update: Update, bot: int | None, own_level: str | None, now: float) -> None:
        game = update.view.game
        level = game.players[bot].level if game and bot is not None else own_level
        if bot not in self._pilots:
            self._pilots[bot] = Autopilot(self._pace, self._rng)
        self._pilots[bot].hear(update, level, now)

    def take(self, now: float) -> tuple[int | None, Move] | None:
        for bot, pilot in self._pilots.items():
            if move := pilot.take(now):
                return bot, move
        return None
