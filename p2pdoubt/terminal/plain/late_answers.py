"""Keeps an answer with the question that it was meant for.

A screen reader may still be saying one question when the table has moved on to the next. So once
a question has closed unanswered, the next answer is taken as a late one to it, and does nothing.
"""

import math

_HEARING_S = 10  # from when a question is printed until a slow listener has answered it
_TYPING_S = 5  # an answer may be under way as its question closes


class TooLate(Exception):
    """The text says which question the answer was taken to be for."""


class LateAnswers:
    """For one kind of question, such as "doubt it?" or "yes or no?"."""

    def __init__(self) -> None:
        self._open: object = None
        self._about = ""  # empty once it is answered
        self._asked_at = -math.inf
        self._missed = ""
        self._late_until = -math.inf

    def follow(self, question: object, about: str, now: float) -> None:
        """`question` is any value that tells it from the next, or None while none is open."""
        if question == self._open:
            return
        if self._about:
            self.miss(self._about, now)
        self._open, self._about, self._asked_at = question, about if question else "", now

    def miss(self, about: str, now: float) -> None:
        self._missed = about
        self._late_until = max(self._asked_at + _HEARING_S, now + _TYPING_S)

    def check(self, now: float) -> None:
        """Raises TooLate once. Whoever then answers again means the open question."""
        missed, self._missed = self._missed, ""
        if missed and (self._open is None or now < self._late_until):
            raise TooLate(f"Too late for {missed}.")

    def answered(self) -> None:
        self._about = self._missed = ""
