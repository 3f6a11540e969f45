"""The expert learns how one opponent lies, from its claims and the cards that come to light."""

from functools import cache
from typing import Final

from p2pdoubt.bots.expert.odds import Odds, normalised

_HOLDING_BACK: Final = 0.02

# A style is three chances: that it adds false cards to true ones; that with no true card it plays
# more than the one that it must; and that it plays any cards, whatever it holds.
_STYLES: Final = [
    (0.01, 0.01, 0.002),
    (0.03, 0.55, 0.005),
    (0.2, 0.25, 0.01),
    (0.55, 0.6, 0.01),
    (0.3, 0.5, 0.6),
]
_PRIOR: Final = [0.42, 0.15, 0.23, 0.17, 0.03]


class Inference:
    """An inference is what a claim says about the hand that it came from."""

    def __init__(self, held: Odds, true: Odds, liar: "Liar") -> None:
        self.held = held  # These are the odds for its cards of the rank before the play.
        self.true = true  # These are the odds for those in the play. The last is that all are true.
        self.liar = liar  # This is the player, judged again in the light of the claim.


class Liar:
    def __init__(self, weights: Odds = _PRIOR) -> None:
        self._weights = weights
        self.boldness = 0.0  # Boldness is how often it sheds more cards than it has to.
        for weight, (pads, bluffs, _) in zip(weights, _STYLES, strict=True):
            self.boldness += weight * (pads + bluffs) / 2

    def read(self, holding: Odds, count: int, most: int, seen_true: int | None = None) -> Inference:
        """Reads a claim of `count` cards, out of `most`. `seen_true` is set if I saw the cards."""
        held = [0.0] * len(holding)
        true = [0.0] * (count + 1)
        weights = [1e-12] * len(_STYLES)
        for had, chance in enumerate(holding):
            ways: list[tuple[int, int, float]] = _ways(had, count, most)
            for style, played, likelihood in ways:
                if seen_true is None or played == seen_true:
                    weight = self._weights[style] * (chance + 1e-9) * likelihood
                    weights[style] += weight
                    held[had] += weight
                    true[played] += weight
        return Inference(normalised(held), normalised(true), Liar(normalised(weights)))


@cache
def _ways(held: int, count: int, most: int) -> list[tuple[int, int, float]]:
    """Lists each style's chance to play `count` cards, so many true, from `held` of the rank."""
    ways = []
    usual = min(max(held, 1), most)
    for style, (pads, bluffs, wild) in enumerate(_STYLES):
        more = pads if held else bluffs
        if count < usual:
            chance = _HOLDING_BACK
        elif count == usual:
            chance = 1 - more if count < most else 1.0
        else:
            chance = more * 0.65 * 0.35 ** (count - usual - 1)
        ways.append((style, min(held, count), (1 - wild) * chance))
        for true in range(min(held, count) + 1):
            ways.append((style, true, wild / most * 0.15**true))
    return ways
