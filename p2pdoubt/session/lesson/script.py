"""The lesson's deal, and two bots that play so as to teach.

Whoever follows the tips tells the truth, catches a liar, is caught, gets a lie through, and wins.
Any other legal move is played as it is, and the bots go by what is still to be learned.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from p2pdoubt.api.views import Player, PlayFact
from p2pdoubt.rules.cards import SUITS, Cards, Rank, parse_card
from p2pdoubt.rules.house import NO_CLOCK
from p2pdoubt.rules.moves import SeatView
from p2pdoubt.session.words.outcome import false_cards

ME = 0
DEALER = 2
PLAYERS = (Player("Learner", ME), Player("Bolt", ME, "easy"), Player("Cog", ME, "easy"))
HANDS = tuple(
    tuple(sorted(map(parse_card, hand.split())))
    for hand in ("AH 3S 3H 3D 10S 10D", "2C 5H 8S JD QC KH", "4C 6D 7C 9H JS KS")
)
RULES = replace(NO_CLOCK, hand_size=len(HANDS[ME]))


class Learned(NamedTuple):
    """Which of the lesson's three points the learner has seen happen."""

    truth_pays: bool
    caught_a_liar: bool
    was_caught: bool

    @classmethod
    def from_plays(cls, plays: Sequence[PlayFact]) -> Self:
        doubted = [play for play in plays if play.doubter is not None]
        return cls(
            truth_pays=any(play.seat == ME and not false_cards(play) for play in doubted),
            caught_a_liar=any(play.doubter == ME and false_cards(play) for play in doubted),
            was_caught=any(play.seat == ME and false_cards(play) for play in doubted),
        )


def bot_plays(bot: SeatView, rank: Rank, my_hand: Cards, learned: Learned) -> Cards:
    """Gives the cards that a bot plays: the truth if it can, or else one card.

    Until I have caught a liar, it instead claims more of a rank than my own hand leaves possible.
    """
    mine = len(SeatView(ME, bot.game, my_hand).holding(rank))
    too_many = len(SUITS) - mine + 1
    if not learned.caught_a_liar and too_many <= min(bot.most_cards, len(bot.hand) - 1):
        return bot.hand[-too_many:]
    return bot.holding(rank) or bot.hand[-1:]


def bots_doubt(play: PlayFact, learned: Learned, *, last_cards: bool) -> bool:
    """Says whether the bots doubt my play.

    They doubt my first truth, my first lie and, as any player should, my last cards.
    """
    if last_cards:
        return True
    if false_cards(play):
        return not learned.was_caught
    return not learned.truth_pays
