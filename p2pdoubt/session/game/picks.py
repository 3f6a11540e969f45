"""The cards that I have picked from my hand, and the play that I have confirmed.

With two decks a hand can hold twins, so a picked card is known by a key of its own.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from p2pdoubt.rules.cards import WILD, Card, Cards, IllegalMove, Rank, rank_of, rank_plural
from p2pdoubt.session.words.voice import listed

_TWINS_APART = 100  # A card's key is its number, and its twin's key is this much more.


class Picks:
    """My hand and what is picked from it. A method that refuses raises IllegalMove."""

    def __init__(self) -> None:
        self.hand: dict[int, Card] = {}  # by key
        self.keys: list[int] = []  # in the order picked
        self.sent: list[int] = []  # confirmed, but not on the pile yet
        self.named: Rank | None = None  # the rank that I will claim, where it is mine to choose
        self._most = 0

    @property
    def cards(self) -> Cards:
        return tuple(self.hand[key] for key in self.keys)

    @property
    def raised(self) -> set[int]:
        """The keys of the cards that are drawn raised: those picked, and those on their way."""
        return {*self.keys, *self.sent}

    def hold(self, hand: Cards, most: int) -> None:
        """Takes in my latest hand, and the most cards that one play may have."""
        seen = Counter[Card]()
        self.hand = {}
        for card in hand:
            self.hand[card + _TWINS_APART * seen[card]] = card
            seen[card] += 1
        self._most = most
        self._keep(self.keys)

    def pick_only(self, keys: Sequence[int]) -> None:
        if len(keys) > self._most:
            raise IllegalMove(f"The most in one play is {self._most}.")
        self._keep(keys)
        self._forget_the_rank_if_none_picked()

    def pick_rank(self, rank: Rank) -> None:
        free = [key for key in self._holding(rank) if key not in self.raised]
        if not free:
            more = " more" if self._holding(rank) else ""
            raise IllegalMove(f"You have no{more} {rank_plural(rank)}.")
        self.pick_only([*self.keys, free[0]])

    def pick_true(self, ranks: Sequence[Rank]) -> None:
        """Picks all my cards of the rank that I hold most of; asked again, those of the next."""
        choices = self._true_choices(ranks)
        place = choices.index(self.keys) + 1 if self.keys in choices else 0
        self._keep(choices[place % len(choices)])
        self.named = None

    def true_cards(self, rank: Rank) -> Cards:
        return tuple(self.hand[key] for key in self._true_choices([rank])[0])

    def put_back(self, rank: Rank | None = None) -> None:
        for key in reversed(self.keys):
            if rank in (None, rank_of(self.hand[key])):
                self.keys.remove(key)
                break
        self._forget_the_rank_if_none_picked()

    def keys_of(self, cards: Cards) -> list[int]:
        """Gives a key for each of these cards that I hold. Of twins, a raised one comes first."""
        raised_first = sorted(self.hand, key=lambda key: key not in self.raised)
        keys: list[int] = []
        for card in cards:
            for key in raised_first:
                if self.hand[key] == card and key not in keys:
                    keys.append(key)
                    break
        return keys

    def clear(self) -> None:
        self.keys = []
        self.named = None

    def confirm(self, cards: Cards) -> None:
        """Notes that these cards are on their way to the pile."""
        self.sent = self.keys_of(cards)
        self.clear()

    def take_back(self) -> None:
        """Makes the cards that were on their way picked again."""
        if self.sent:
            keys = self.sent
            self.sent = []
            self._keep(keys)

    def _true_choices(self, ranks: Sequence[Rank]) -> list[list[int]]:
        """Gives the keys of each true play of these ranks, the biggest first.

        A joker is worth keeping, so one is offered only where no other card is true.
        """
        by_rank = [self._holding(rank) for rank in ranks]
        held = sorted((keys for keys in by_rank if keys), key=len, reverse=True)
        if held:
            return [keys[: self._most] for keys in held]
        if jokers := self._holding(WILD):
            return [jokers[:1]]
        lacking = listed([rank_plural(rank) for rank in ranks], "or")
        raise IllegalMove(f"You have no {lacking}. Pick any cards, and bluff!")

    def _holding(self, rank: Rank) -> list[int]:
        return [key for key, card in self.hand.items() if rank_of(card) == rank]

    def _keep(self, keys: Iterable[int]) -> None:
        """Picks those of these cards that I still hold, in place of any others."""
        self.keys = [
            key for key in dict.fromkeys(keys) if key in self.hand and key not in self.sent
        ]

    def _forget_the_rank_if_none_picked(self) -> None:
        if not self.keys:
            self.named = None
