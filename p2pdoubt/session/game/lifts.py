"""Tells: what I am seen to lift, and when the player on turn was seen to put a card back.

The others learn only whether I have any card picked, and only on a slow beat. Counts or exact
times would tell cards picked by one key, which are true, from cards picked one by one.
"""

import math
from collections.abc import Callable

from p2pdoubt.api.commands import Command, Lift
from p2pdoubt.api.events import Event, Lifted
from p2pdoubt.rules.game import Game
from p2pdoubt.session.now import Now

BEAT_S = 2.0


class Lifts:
    """Sends my own lifts on the slow beat, and counts the cards that are seen to be put back."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self.put_back = 0  # how many cards were put back in this turn
        self.put_back_at = -math.inf
        self._send = send
        self._turn = (-1, 0)  # the plays so far, and whose turn it is
        self._began_at = 0.0
        self._shown = False
        self._show_at = math.inf

    def follow(self, event: Event | None, game: Game, now: float) -> None:
        if self._turn != (game.plays, game.turn):
            self._turn = (game.plays, game.turn)
            self._began_at = now
            self._shown = False
            self._show_at = math.inf
            self.put_back = 0
            self.put_back_at = -math.inf
        if isinstance(event, Lifted) and event.put_back:
            self.put_back += event.put_back
            self.put_back_at = now

    def show(self, lifting: bool, now: Now) -> None:
        """Tells the table at the next beat whether I am lifting, if that has changed."""
        if lifting == self._shown:
            self._show_at = math.inf
            return
        if self._show_at == math.inf:
            into_the_beat_s = (now.time - self._began_at) % BEAT_S
            self._show_at = now.time + BEAT_S - into_the_beat_s
        if not now.is_before(self._show_at):
            self._shown = lifting
            self._show_at = math.inf
            self._send(Lift(1 if lifting else 0))
