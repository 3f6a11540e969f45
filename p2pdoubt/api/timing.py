"""How long a shuffle and a doubt take to show. Every screen keeps to it, and bots wait it out."""

from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.game import Game

_SHOUT_S = 0.8
_EACH_CARD_S = 0.45
_ALL_CARDS_S = 1.4
_BIG_PILE = 10
# A drum roll is the wait before the last card turns. It is longer when more is at stake.
_DRUM_ROLL_S = 0.2
_BIG_PILE_DRUM_ROLL_S = 0.8
_GOING_OUT_EXTRA_S = 1.2
_BEFORE_THE_VERDICT_S = 0.3
_EACH_SHUFFLE_S = 0.7
_ALL_SHUFFLES_S = 4.0
DEALING_S = 1.2


def shuffling_s(seats: int) -> float:
    """Gives the time in which the deck is seen to visit every player."""
    return min(_EACH_SHUFFLE_S * seats, _ALL_SHUFFLES_S)


def turning_times(doubt: Doubted, after: Game) -> list[float]:
    """Gives the seconds from a doubt until each card turns, and last until the verdict.

    The times are the same for a lie as for the truth, so they give nothing away.
    """
    count = len(doubt.cards)
    each_s = min(_EACH_CARD_S, _ALL_CARDS_S / count)
    has_taken_the_pile = doubt.picker == doubt.seat and not after.pile
    taken = doubt.pile if has_taken_the_pile else 0
    were_last_cards = after.counts[doubt.seat] == taken
    drum_roll_s = _BIG_PILE_DRUM_ROLL_S if doubt.pile >= _BIG_PILE else _DRUM_ROLL_S
    if were_last_cards:
        drum_roll_s += _GOING_OUT_EXTRA_S
    times = [_SHOUT_S + each_s * place for place in range(count)]
    times[-1] += drum_roll_s
    return [*times, times[-1] + _BEFORE_THE_VERDICT_S]
