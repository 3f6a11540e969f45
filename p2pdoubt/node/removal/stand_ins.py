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
    def __init__(self, waiting: Waiting) -> None:
        self._waiting = waiting
        self._round = waiting.round
        self._asked_at: dict[int, float] = {}

    @property
    def asked(self) -> set[int]:
        return set(self._asked_at)

    def ask(self, nodes: Iterable[int], now: float) -> bool:
        """Says whether any of them really is late. A request about another is forgotten."""
        late = [node for node in nodes if self.has_run_out(node, now + _CLOCKS_DIFFER_BY_S)]
        for node in late:
            self._asked_at.setdefault(node, now)
        return bool(late)

    def has_run_out(self, node: int, now: float) -> bool:
        return now >= self._waiting.asks_at(node)

    def is_ignored_by(self, node: int, now: float) -> bool:
        return now >= self._asked_at.get(node, math.inf) + OBEYS_WITHIN_S

    def follow(self, now: float) -> None:
        """A request ends with its round, or when its subject turns out to be there after all."""
        waiting = self._waiting
        if waiting.round is not self._round:
            self._round = waiting.round
            self._asked_at.clear()
        for node in self.asked:
            has_more_time = not self.has_run_out(node, now + _CLOCKS_DIFFER_BY_S)
            if node not in waiting.overdue() or (node in waiting.late and has_more_time):
                del self._asked_at[node]
