"""Who answers now. A dead laptop takes seconds to seem away, and must not be dealt in meanwhile."""

import math
from collections.abc import Collection

_ANSWER_WITHIN_S = 3.0
_ASK_EVERY_S = 0.2


class Attendance:
    def __init__(self) -> None:
        self.is_on = False
        self._began_at = 0.0
        self._answered: set[bytes] = set()
        self._unanswered: set[bytes] = set()
        self._asked_at = -math.inf

    def begin(self, now: float) -> None:
        self.is_on = True
        self._began_at = now
        self._answered = set()

    def end(self) -> None:
        self.is_on = False
        self._unanswered = set()

    def heard(self, key: bytes, at: float) -> None:
        if key in self._unanswered and at >= self._began_at:
            self._answered.add(key)

    def silent(self, seated: Collection[bytes], now: float) -> set[bytes] | None:
        """Those of `seated` who did not answer. None while they still may."""
        if not self.is_on:
            self.begin(now)
        silent = self._unanswered = set(seated) - self._answered
        if silent and now < self._began_at + _ANSWER_WITHIN_S:
            return None
        self.end()
        return silent

    def to_ask(self, now: float) -> list[bytes]:
        if not self._unanswered or now < self._asked_at + _ASK_EVERY_S:
            return []
        self._asked_at = now
        return sorted(self._unanswered)
