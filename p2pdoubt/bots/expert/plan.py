"""The best way out of a hand: a turn on which to go out, and the safest lies before it.

Each rank is due once in 13 turns, and any card serves for a lie. So a plan needs only the
number of cards to play on each turn, and the best one is found backwards from the last turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pdoubt.bots.odds import NEARLY_OUT

FORBIDDEN = -1.0

# The turns that an unforeseen hand takes rise with its size, and level off as it goes in fours.
_FEWEST_TURNS = 6.0
_MOST_TURNS = 17.0
_HALFWAY_CARDS = 12.0
_UNPLANNED_SUCCESS = 0.85
_HALF_BURYING_PILE = 3.3


@dataclass(frozen=True)
class Turn:
    """One of my coming turns."""

    held: int  # true cards
    risks: Sequence[float]  # of a lie, by its number of cards
    pile: float  # its likely size


@dataclass(frozen=True)
class Planner:
    in_time: Sequence[float]  # the chance that nobody is out before each of my turns
    last_risk: float  # of a lie with my last cards
    nearly_out_risk: float  # added to a lie that leaves me few
    most: int
    skip: bool

    def first_plays(self, turns: Sequence[Turn], size: int) -> list[float]:
        """My chance of winning if I now play 0 cards (a skip), 1, 2..., or FORBIDDEN."""
        later = [self._unplanned(len(turns), cards) for cards in range(size + 1)]
        for number in range(len(turns) - 1, 0, -1):
            fewest = max(1, size - number * self.most)
            options = self._options(number, turns[number], range(fewest, size + 1), later)
            later = [0.0] * fewest + [max(values) for values in options]
        return self._options(0, turns[0], range(size, size + 1), later)[0]

    def _options(
        self, number: int, turn: Turn, sizes: range, later: Sequence[float]
    ) -> list[list[float]]:
        """For each hand size, the worth of each play. `later` is by the cards left after it."""
        held, risks = turn.held, turn.risks
        # Caught with a small pile I lose little but the turn; a large one buries my plan.
        buried = (turn.pile + 0.5) / (turn.pile + 0.5 + _HALF_BURYING_PILE)
        afresh = buried * self._unplanned(number + 1, (sizes.start + sizes.stop) / 2 + turn.pile)
        may_skip = self.skip and not held
        options = []
        for cards in sizes:
            caught = afresh + (1 - buried) * later[cards]
            values = [later[cards] if may_skip else FORBIDDEN]
            for count in range(1, cards if cards <= self.most else self.most + 1):
                value = later[cards - count]
                if count > held:
                    value += risks[count] * (caught - value)
                    if cards - count <= NEARLY_OUT:
                        value += self.nearly_out_risk * (caught - value)
                values.append(value)
            if cards <= self.most:
                value = self.in_time[number]
                values.append(value if cards <= held else value + self.last_risk * (caught - value))
            options.append(values)
        return options

    def _unplanned(self, number: int, cards: float) -> float:
        """My chance, from that turn on, with so many cards that I cannot foresee."""
        needed = _FEWEST_TURNS + (_MOST_TURNS - _FEWEST_TURNS) * cards / (cards + _HALFWAY_CARDS)
        when = min(number + needed, len(self.in_time) - 1.001)
        early, late = self.in_time[int(when)], self.in_time[int(when) + 1]
        return _UNPLANNED_SUCCESS * (early + (late - early) * (when % 1))
