"""Tells: how many cards I am seen to lift, and what the player on turn has been seen to do."""

import math
from collections.abc import Callable

from p2pdoubt.api.commands import Command, Lift
from p2pdoubt.api.events import Event, Lifted
from p2pdoubt.rules.game import Game


class Lifts:
    def __init__(self, send: Callable[[Command], None]) -> None:
        self.put_back = 0  # cards, in this turn
        self.put_back_at = -math.inf
        self._send = send
        self._turn = (0, 0)  # the plays so far, and whose turn it is
        self._seen = 0  # lifted by that player
        self._shown = 0  # lifted by me, as the table last heard

    def follow(self, event: Event | None, game: Game, now: float) -> None:
        if self._turn != (game.plays, game.turn):
            self._turn = game.plays, game.turn
            self._seen = self._shown = self.put_back = 0
            self.put_back_at = -math.inf
        if isinstance(event, Lifted):
            if event.count < self._seen:
                self.put_back += self._seen - event.count
                self.put_back_at = now
            self._seen = event.count

    def show(self, count: int) -> None:
        if count != self._shown:
            self._shown = count
            self._send(Lift(count))
