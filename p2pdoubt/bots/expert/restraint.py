"""Restraint decides when the expert may doubt on a guess.

Its network doubts a small pile just to take it, and the more a table does so, the more it joins
in. Then no pile grows and nobody can bluff, and whoever plays true cards beats them all.
"""

from collections import Counter

from p2pdoubt.rules.events import Doubted, GameEvent, Played
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView

# With manners, it guesses only while the table doubts no more than one play in so many.
_PLAYS_PER_DOUBT = 4
# Each pick-up sorts a hand into sets. Near ranks then go round them, and no lie gets by.
_PLAYS_PER_DOUBT_IF_NEAR = 20
# Without manners, it stops only while the others doubt wrongly more often than this. If one of
# them does so alone it goes on, since stopping would leave that player every small pile.
_PLAYS_PER_WRONG_DOUBT = 4
_HEAD_START = 3  # The count of plays starts here, so that the first are not safe to lie on.
_CROWD = 7
_SMALL_HAND = 5


class Restraint:
    def __init__(self, manners: bool) -> None:
        self._manners = manners
        self._plays = _HEAD_START
        self._doubts = 0
        self._wrong_doubts: Counter[int] = Counter()  # It counts those of each other seat.

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            self._plays += 1
        elif isinstance(event, Doubted):
            self._doubts += 1
            if not event.lied and event.by != view.seat:
                self._wrong_doubts[event.by] += 1

    def allows_a_guess(self, game: Game) -> bool:
        ranks = game.rules.ranks
        if ranks == "same":  # There a doubt fights for the lead, and the piles grow anyway.
            return True
        # Guessing at a crowded table feeds whoever plays true cards. With small hands it stalls.
        is_crowded = len(game.active) >= _CROWD
        hand_size = game.rules.hand_size
        has_small_hands = hand_size is not None and 0 < hand_size <= _SMALL_HAND
        if not (self._manners or is_crowded or has_small_hands):
            wrong = self._wrong_doubts
            limit = self._plays / _PLAYS_PER_WRONG_DOUBT
            return wrong.total() <= limit or max(wrong.values()) >= limit
        spacing = _PLAYS_PER_DOUBT_IF_NEAR if ranks == "near" else _PLAYS_PER_DOUBT
        return (self._doubts + 1) * spacing <= self._plays
