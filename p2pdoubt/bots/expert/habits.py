"""The expert learns from every play how this table doubts. Each game starts with strangers."""

from typing import Final

from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Doubted, Played
from p2pdoubt.rules.game import Game

_NEARLY_OUT: Final = 3
_SMALL_PILE: Final = 6
_KINDS: Final = 9


class Rate:
    def __init__(self) -> None:
        self._times = 0
        self._chances = 0

    def add(self, happened: bool) -> None:
        self._times += int(happened)
        self._chances += 1

    def guess(self, prior: float, weight: float) -> float:
        """Returns the rate observed, after `weight` imagined chances at the prior rate."""
        return (self._times + prior * weight) / (self._chances + weight)


class Habits:
    """A doubt of a true play must have been a hunch, so those show how much the table guesses."""

    def __init__(self, me: int, seats: int) -> None:
        self._me = me
        self.doubts = Rate()
        self.my_lies_caught = Rate()
        self.my_truths_doubted = Rate()
        self.last_plays_doubted = Rate()
        self.shown_lying = [Rate() for _ in range(seats)]
        self.wrong_doubts = [Rate() for _ in range(seats)]
        self._hunches = Rate()
        self._hunches_by_kind = [Rate() for _ in range(_KINDS)]

    @property
    def hunch(self) -> float:
        """This is the chance that somebody else doubts a play without proof."""
        return self._hunches.guess(0.08, 6)

    def hunches(self, count: int, left: int, leads: bool, pile: int) -> list[float]:
        """Returns the chance of a hunch, judged in turn by each of these facts about a play."""
        usual = self.hunch
        return [self._hunches_by_kind[k].guess(usual, 4) for k in _kinds(count, left, leads, pile)]

    def settled(self, claim: Played, game: Game, doubt: Doubted | None) -> None:
        """Learns from a settled claim. `game` is as it stood when the claim was made."""
        doubted = doubt is not None
        left = game.counts[claim.seat]
        if doubt:
            self.shown_lying[claim.seat].add(doubt.lied)
        if doubt and doubt.by == self._me:
            return
        if not left:
            self.last_plays_doubted.add(doubted)
            return
        self.doubts.add(doubted)
        if claim.seat == self._me and claim.cards:
            if is_lie(claim.cards, claim.rank):
                self.my_lies_caught.add(doubted)
            else:
                self.my_truths_doubted.add(doubted)
        if doubt and doubt.lied:
            return
        for seat, rate in enumerate(self.wrong_doubts):
            rate.add(doubt is not None and doubt.by == seat)
        self._hunches.add(doubted)
        leads = left == min([count for count in game.counts if count])
        for kind in _kinds(claim.count, left, leads, game.pile_size):
            self._hunches_by_kind[kind].add(doubted)


def _kinds(count: int, left: int, leads: bool, pile: int) -> list[int]:
    return [
        min(count, 3) - 1,
        3 if left <= _NEARLY_OUT else 4,
        5 if leads else 6,
        7 if pile <= _SMALL_PILE else 8,
    ]
