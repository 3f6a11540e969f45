"""Quick and Classic: a short game made from the rules that exist, and how long each takes.

The figures come from `tests/benchmarks/length.py`. Each row runs from two seats to ten.
"""

from dataclasses import replace
from typing import NamedTuple

from p2pdoubt.rules.house import MAX_SEATS, MIN_SEATS, HouseRules

QUICK_MINUTES = 6


class _Pace(NamedTuple):
    """How one kind of game is made quick, and how long it lasts otherwise."""

    quick_hands: tuple[int, ...]  # the size of a hand, for two seats to ten
    quick_plays: int  # the limit on plays
    classic_minutes: tuple[int, ...]


_RANKS_IN_ORDER = _Pace((9, 8, 8, 6, 6, 5, 5, 4, 4), 52, (15, 15, 15, 10, 10, 15, 15, 15, 15))
_NEAR_RANKS = _Pace((6, 7, 7, 6, 6, 6, 5, 5, 5), 52, (25, 15, 10, 10, 10, 15, 15, 15, 15))
_ONE_RANK = _Pace((17, 12, 9, 8, 7, 7, 6, 6, 6), 52, (6, 10, 10, 10, 8, 12, 12, 12, 12))
# Playing for every place nearly always runs to the limit, so that limit is lower.
_EVERY_PLACE = _Pace((8, 5, 5, 4, 4, 3, 3, 3, 3), 36, (15, 120, 120, 120, 120, 120, 120, 120, 120))


def quickened(rules: HouseRules, seats: int) -> HouseRules:
    """These rules with small hands, and with a limit on plays in case nobody goes out."""
    pace = _pace_of(rules, seats)
    seats = _playable(seats)
    hand_size = pace.quick_hands[seats - MIN_SEATS]
    if rules.decks:
        hand_size = min(hand_size, len(rules.deck) // seats)
    return replace(rules, hand_size=hand_size, max_plays=pace.quick_plays)


def classic(rules: HouseRules) -> HouseRules:
    return replace(rules, hand_size=None, max_plays=None)


def classic_minutes(rules: HouseRules, seats: int) -> int:
    return _pace_of(rules, seats).classic_minutes[_playable(seats) - MIN_SEATS]


def _pace_of(rules: HouseRules, seats: int) -> _Pace:
    if rules.places and seats > MIN_SEATS:
        return _EVERY_PLACE
    return {"near": _NEAR_RANKS, "same": _ONE_RANK}.get(rules.ranks, _RANKS_IN_ORDER)


def _playable(seats: int) -> int:
    """The nearest number of seats that can play, since a lobby may not have enough yet."""
    return min(max(seats, MIN_SEATS), MAX_SEATS)
