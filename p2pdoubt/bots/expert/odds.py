"""The expert needs these small sums on chances."""

import math

# Odds list the chance of 0, 1, 2... of something.
Odds = list[float]


def count_odds(chances: list[float]) -> Odds:
    """Returns the odds for how many of these independent things happen."""
    odds = [1.0]
    for chance in chances:
        carried = 0.0
        for count, old in enumerate(odds):
            odds[count] = old * (1 - chance) + carried
            carried = old * chance
        odds.append(carried)
    return odds


def at_least(odds: Odds, count: int) -> float:
    chance = 0.0
    for number in range(max(count, 0), len(odds)):
        chance += odds[number]
    return chance


def normalised(weights: list[float]) -> Odds:
    total = at_least(weights, 0)
    return [weight / total for weight in weights]


def chance_of(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
