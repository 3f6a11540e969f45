"""The cards that I have picked from my hand, and the play that I have confirmed."""

from collections import Counter
from collections.abc import Iterable, Sequence

from p2pdoubt.rules.cards import WILD, Card, Cards, IllegalMove, Rank, rank_of, rank_plural
from p2pdoubt.rules.moves import Play
from p2pdoubt.session.words.voice import listed


class Picks:
    """A method that refuses raises IllegalMove, with the reason."""

    def __init__(self) -> None:
        self.cards: list[Card] = []  # in the order picked
        self.sent: Play | None = None  # confirmed, but not on the pile yet
        self.named: Rank | None = None  # as the claim, where the rank is mine to choose
        self._hand: Cards = ()
        self._most = 0

    @property
    def raised(self) -> Cards:
        return tuple(sorted([*self.cards, *(self.sent.cards if self.sent else ())]))

    def hold(self, hand: Cards, most: int) -> None:
        self._hand, self._most = hand, most
        self._keep(self.cards)

    def pick_only(self, cards: Sequence[Card]) -> None:
        if len(cards) > self._most:
            raise IllegalMove(f"The most in one play is {self._most}.")
        self._keep(cards)

    def pick_rank(self, rank: Rank) -> None:
        free = [card for card in self._free() if rank_of(card) == rank]
        if not free:
            more = " more" if self._holding(rank) else ""
            raise IllegalMove(f"You have no{more} {rank_plural(rank)}.")
        self.pick_only([*self.cards, free[0]])

    def pick_true(self, ranks: Sequence[Rank]) -> None:
        """All my cards of the rank that I hold most of; asked again, those of the next.

        A joker is worth keeping, so one is picked only where no other card is true.
        """
        choices = sorted(filter(None, map(self._holding, ranks)), key=len, reverse=True)
        choices = [cards[: self._most] for cards in choices] or [self._holding(WILD)[:1]]
        if not choices[0]:
            lacking = listed([rank_plural(rank) for rank in ranks], "or")
            raise IllegalMove(f"You have no {lacking}. Pick any cards, and bluff!")
        place = choices.index(self.cards) + 1 if self.cards in choices else 0
        self._keep(choices[place % len(choices)])

    def put_back(self, rank: Rank | None = None) -> None:
        """The last card picked, of this rank if one is given."""
        for place, card in reversed(list(enumerate(self.cards))):
            if rank in (None, rank_of(card)):
                del self.cards[place]
                return

    def clear(self) -> None:
        self.cards, self.named = [], None

    def confirm(self, play: Play) -> None:
        self.sent, self.cards, self.named = play, [], None

    def take_back(self) -> None:
        if self.sent:
            cards, self.sent = self.sent.cards, None
            self._keep(cards)

    def _holding(self, rank: Rank) -> list[Card]:
        return [card for card in self._hand if rank_of(card) == rank]

    def _free(self) -> list[Card]:
        return sorted((Counter(self._hand) - Counter(self.raised)).elements())

    def _keep(self, cards: Iterable[Card]) -> None:
        """Those of these cards that I still hold, in place of the ones picked."""
        self.cards = []
        for card in cards:
            if card in self._free():
                self.cards.append(card)
