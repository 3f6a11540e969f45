"""Taking attendance. A dead laptop takes seconds to seem away, and must not be dealt in then."""

import math
from collections.abc import Collection

from p2pdoubt.node.presence import Presence

_ANSWER_WITHIN_S = 3.0
_ASK_EVERY_S = 0.2


class Attendance:
    """Which of the seated laptops have answered since the host began to ask."""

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

    def hear_beats(self, presence: Presence, last_head: bytes) -> None:
        """Takes each heartbeat for an answer, unless it names a game after the last one here."""
        for key, at in presence.heard_at.items():
            if not last_head or presence.heads.get(key) in (b"", last_head):
                self.heard(key, at)

    def silent(self, seated: Collection[bytes], now: float) -> set[bytes] | None:
        """Those of `seated` who did not answer, or None while they still may."""
        if not self.is_on:
            self.begin(now)
        silent = set(seated) - self._answered
        self._unanswered = silent
        if silent and now < self._began_at + _ANSWER_WITHIN_S:
            return None
        self.end()
        return silent

    def to_ask(self, now: float) -> list[bytes]:
        if not self._unanswered or now < self._asked_at + _ASK_EVERY_S:
            return []
        self._asked_at = now
        return sorted(self._unanswered)
