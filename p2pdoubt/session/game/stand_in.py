"""Being away from the keys: a bot plays for me when a friend asks, until I touch anything."""

import math

from p2pdoubt.api.commands import LetBotPlay, StillHere
from p2pdoubt.api.events import BotAsked, Update
from p2pdoubt.session.context import Context
from p2pdoubt.session.now import Now

UNTOUCHED_S = 20.0
_STILL_HERE_EVERY_S = 3.0


class StandIn:
    def __init__(self, context: Context) -> None:
        self.is_playing = False
        self._context = context
        self._touched_at = self._told_at = -math.inf
        self._is_wanted = False

    def follow(self, update: Update) -> None:
        game = update.view.game
        if isinstance(update.event, BotAsked):
            self._is_wanted = not (update.view.bot_plays or self._context.front_end.unattended)
        elif not (game and game.me in game.waiting_for):
            self._is_wanted = False

    def tick(self, now: Now) -> None:
        if self._is_wanted and not now.is_before(self._touched_at + UNTOUCHED_S):
            self._is_wanted, self.is_playing = False, True
            self._context.send(LetBotPlay(stand_in=True))

    def touch(self, now: float) -> bool:
        """Says whether that took the seat back, in which case it means nothing more."""
        context, game, was_playing = self._context, self._context.view.game, self.is_playing
        self._touched_at, self._is_wanted, self.is_playing = now, False, False
        is_awaited = game and game.me in game.waiting_for and game.late
        if was_playing:
            context.send(LetBotPlay(None))
            context.say("Welcome back. The seat is yours again.")
        elif is_awaited and now >= self._told_at + _STILL_HERE_EVERY_S:
            self._told_at = now
            context.send(StillHere())
        return was_playing
