"""Plays as people type them: `7 7 k`, `7,7,K`, `77k`, `10h`, `ten`, `two sevens`."""

import re

from p2pdoubt.rules.cards import (
    RANK_WORDS,
    RANKS,
    SUITS,
    Card,
    Cards,
    IllegalMove,
    Rank,
    rank_of,
    rank_plural,
    without,
)

_PLURALS = {rank_plural(rank).lower(): rank for rank in range(len(RANKS))}
_RANKS = {
    name.lower(): rank for names in (RANKS, RANK_WORDS) for rank, name in enumerate(names)
} | _PLURALS | {"t": 9, "0": 9}  # fmt: skip
_COUNTS = {"one": 1, "a": 1} | {name: r + 1 for name, r in _RANKS.items() if 0 < r < 8}
_SUIT_SIGNS = str.maketrans("♠♥♦♣,;", "shdc  ")
_OF_SUIT = re.compile(r"\s+of\s+(spade|heart|diamond|club)s?\b")
_SHORT = re.compile(r"(10|[02-9atjqk])([shdc]?)")
_Wanted = tuple[Rank, str]  # a rank, and a suit or nothing


def typed_rank(text: str) -> Rank:
    if text.strip().lower() not in _RANKS:
        raise IllegalMove(f"{text[:20]!r} is not a rank: use A, 2 to 10, J, Q or K.")
    return _RANKS[text.strip().lower()]


def typed_cards(text: str, hand: Cards) -> Cards:
    """Raises IllegalMove, with the cause."""
    wanted = _wanted(text)
    if not wanted:
        raise IllegalMove("Type at least one card, like: 7 7 K")
    cards: list[Card] = [4 * rank + SUITS.index(suit.upper()) for rank, suit in wanted if suit]
    left = list(without(hand, cards))
    for rank in (rank for rank, suit in wanted if not suit):
        card = next((card for card in left if rank_of(card) == rank), None)
        if card is None:
            held = sum(rank_of(card) == rank for card in hand)
            amount = f"only {held} of the" if held else "no"
            raise IllegalMove(f"You hold {amount} {rank_plural(rank)}.")
        left.remove(card)
        cards.append(card)
    return tuple(sorted(cards))


def _wanted(text: str) -> list[_Wanted]:
    text = _OF_SUIT.sub(lambda suit: f"/{suit[1][0]}", text.lower().translate(_SUIT_SIGNS))
    words = [word for word in text.split() if word != "and"]
    wanted: list[_Wanted] = []
    while words:
        word = words.pop(0)
        # "a king" is one card, and "a k" is two.
        spelt_out = bool(words) and words[0].partition("/")[0].capitalize() in RANK_WORDS
        if (
            word in _COUNTS
            and words
            and (spelt_out if _COUNTS[word] == 1 else words[0] in _PLURALS)
        ):
            wanted += _word(words.pop(0)) * _COUNTS[word]
        else:
            wanted += _word(word)
    return wanted


def _word(word: str) -> list[_Wanted]:
    name, _, suit = word.partition("/")
    if name in _RANKS and suit in ("", *"shdc"):
        return [(_RANKS[name], suit)]
    if _SHORT.sub("", word):
        raise IllegalMove(f"{word[:20]!r} is neither a card nor a command. Type help for both.")
    return [(_RANKS[name], suit) for name, suit in _SHORT.findall(word)]
