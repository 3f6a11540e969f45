"""Which late laptops have been asked to let a bot stand in, and which of them do not obey.

Every laptop that hears such a request, and agrees that the countdown has ended, repeats it. So a
request cannot be hidden from its subject to make an honest laptop seem disobedient.
"""

import math
from collections.abc import Iterable

from p2pdoubt.node.removal.waiting import Waiting

OBEYS_WITHIN_S = 15.0
# Laptops see a round begin at slightly different times.
_CLOCKS_DIFFER_BY_S = 3.0


class StandInRequests:
    """The requests of the current round, each about a laptop named by its lead seat."""

    def __init__(self, waiting: Waiting) -> None:
        self._waiting = waiting
        self._round = waiting.round
        self._asked_at: dict[int, float] = {}

    @property
    def asked(self) -> set[int]:
        return set(self._asked_at)

    def ask(self, laptops: Iterable[int], now: float) -> bool:
        """Notes a request about each of these that really is late, and says whether any is."""
        late = [laptop for laptop in laptops if self.has_run_out(laptop, now + _CLOCKS_DIFFER_BY_S)]
        for laptop in late:
            self._asked_at.setdefault(laptop, now)
        return bool(late)

    def has_run_out(self, laptop: int, now: float) -> bool:
        return now >= self._waiting.asks_at(laptop)

    def is_ignored_by(self, laptop: int, now: float) -> bool:
        return now >= self._asked_at.get(laptop, math.inf) + OBEYS_WITHIN_S

    def follow(self, now: float) -> None:
        """Drops each request whose round has ended, or whose subject is there after all."""
        waiting = self._waiting
        if waiting.round is not self._round:
            self._round = waiting.round
            self._asked_at.clear()
        for laptop in self.asked:
            has_more_time = not self.has_run_out(laptop, now + _CLOCKS_DIFFER_BY_S)
            if laptop not in waiting.overdue() or (laptop in waiting.late and has_more_time):
                del self._asked_at[laptop]
