"""Tells: how many cards I am seen to lift, and what the player on turn has been seen to do."""

import math
from collections.abc import Callable

from p2pdoubt.api.commands import Command, Lift
from p2pdoubt.api.events import Event, Lifted
from p2pdoubt.rules.events import GameEvent, LetGo


class Tells:
    def __init__(self, send: Callable[[Command], None]) -> None:
        self.put_back = 0  # cards, in this turn
        self.put_back_at = -math.inf
        self._send = send
        self._seen = 0
        self._shown = 0

    def follow(self, event: Event | None, now: float) -> None:
        if isinstance(event, Lifted):
            if event.count < self._seen:
                self.put_back += self._seen - event.count
                self.put_back_at = now
            self._seen = event.count
        elif isinstance(event, GameEvent):
            self._shown = 0  # so that cards picked ahead are shown again as my turn begins
            if not isinstance(event, LetGo):
                self._seen, self.put_back, self.put_back_at = 0, 0, -math.inf

    def show(self, count: int) -> None:
        if count != self._shown:
            self._shown = count
            self._send(Lift(count))
