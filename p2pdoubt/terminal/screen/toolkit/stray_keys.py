"""Tells shortcuts from words typed with no line open, so that "sorry" resigns nobody.

A letter whose effect others would see waits a moment. If a letter or a space follows, it was part
of a word, and so is everything until the keyboard falls quiet. A double press of Enter or Space
counts once, since the second would answer a question that has not been read.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from p2pdoubt.terminal.screen.toolkit.keyboard import CUT_SHORT

HOLD_S = 0.3
QUIET_S = 1.0
_OUTWARD = frozenset("bcdfgoprsuxyz")
_CARDS = frozenset("ajqktwn")  # N, to name a rank, is as quickly typed as the rest of a play
_NEVER_DOUBLED = ("enter", " ")
_NEVER_A_SHORTCUT = ("[", CUT_SHORT)  # what is left of an arrow key that came in two parts


class Press(NamedTuple):
    key: str
    at: float
    moment: int  # of the state that was on the screen
    question: int | None = None  # the number of its question, if the key may be held


class StrayKeys:
    def __init__(self) -> None:
        self._held: Press | None = None
        self._held_since = 0.0
        self._last = Press("", -math.inf, 0)
        self._word_until = -math.inf

    @property
    def due_at(self) -> float:
        return min(self._held.at, self._held_since + HOLD_S) + HOLD_S if self._held else math.inf

    def is_in_a_word(self, now: float) -> bool:
        return now < self._word_until

    def begin_word(self, now: float) -> None:
        self._held = None
        self._word_until = now + QUIET_S

    def sift(self, press: Press) -> Iterator[Press]:
        """Gives the keys that count by now."""
        yield from self.due(press.at)
        last = self._last
        self._last = press
        key = press.key
        is_text = (len(key) == 1 and key != "/") or key in ("enter", "backspace")
        if (
            key in _NEVER_A_SHORTCUT
            or _spell(last, press)
            or (is_text and self.is_in_a_word(press.at))
        ):
            self.begin_word(press.at)
            return
        if key in _NEVER_DOUBLED and key == last.key and press.at < last.at + HOLD_S:
            return
        if key != last.key or key == "b":  # "oo" may begin a word, but "bb" adds two bots
            yield from self.due(math.inf)
        if key in _OUTWARD:
            self._held, self._held_since = press, self._held_since if self._held else press.at
        else:
            yield press

    def due(self, now: float) -> Iterator[Press]:
        if self._held and now >= self.due_at:
            held = self._held
            self._held = None
            yield held


def _spell(first: Press, second: Press) -> bool:
    keys = {first.key, second.key}
    is_text = _is_letter(first.key) and (_is_letter(second.key) or second.key == " ")
    is_quick = second.at < first.at + HOLD_S
    return is_text and is_quick and len(keys) == 2 and not keys <= _CARDS


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
