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
_OUTWARD = frozenset("bcdfgoprsuxyz")  # Other players would see the effect of these keys.
_CARDS = frozenset("ajqktwn")  # N, to name a rank, is as quickly typed as the rest of a play.
_NEVER_DOUBLED = ("enter", " ")
_NEVER_A_SHORTCUT = ("[", CUT_SHORT)  # These are left of an arrow key that came in two parts.


class Press(NamedTuple):
    """A key, and what was on the screen when it was pressed."""

    key: str
    at: float
    moment: int  # the `moment` of the state that was showing
    question: int | None = None  # the number of the open question, if the key may be held


class StrayKeys:
    """A filter on key presses, which holds back at most one of them at a time."""

    def __init__(self) -> None:
        self._held: Press | None = None
        self._held_since = 0.0
        self._last = Press("", -math.inf, 0)
        self._word_until = -math.inf

    @property
    def due_at(self) -> float:
        """Gives the time at which the held key will count, if no word has begun by then."""
        if self._held is None:
            return math.inf
        # Pressing the key again makes it wait longer, but never more than twice as long.
        return min(self._held.at, self._held_since + HOLD_S) + HOLD_S

    def is_in_a_word(self, now: float) -> bool:
        return now < self._word_until

    def begin_word(self, now: float) -> None:
        self._held = None
        self._word_until = now + QUIET_S

    def sift(self, press: Press) -> Iterator[Press]:
        """Takes a new press, and gives the keys that count by now."""
        yield from self.due(press.at)
        last = self._last
        self._last = press
        key = press.key
        is_text = (len(key) == 1 and key != "/") or key in ("enter", "backspace")
        continues_a_word = is_text and self.is_in_a_word(press.at)
        if key in _NEVER_A_SHORTCUT or _begin_a_word(last, press) or continues_a_word:
            self.begin_word(press.at)
            return
        if key in _NEVER_DOUBLED and key == last.key and press.at < last.at + HOLD_S:
            return
        # A repeated key stays held, since "oo" may begin a word. But "bb" adds two bots.
        if key != last.key or key == "b":
            yield from self.due(math.inf)
        if key in _OUTWARD:
            if self._held is None:
                self._held_since = press.at
            self._held = press
        else:
            yield press

    def due(self, now: float) -> Iterator[Press]:
        """Gives the held key, if it has waited long enough."""
        if self._held and now >= self.due_at:
            held = self._held
            self._held = None
            yield held


def _begin_a_word(first: Press, second: Press) -> bool:
    """Says whether two presses look like typing: quick, different, and not just two cards."""
    keys = {first.key, second.key}
    is_text = _is_letter(first.key) and (_is_letter(second.key) or second.key == " ")
    is_quick = second.at < first.at + HOLD_S
    return is_text and is_quick and len(keys) == 2 and not keys <= _CARDS


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
