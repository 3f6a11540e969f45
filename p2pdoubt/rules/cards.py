"""Cards and ranks as small integers, so that a sorted hand is sorted by rank."""

from collections import Counter
from collections.abc import Iterable

Card = int
Rank = int
Cards = tuple[Card, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    "Ace", "Two", "Three", "Four", "Five", "Six", "Seven",
    "Eight", "Nine", "Ten", "Jack", "Queen", "King",
)  # fmt: skip
SUITS = "SHDC"
DECK_SIZE = 52
ACE_OF_SPADES = 0
# The jokers follow the Kings, as a rank of their own that is never claimed.
RED_JOKER = 52
BLACK_JOKER = 53
JOKERS = (RED_JOKER, BLACK_JOKER)
JOKER_NAMES = ("WR", "WB")
WILD: Rank = len(RANKS)
RANK_LABELS = (*RANKS, "W")


class IllegalMove(ValueError):
    """A move that the rules forbid. The text is a whole sentence that names the cause."""


def rank_of(card: Card) -> Rank:
    return card // 4


def is_joker(card: Card) -> bool:
    return card >= DECK_SIZE


def suit_of(card: Card) -> str:
    """A letter of SUITS, or for a joker its colour: R or B."""
    return card_name(card)[-1]


def cards_of(rank: Rank) -> range:
    return range(4 * rank, 4 * rank + 4)


def rank_after(rank: Rank, steps: int = 1) -> Rank:
    return (rank + steps) % len(RANKS)


def rank_plural(rank: Rank) -> str:
    word = "joker" if rank == WILD else RANK_WORDS[rank]
    return word + ("es" if word.endswith("x") else "s")


def card_name(card: Card) -> str:
    if is_joker(card):
        return JOKER_NAMES[card - DECK_SIZE]
    return RANKS[rank_of(card)] + SUITS[card % 4]


def new_deck(decks: int, jokers: bool = False) -> Cards:
    deck = tuple(range(DECK_SIZE))
    if jokers:
        deck += JOKERS
    return deck * decks


def is_lie(cards: Iterable[Card], rank: Rank) -> bool:
    return any(rank_of(card) not in (rank, WILD) for card in cards)


def parse_rank(text: str) -> Rank:
    name = text.strip().upper()
    if name not in RANKS:
        raise IllegalMove(f"{text[:12]!r} is not a rank: use A, 2 to 10, J, Q or K.")
    return RANKS.index(name)


def parse_card(text: str) -> Card:
    name = text.strip().upper()
    if name in JOKER_NAMES:
        return JOKERS[JOKER_NAMES.index(name)]
    if name[:-1] not in RANKS or name[-1] not in SUITS:
        raise IllegalMove(f"{text[:12]!r} is not a card: write them like AS, 10H or QD.")
    return 4 * RANKS.index(name[:-1]) + SUITS.index(name[-1])


def without(hand: Iterable[Card], cards: Iterable[Card]) -> Cards:
    """The sorted hand less these cards, which it must hold."""
    left = Counter(hand)
    for card in cards:
        if left[card] == 0:
            held = "that many of" if card in left else "the"
            raise IllegalMove(f"You do not hold {held} {card_name(card)}.")
        left[card] -= 1
    return tuple(sorted(left.elements()))
