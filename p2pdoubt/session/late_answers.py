"""Keeps an answer with the question that it was meant for.

A screen reader may still be saying one question when the table has moved on to the next. So once
a question has closed unanswered, the next answer is taken as a late one to it, and does nothing.
"""

import math

from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State

_HEARING_S = 10  # the time from when a question is printed until a slow listener has answered it
_TYPING_S = 5  # an answer may be under way as its question closes


class TooLate(IllegalMove):
    """The text says which question the answer was taken to be for."""


class _Question:
    """Follows one kind of question, such as "doubt it?" or "yes or no?", as each is asked."""

    def __init__(self) -> None:
        self._open: object = None
        self._about = ""  # what the open question is about; empty once it is answered
        self._asked_at = -math.inf
        self._missed = ""  # what the question that closed unanswered was about
        self._late_until = -math.inf

    def follow(self, question: object, about: str, now: float) -> None:
        """Notes which question is open.

        `question` is any value that tells it from the next, or None while none is.
        """
        if question == self._open:
            return
        if self._about:
            self.miss(self._about, now)
        self._open = question
        self._about = about if question else ""
        self._asked_at = now

    def miss(self, about: str, now: float) -> None:
        self._missed = about
        self._late_until = max(self._asked_at + _HEARING_S, now + _TYPING_S)

    def check(self, now: float) -> None:
        """Raises TooLate for the first answer after a miss. A second means the open question."""
        missed = self._missed
        self._missed = ""
        if missed and (self._open is None or now < self._late_until):
            raise TooLate(f"Too late for {missed}.")

    def answered(self) -> None:
        self._about = ""
        self._missed = ""


class LateAnswers:
    """Refuses the late answers of a player who types lines. A key or a tap needs no such care."""

    def __init__(self) -> None:
        self._doubts = _Question()
        self._turns = _Question()
        self._others = _Question()
        self._question_number = 0
        self._was_naming = False

    def follow(self, state: State, now: float) -> None:
        felt = state.felt
        hand = state.hand
        question = state.question
        claim = felt.claim if felt and felt.asks_doubt else None
        about = f"{state.seats[claim.seat].name}'s {claim.text}" if claim else ""
        self._doubts.follow(claim, about, now)
        may_play = bool(hand and hand.may_play)
        self._turns.follow("my turn" if may_play else None, "", now)
        if self._was_naming and not may_play:
            self._turns.miss("naming that rank", now)
        self._was_naming = bool(hand and hand.naming)
        if question and question.mine and question.number != self._question_number:
            self._others.answered()  # Whoever raises this question is past the last one.
        self._question_number = question.number if question else 0
        self._others.follow(question.number if question else None, "the last question", now)

    def miss_my_turn(self, now: float) -> None:
        self._turns.miss("naming that rank" if self._was_naming else "your last turn", now)
        self._was_naming = False

    def check(self, intent: do.Intent, now: float) -> None:
        """Raises TooLate if the intent answers a question that has closed.

        A doubt that names its player says which play is meant, so it is not checked here.
        """
        match intent:
            case do.Doubt(seat=None) | do.LetGo() | do.Skip():
                self._doubts.check(now)
            case do.Play(cards=cards) if cards:
                self._turns.check(now)
            case do.PlayTrue():
                self._turns.check(now)
            case do.Answer():
                self._others.check(now)

    def note_taken(self, intent: do.Intent) -> None:
        if isinstance(intent, do.Answer):
            self._others.answered()
        elif isinstance(intent, do.Doubt | do.LetGo | do.Skip | do.Play | do.PlayTrue):
            self._doubts.answered()
            self._was_naming = False
