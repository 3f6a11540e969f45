"""Where the cards that I do not hold are likely to be.

Suits never matter, so the cards of a rank are interchangeable. When a seat plays some, those
most likely to be in its hand are taken to be the ones. That keeps "two of these three are in
the pile" sharp, where treating the three alike would blur it.
"""

import random
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Self

from p2pdoubt.bots.odds import CYCLE, Odds, count_odds, normalised, ranks_due
from p2pdoubt.rules.cards import DECK_SIZE, Card, Cards, Rank, rank_of
from p2pdoubt.rules.moves import SeatView

PILE = -1
# Nothing is held to be impossible, so that any surprise can be absorbed.
_SLIVER = 1e-6
# The share of false cards that are picked with no thought for later turns.
_THOUGHTLESS = 0.25


@dataclass(slots=True)
class _Trace:
    """One card that I do not hold."""

    at: list[float]  # for each seat, then the pile; at my own seat means out of the game
    met: list[float]  # for each seat, the chance that it saw the card go by since my last pile


class Whereabouts:
    def __init__(self, view: SeatView) -> None:
        """Knowing only my hand and everyone's counts."""
        game = view.game
        self._me = view.seat
        self.copies = 4 * game.rules.deck_count
        self._sizes = [*game.counts, game.pile_size]
        self._sizes[self._me] = DECK_SIZE * game.rules.deck_count - sum(self._sizes)
        if game.claim and game.claim.seat != self._me and game.picker is None:
            # A play is accounted for once it is settled.
            self._sizes[game.claim.seat] += game.claim.count
            self._sizes[PILE] -= game.claim.count
        anywhere = normalised(size + _SLIVER for size in self._sizes)
        self._traces = [
            [_Trace(anywhere[:], [0.0] * game.seats) for _ in range(self.copies - len(held))]
            for held in map(view.holding, range(CYCLE))
        ]

    def copy(self) -> Self:
        twin = copy(self)
        twin._sizes = self._sizes[:]
        twin._traces = [[_Trace(t.at[:], t.met[:]) for t in rank] for rank in self._traces]
        return twin

    def fits(self, hand: Cards) -> bool:
        """Whether exactly the cards outside this hand are being followed."""
        unseen = [self.copies] * CYCLE
        for card in hand:
            unseen[rank_of(card)] -= 1
        return unseen == [len(traces) for traces in self._traces]

    def size(self, place: int) -> int:
        return self._sizes[place]

    def holding(self, seat: int, rank: Rank) -> Odds:
        return count_odds([trace.at[seat] for trace in self._traces[rank]])

    def holding_with_pile(self, seat: int, rank: Rank) -> Odds:
        return count_odds([trace.at[seat] + trace.at[PILE] for trace in self._traces[rank]])

    def knowing(self, seat: int, rank: Rank) -> Odds:
        """How many of the rank this seat holds or has seen go elsewhere."""
        return count_odds([min(1.0, t.at[seat] + t.met[seat]) for t in self._traces[rank]])

    def guess_pile(self, rng: random.Random) -> list[int]:
        """One plausible pile, as a count for each rank."""
        counts = []
        # One draw for all the cards, so that the pile comes out at its known size.
        running = rng.random()
        for traces in self._traces:
            before = int(running)
            running += sum(trace.at[PILE] for trace in traces)
            counts.append(int(running) - before)
        return counts

    def i_played(self, cards: Cards, shown: bool) -> None:
        for card in cards:
            trace = _Trace([], [float(shown)] * (len(self._sizes) - 1))
            self._pin_to_pile(trace)
            self._traces[rank_of(card)].append(trace)
        self._sizes[PILE] += len(cards)

    def played_unseen(
        self, seat: int, rank: Rank, count: int, held: Odds, true: Odds, players: int
    ) -> None:
        """`held` is how many of the rank the seat had, and `true` how many of them it played."""
        self._reveal(seat, rank, held, true)
        false = count - sum(number * chance for number, chance in enumerate(true))
        if false > 0.01:
            self._discard(seat, false, reversed(ranks_due(rank, players)[1:]))
        self._moved(seat, count)

    def played_seen(self, seat: int, rank: Rank, cards: Cards, held: Odds, shown: bool) -> None:
        self._reveal(seat, rank, held, [1.0])
        for card in cards:
            trace = max(self._traces[rank_of(card)], key=lambda trace: trace.at[seat])
            self._pin_to_pile(trace)
            trace.met = [1.0 if shown or s == seat else met for s, met in enumerate(trace.met)]
        self._moved(seat, len(cards))

    def skipped(self, seat: int, rank: Rank) -> None:
        self._reveal(seat, rank, [1.0], [1.0])
        self._moved(seat, 0)

    def picked_up(self, seat: int) -> None:
        for traces in self._traces:
            for trace in traces:
                trace.met[seat] *= 1 - trace.at[PILE]
                trace.at[seat] += trace.at[PILE] - _SLIVER
                trace.at[PILE] = _SLIVER
        self._sizes[seat] += self._sizes[PILE]
        self._sizes[PILE] = 0

    def i_picked_up(self, cards: Iterable[Card]) -> None:
        for card in cards:
            traces = self._traces[rank_of(card)]
            traces.remove(max(traces, key=lambda trace: trace.at[PILE]))
        # For all that the others know, any card that went by may now be mine.
        for traces in self._traces:
            for trace in traces:
                trace.met = [0.0] * len(trace.met)
        self._sizes[PILE] = 0
        self._balance()

    def _pin_to_pile(self, trace: _Trace) -> None:
        trace.at = normalised([_SLIVER] * (len(self._sizes) - 1) + [1.0])

    def _reveal(self, seat: int, rank: Rank, held: Odds, true: Odds) -> None:
        likeliest = sorted(self._traces[rank], key=lambda trace: -trace.at[seat])
        for ahead, trace in enumerate(likeliest, start=1):
            had, played = sum(held[ahead:]), sum(true[ahead:])
            trace.at[seat] = 0.0
            scale = max(1 - had, _SLIVER) / sum(trace.at)
            trace.at = [chance * scale for chance in trace.at]
            trace.at[seat] = max(had - played, _SLIVER)
            trace.at[PILE] += played
            trace.met[seat] += played

    def _discard(self, seat: int, count: float, ranks: Iterable[Rank]) -> None:
        """Moves `count` cards to the pile, mostly from the ranks that come first."""
        any_card = _THOUGHTLESS * count / max(self._sizes[seat], 1)
        left = (1 - _THOUGHTLESS) * count
        for rank in ranks:
            for trace in self._traces[rank]:
                chosen = trace.at[seat] * min(left, 1 - any_card)
                left -= chosen
                thrown = chosen + trace.at[seat] * any_card
                trace.at[seat] -= thrown
                trace.at[PILE] += thrown
                trace.met[seat] += thrown

    def _moved(self, seat: int, count: int) -> None:
        self._sizes[seat] -= count
        self._sizes[PILE] += count
        self._balance()

    def _balance(self) -> None:
        """Nudges the chances so that each place holds as many cards as it is known to."""
        traces = [trace for rank in self._traces for trace in rank]
        places = zip(*(trace.at for trace in traces), strict=True)
        scales = [n / (sum(at) + _SLIVER) for n, at in zip(self._sizes, places, strict=False)]
        for trace in traces:
            scaled = [c * scale + _SLIVER for c, scale in zip(trace.at, scales, strict=True)]
            total = sum(scaled)
            trace.at = [chance / total for chance in scaled]
