"""Small sums that the bots share."""

from collections.abc import Iterable

from p2pdoubt.rules.cards import RANKS, Card, Rank, rank_after, rank_of

# The chance of 0, 1, 2... of something.
Odds = list[float]

CYCLE = len(RANKS)
# Many players watch a hand of this size or less more closely.
NEARLY_OUT = 3


def count_odds(chances: Iterable[float]) -> Odds:
    """How many of these independent things happen."""
    odds = [1.0]
    for chance in chances:
        carried = 0.0
        for count, old in enumerate(odds):
            odds[count] = old * (1 - chance) + carried
            carried = old * chance
        odds.append(carried)
    return odds


def normalised(weights: Iterable[float]) -> list[float]:
    listed = list(weights)
    total = sum(listed)
    return [weight / total for weight in listed]


def ranks_due(first: Rank, players: int) -> list[Rank]:
    """One seat's ranks, turn by turn. 13 is prime, so each rank comes exactly once."""
    return [rank_after(first, turn * players) for turn in range(CYCLE)]


def needed_last(hand: Iterable[Card], rank: Rank, players: int) -> list[Card]:
    """The cards not of this turn's rank, those with the longest wait first."""
    due = ranks_due(rank, players)
    spare = (card for card in hand if rank_of(card) != rank)
    return sorted(spare, key=lambda card: -due.index(rank_of(card)))
