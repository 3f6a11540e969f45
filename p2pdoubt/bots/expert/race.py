"""How many turns I have before an opponent goes out."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pdoubt.bots.odds import CYCLE, Odds

# Far enough ahead for a plan, a failure at its end, and a recovery.
HORIZON = 2 * CYCLE + 2
_NEGLIGIBLE = 0.005
# Whoever takes a pile is out of the race for a while, and then may go out on any turn.
_SETBACK_TURNS = 4
_RECOVERY = 0.17
_BLUNDER_DRAG = 5.0
# The chance that a forced lie is caught: any, and one that I am sure of.
_CAUGHT = 0.05
_CAUGHT_IF_SURE = 0.55


@dataclass(frozen=True)
class Runner:
    boldness: float  # the chance that it sheds an extra card on a turn
    exposure: float  # that one of its lies is doubted on a hunch
    blunder: float  # that it takes a pile by a wrong doubt, between two turns

    def still_in(self, size: int, holdings: Sequence[Odds]) -> list[float]:
        """The chance that it is not out after 0, 1, 2... turns, given its cards for each."""
        hands = {size: 1.0}
        rejoining = [0.0] * (2 * HORIZON)
        recovery = _RECOVERY / (1 + _BLUNDER_DRAG * self.blunder)
        recovering = 0.0
        curve = [1.0]
        for turn in range(HORIZON - 1):
            recovering += rejoining[turn]
            out = recovering * recovery
            recovering -= out
            if hands and turn < CYCLE:
                running = sum(hands.values())
                hands, gone = self._take_turn(hands, holdings[turn])
                rejoining[turn + _SETBACK_TURNS] = running - gone - sum(hands.values())
                out += gone
            elif turn == CYCLE:
                recovering += sum(hands.values())
            curve.append(curve[-1] - out)
        return curve

    def _take_turn(self, hands: dict[int, float], holding: Odds) -> tuple[dict[int, float], float]:
        """The chance of each hand size with no pile taken, and the chance of going out."""
        blank = holding[0]
        caught = min(1.0, self.exposure + _CAUGHT + _CAUGHT_IF_SURE * blank**2)
        sheds = [0.0, *holding[1:], 0.0]
        sheds[1] += blank * (1 - caught)
        after: dict[int, float] = {}
        running = [(size, weight) for size, weight in hands.items() if weight > _NEGLIGIBLE]
        for count in range(1, len(sheds)):
            chance = sheds[count] * (1 - self.boldness) + sheds[count - 1] * self.boldness
            if chance > _NEGLIGIBLE:
                chance *= 1 - self.blunder
                for size, weight in running:
                    if size > count:
                        after[size - count] = after.get(size - count, 0.0) + weight * chance
        # Everyone doubts a last play, so only a true one counts.
        gone = sum(weight * sum(holding[size:]) for size, weight in running if size < len(holding))
        return after, gone
