"""How long a shuffle and a doubt take to show. Every screen keeps to it, and bots wait it out."""

from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.game import Game

_SHOUT_S = 0.8
_EACH_CARD_S = 0.45
_ALL_CARDS_S = 1.4
_BIG_PILE = 10
_EACH_SHUFFLE_S = 0.7
_ALL_SHUFFLES_S = 4.0
DEALING_S = 1.2


def shuffling_s(seats: int) -> float:
    """For the deck to be seen to visit every player."""
    return min(_EACH_SHUFFLE_S * seats, _ALL_SHUFFLES_S)


def turning_times(doubt: Doubted, after: Game) -> list[float]:
    """From the doubt: when each card turns, and last the verdict. A lie takes no longer."""
    count = len(doubt.cards)
    each_s = min(_EACH_CARD_S, _ALL_CARDS_S / count)
    taken = doubt.pile if doubt.picker == doubt.seat and not after.pile else 0
    drum_roll_s = 0.8 if doubt.pile >= _BIG_PILE else 0.2
    if after.counts[doubt.seat] == taken:  # those were the player's last cards
        drum_roll_s += 1.2
    times = [_SHOUT_S + each_s * place for place in range(count)]
    times[-1] += drum_roll_s
    return [*times, times[-1] + 0.3]
