"""Coming back: any key or tap ends a stand-in, and tells a waiting table that I am choosing."""

import math

from p2pdoubt.api.commands import LetBotPlay, StillHere
from p2pdoubt.session.context import Context

_STILL_HERE_EVERY_S = 3.0


class StandIn:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._told_at = -math.inf

    def touch(self, now: float) -> bool:
        """Says whether that took the seat back, in which case it means nothing more."""
        context = self._context
        view = self._context.view
        is_late = view.game is not None and view.game.me in view.game.late
        if view.stand_in:
            context.send(LetBotPlay(None))
            context.say("Welcome back. The seat is yours again.")
        elif view.is_absent:
            context.send(LetBotPlay(None))
            context.say("Welcome back. You are in the next game.")
        elif is_late and now >= self._told_at + _STILL_HERE_EVERY_S:
            self._told_at = now
            context.send(StillHere())
        return view.stand_in
