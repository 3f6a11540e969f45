"""Cards as they are drawn, and a play turning over."""

from collections.abc import Sequence

from p2pdoubt.rules.cards import (
    RANK_WORDS,
    RANKS,
    Card,
    Cards,
    Rank,
    is_joker,
    is_lie,
    rank_of,
    suit_of,
)
from p2pdoubt.session.game_state import CardFace, LatestPlay
from p2pdoubt.session.now import Now
from p2pdoubt.session.words.voice import Voice, claim

_SUIT_WORDS = {
    "S": "Spades",
    "H": "Hearts",
    "D": "Diamonds",
    "C": "Clubs",
    "R": "Red",
    "B": "Black",
}


def face(card: Card, *, picked: bool = False, marked: bool = False, key: int = 0) -> CardFace:
    suit = suit_of(card)
    if is_joker(card):
        return CardFace(card, f"{_SUIT_WORDS[suit]} Joker", "W", suit, picked, marked, key)
    name = f"{RANK_WORDS[rank_of(card)]} of {_SUIT_WORDS[suit]}"
    return CardFace(card, name, RANKS[rank_of(card)], suit, picked, marked, key)


def turned(
    cards: Cards, rank: Rank, times: Sequence[float], now: Now
) -> tuple[CardFace | None, ...]:
    """Gives each card's face once its time has come, and None until then.

    The false cards turn last, to keep the room guessing.
    """
    order = sorted(cards, key=lambda card: is_lie([card], rank))
    return tuple(
        None if now.is_before(time) else face(card, marked=is_lie([card], rank))
        for card, time in zip(order, times, strict=False)
    )


def claimed(
    play: int, seat: int, rank: Rank, count: int, voice: Voice, *, last: bool = False
) -> LatestPlay:
    return LatestPlay(
        play, seat, voice.does(seat, "say"), claim(count, rank), RANKS[rank], count, last
    )
