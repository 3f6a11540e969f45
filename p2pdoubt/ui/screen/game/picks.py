"""The cards that I have picked from my hand, and the play that I have confirmed."""

from collections import Counter
from collections.abc import Iterable

from p2pdoubt.rules.cards import RANKS, Card, Cards, Rank, rank_of, rank_plural
from p2pdoubt.rules.moves import Play

RANK_KEYS = {name.lower(): rank for rank, name in enumerate(RANKS)} | dict.fromkeys("01t", 9)


class Picks:
    """A method that may refuse returns the reason, or None."""

    def __init__(self) -> None:
        self.hand: Cards = ()
        self.most = 0
        self.cards: list[Card] = []  # in the order picked
        self.sent: Play | None = None  # confirmed, but not on the pile yet
        self.cursor: Rank | None = None
        self.naming = False  # the rank is mine to choose, and rank keys now choose it
        self.named: Rank = 0

    @property
    def raised(self) -> Cards:
        return tuple(sorted([*self.cards, *(self.sent.cards if self.sent else ())]))

    def hold(self, hand: Cards, most: int) -> None:
        self.hand, self.most = hand, most
        picked, self.cards = self.cards, []
        self._add_held(picked)

    def pick(self, card: Card) -> str | None:
        if len(self.cards) >= self.most:
            return f"The most in one play is {self.most}. Backspace puts a card back."
        self._add_held([card])
        return None

    def pick_rank(self, rank: Rank) -> str | None:
        for card in self._free():
            if rank_of(card) == rank:
                return self.pick(card)
        more = " more" if any(rank_of(card) == rank for card in self.hand) else ""
        return f"You have no{more} {rank_plural(rank)}."

    def pick_true(self, rank: Rank) -> str | None:
        if all(rank_of(card) != rank for card in self.hand):
            return f"You have no {rank_plural(rank)}. Pick any cards, and bluff!"
        self.cards = []
        self._add_held([card for card in self._free() if rank_of(card) == rank][: self.most])
        return None

    def put_back(self, rank: Rank | None = None) -> None:
        """The last card picked, of this rank if one is given."""
        for place in reversed(range(len(self.cards))):
            if rank in (None, rank_of(self.cards[place])):
                del self.cards[place]
                return

    def move_cursor(self, step: int) -> None:
        held = sorted({rank_of(card) for card in self.hand})[::step]
        here = self.cursor
        beyond = [rank for rank in held if here is not None and (rank - here) * step > 0]
        self.cursor = next(iter(beyond or held), None)

    def confirm(self, rank: Rank | None) -> Play:
        self.sent = Play(tuple(sorted(self.cards)), rank)
        self.cards, self.naming = [], False
        return self.sent

    def take_back(self) -> None:
        if self.sent:
            cards, self.sent, self.cards = self.sent.cards, None, []
            self._add_held(cards)

    def _free(self) -> list[Card]:
        return sorted((Counter(self.hand) - Counter(self.raised)).elements())

    def _add_held(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if card in self._free():
                self.cards.append(card)
