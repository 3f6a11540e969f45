"""Every level needs these small sums on a hand."""

from typing import Final

from p2pdoubt.rules.cards import WILD, Card, Cards, Rank, rank_after, rank_of
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import SeatView

CYCLE: Final = 13  # There are so many ranks.


def copies(rules: HouseRules, rank: Rank = 0) -> int:
    """Returns how many cards of a rank there are."""
    return rules.deck_count * (2 * rules.jokers if rank == WILD else 4)


def most_true(rules: HouseRules) -> int:
    """Returns how many cards can make one claim true."""
    return copies(rules) + copies(rules, WILD)


def disproves(view: SeatView, claim: Played) -> bool:
    """Says whether my hand leaves too few cards for the claim to be true."""
    return claim.count + len(view.holding(claim.rank) + view.jokers) > most_true(view.game.rules)


def cards_seen(play: Played) -> Cards:
    """Returns the cards of a play, or none if they are hidden from me."""
    return () if play.cards is None else play.cards


def tally(cards: Cards) -> list[int]:
    """Counts the cards of each rank, with the jokers last."""
    counts = [0] * (WILD + 1)
    for card in cards:
        counts[rank_of(card)] += 1
    return counts


def round_step(game: Game) -> int:
    """Returns how far the rank moves between two turns of a seat, or 0 where players choose."""
    return game.rules.rank_step * len(game.active)


def ranks_due(first: Rank, step: int) -> list[Rank]:
    """Lists one seat's ranks, turn by turn. 13 is prime, so each rank comes exactly once."""
    return [rank_after(first, turn * step) for turn in range(CYCLE)]


def commonest_rank(view: SeatView) -> Rank:
    """Returns the rank of which I hold most, of those that may be claimed."""
    return max(view.game.ranks, key=lambda rank: len(view.holding(rank)))


def false_cards(view: SeatView, rank: Rank) -> list[Card]:
    return [card for card in view.hand if rank_of(card) not in (rank, WILD)]


def needed_last(view: SeatView, rank: Rank) -> list[Card]:
    """Sorts the false cards by longest wait or, where no ranks are due, as `loneliest` does."""
    step = round_step(view.game)
    if not step:
        return loneliest(view, rank)
    due = ranks_due(rank, step)
    return sorted(false_cards(view, rank), key=lambda card: -due.index(rank_of(card)))


def loneliest(view: SeatView, rank: Rank) -> list[Card]:
    """Sorts the false cards by fewest of their kind, and then by farthest from the rank."""
    held = tally(view.hand)

    def worth(card: Card) -> tuple[int, int]:
        apart = (rank_of(card) - rank) % CYCLE
        return held[rank_of(card)], -min(apart, CYCLE - apart)

    return sorted(false_cards(view, rank), key=worth)
