"""How one opponent lies, learnt from its claims and from the cards that come to light."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from p2pdoubt.bots.odds import Odds, normalised

_HOLDING_BACK = 0.01


class _Style(NamedTuple):
    pads: float  # adds false cards to true ones
    bluffs: float  # with no true card, plays more than the one that it must
    wild: float  # plays any cards, whatever it holds


_STYLES = {
    _Style(0.01, 0.01, 0.002): 0.55,
    _Style(0.03, 0.55, 0.005): 0.12,
    _Style(0.2, 0.25, 0.01): 0.13,
    _Style(0.55, 0.6, 0.01): 0.17,
    _Style(0.3, 0.5, 0.6): 0.03,
}


@dataclass(frozen=True)
class Reading:
    """What a claim says about the hand that it came from."""

    held: Odds  # cards of the rank before the play
    true: Odds  # cards of the rank in the play; all of them, at the last index
    liar: "Liar"  # the player, judged again

    @property
    def lie(self) -> float:
        return 1 - self.true[-1]


@dataclass(frozen=True)
class Liar:
    weights: tuple[float, ...] = tuple(_STYLES.values())

    @property
    def boldness(self) -> float:
        """How often it sheds more cards than it has to."""
        styles = zip(self.weights, _STYLES, strict=True)
        return sum(weight * (style.pads + style.bluffs) / 2 for weight, style in styles)

    def read(self, holding: Odds, count: int, most: int, seen_true: int | None = None) -> Reading:
        """`most` is the most that it could have played; `seen_true` is set if I saw the cards."""
        held = [0.0] * len(holding)
        true = [0.0] * (count + 1)
        weights = [1e-12] * len(self.weights)
        for had, chance in enumerate(holding):
            for style, played, likelihood in _ways(had, count, most):
                if seen_true is None or played == seen_true:
                    weight = self.weights[style] * (chance + 1e-9) * likelihood
                    weights[style] += weight
                    held[had] += weight
                    true[played] += weight
        return Reading(normalised(held), normalised(true), Liar(tuple(normalised(weights))))


@cache
def _ways(held: int, count: int, most: int) -> list[tuple[int, int, float]]:
    """Each style's chance to play `count` cards with so many true, from `held` of the rank."""
    ways = []
    usual = min(max(held, 1), most)
    for index, style in enumerate(_STYLES):
        more = style.pads if held else style.bluffs
        if count < usual:
            chance = _HOLDING_BACK
        elif count == usual:
            chance = 1 - more if count < most else 1.0
        else:
            chance = more * 0.65 * 0.35 ** (count - usual - 1)
        ways.append((index, min(held, count), (1 - style.wild) * chance))
        for true in range(min(held, count) + 1):
            ways.append((index, true, style.wild / most * 0.15**true))
    return ways
