"""The two words by which a phone's owner proves, from any browser, that a seat is theirs."""

import re
import secrets
from collections import Counter
from collections.abc import Sequence

from p2pdoubt.rules.words import WORDS
from p2pdoubt.web.messages import Refusal, same_secret

# Both limits are for one seat in one deal. The first is for each address, so that a rival's
# guesses do not use up the owner's tries.
MOST_WRONG_TRIES = 5
MOST_WRONG_TRIES_IN_ALL = 25


class SeatWords:
    """The pairs of words that open one seat, and the wrong tries at them.

    A browser that gets the seat without its words is given new ones.

    The first words always work, and cancel the newer, so a rival who claimed a sleeping phone's
    seat cannot keep it from its owner. An earlier claimant's words stop working.
    """

    def __init__(self, issued: Sequence[str] = ()) -> None:
        self.issued = list(issued)  # oldest first
        self._wrong_tries = Counter[str]()
        self._deal = 0
        if not self.issued:
            self.renew()

    @property
    def current(self) -> str:
        return self.issued[-1]

    def renew(self) -> None:
        """Issues a new pair, and cancels every earlier pair but the first."""
        new_pair = " ".join(secrets.SystemRandom().sample(WORDS, 2))
        self.issued = [*self.issued[:1], new_pair]

    def check(self, typed: str, deal: int, address: str) -> None:
        """Raises Refusal, unless these are the seat's words, in either order."""
        given = _in_order(_two_words(typed))
        if deal != self._deal:
            self._deal = deal
            self._wrong_tries.clear()
        tries = self._wrong_tries
        if tries[address] >= MOST_WRONG_TRIES or tries.total() >= MOST_WRONG_TRIES_IN_ALL:
            raise Refusal(429, "Too many wrong tries: the words will work again at the next deal.")
        for place, words in enumerate(self.issued):
            if same_secret(given, _in_order(words.split())):
                del self.issued[place + 1 :]
                return
        tries[address] += 1
        raise Refusal(403, "Those are not this seat's words.")


def _two_words(typed: str) -> list[str]:
    """Reads the two words. A slip of the finger gets a refusal that names it, and costs no try."""
    words = re.findall(r"[^\W\d_]+", typed.casefold())
    if len(words) != 2:
        raise Refusal(400, f"A seat has two words, not {len(words)}.")
    for word in words:
        if word not in WORDS:
            raise Refusal(400, f'No seat has the word "{word[:20]}". Check its spelling.')
    return words


def _in_order(words: Sequence[str]) -> str:
    return " ".join(sorted(words))
