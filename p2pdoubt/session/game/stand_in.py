"""Coming back: any key or tap ends a stand-in, and tells a waiting table that I am choosing."""

import math

from p2pdoubt.api.commands import LetBotPlay, StillHere
from p2pdoubt.session.context import Context

_STILL_HERE_EVERY_S = 3.0


class StandIn:
    """Tells the table that I am here, whenever a key or a tap shows it and that matters."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._told_at = -math.inf

    def touch(self, now: float) -> bool:
        """Notes a key or a tap, and says whether it took my seat back from a stand-in."""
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
