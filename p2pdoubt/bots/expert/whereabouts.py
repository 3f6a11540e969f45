"""Whereabouts say where the cards that I do not hold are likely to be.

Suits never matter, so the cards of a rank are interchangeable. When a seat plays some, those
most likely to be in its hand are taken to be the ones. That keeps "two of these three are in
the pile" sharp, where treating the three alike would blur it.
"""

from typing import Final

from p2pdoubt.bots.expert.odds import Odds, at_least, count_odds, normalised
from p2pdoubt.bots.hands import copies, tally
from p2pdoubt.rules.cards import Cards, Rank, rank_of
from p2pdoubt.rules.moves import SeatView

PILE: Final = -1
# Nothing is held to be impossible, so that any surprise can be absorbed.
_SLIVER: Final = 1e-6
# This share of false cards are picked with no thought for later turns.
_THOUGHTLESS: Final = 0.25


class _Trace:
    """A trace follows one card that I do not hold."""

    def __init__(self, at: list[float], met: list[float]) -> None:
        # The card has a chance to be at each seat, then the pile. My seat means out of the game.
        self.at = at
        # Each seat has a chance to have seen the card go by since I last took a pile.
        self.met = met


class Whereabouts:
    def __init__(self, me: int, sizes: list[int], traces: list[list[_Trace]]) -> None:
        self._me = me
        self.sizes = sizes  # Each place holds so many cards.
        self._traces = traces  # The traces are grouped by rank, with the jokers last.

    @staticmethod
    def at_a_glance(view: SeatView) -> "Whereabouts":
        """Guesses the whereabouts from nothing but my hand and everyone's counts."""
        game = view.game
        sizes = [*game.counts, game.pile_size]
        sizes[view.seat] = len(game.rules.deck) - sum(sizes)
        if game.claim and game.claim.seat != view.seat and game.picker is None:
            # A play is accounted for once it is settled.
            sizes[game.claim.seat] += game.claim.count
            sizes[PILE] -= game.claim.count
        anywhere = normalised([size + _SLIVER for size in sizes])
        traces = [
            [
                _Trace(anywhere[:], [0.0] * game.seats)
                for _ in range(copies(game.rules, rank) - held)
            ]
            for rank, held in enumerate(tally(view.hand))
        ]
        return Whereabouts(view.seat, sizes, traces)

    def copy(self) -> "Whereabouts":
        traces = [[_Trace(t.at[:], t.met[:]) for t in rank] for rank in self._traces]
        return Whereabouts(self._me, self.sizes[:], traces)

    def holding(self, seat: int, rank: Rank) -> Odds:
        return count_odds([trace.at[seat] for trace in self._traces[rank]])

    def knowing(self, seat: int, rank: Rank) -> Odds:
        """Returns the odds for how many of the rank this seat holds or has seen go elsewhere."""
        return count_odds([min(1.0, t.at[seat] + t.met[seat]) for t in self._traces[rank]])

    def expected(self, seat: int, with_pile: bool = False) -> tuple[list[float], list[float]]:
        """Lists by rank how many cards the seat holds on average, and its chance to have none."""
        means = []
        blanks = []
        for traces in self._traces:
            mean = 0.0
            blank = 1.0
            for trace in traces:
                chance = trace.at[seat] + trace.at[PILE] if with_pile else trace.at[seat]
                mean += chance
                blank *= 1 - chance
            means.append(mean)
            blanks.append(blank)
        return means, blanks

    def most_known(self, seats: list[int]) -> list[float]:
        """Lists by rank how many cards the best informed of these seats can account for."""
        known = []
        for traces in self._traces:
            most = 0.0
            for seat in seats:
                count = 0.0
                for trace in traces:
                    count += min(1.0, trace.at[seat] + trace.met[seat])
                most = max(most, count)
            known.append(most)
        return known

    def likeliest_pile(self) -> list[int]:
        """Returns the likeliest contents of the pile, as a count for each rank."""
        counts = [0] * len(self._traces)
        cards = [(t.at[PILE], rank) for rank, traces in enumerate(self._traces) for t in traces]
        for _, rank in sorted([c for c in cards if c[0] > 0.1], reverse=True)[: self.sizes[PILE]]:
            counts[rank] += 1
        return counts

    def i_played(self, cards: Cards, shown: bool) -> None:
        for card in cards:
            met = [float(shown)] * (len(self.sizes) - 1)
            self._traces[rank_of(card)].append(_Trace(self._in_the_pile(), met))
        self.sizes[PILE] += len(cards)

    def played_unseen(
        self, seat: int, rank: Rank, held: Odds, true: Odds, discards: list[Rank]
    ) -> None:
        """The seat had `held` of the rank and played `true`. False cards come from `discards`."""
        count = len(true) - 1
        self._reveal(seat, rank, held, true)
        false = 0.0
        for number, chance in enumerate(true):
            false += (count - number) * chance
        if false > 0.01:
            self._discard(seat, false, discards)
        self._moved(seat, count)

    def played_seen(self, seat: int, rank: Rank, cards: Cards, held: Odds, shown: bool) -> None:
        self._reveal(seat, rank, held, [1.0])
        for card in cards:
            trace = self._likeliest(seat, rank_of(card))[0]
            trace.at = self._in_the_pile()
            trace.met = [1.0 if shown or s == seat else met for s, met in enumerate(trace.met)]
        self._moved(seat, len(cards))

    def skipped(self, seat: int, rank: Rank, held: Odds) -> None:
        self._reveal(seat, rank, held, [1.0])
        self._moved(seat, 0)

    def pile_went_to(self, seat: int) -> None:
        """Moves the pile, unseen by me, to a seat. My own seat means out of the game."""
        for traces in self._traces:
            for trace in traces:
                trace.met[seat] *= 1 - trace.at[PILE]
                trace.at[seat] += trace.at[PILE] - _SLIVER
                trace.at[PILE] = _SLIVER
        self.sizes[seat] += self.sizes[PILE]
        self.sizes[PILE] = 0

    def i_picked_up(self, cards: Cards) -> None:
        for card in cards:
            self._traces[rank_of(card)].remove(self._likeliest(PILE, rank_of(card))[0])
        # For all that the others know, any card that went by may now be mine.
        for traces in self._traces:
            for trace in traces:
                trace.met = [0.0] * len(trace.met)
        self.sizes[PILE] = 0
        self._balance()

    def _in_the_pile(self) -> list[float]:
        return normalised([_SLIVER] * (len(self.sizes) - 1) + [1.0])

    def _likeliest(self, place: int, rank: Rank) -> list[_Trace]:
        return sorted(self._traces[rank], key=lambda trace: -trace.at[place])

    def _reveal(self, seat: int, rank: Rank, held: Odds, true: Odds) -> None:
        for ahead, trace in enumerate(self._likeliest(seat, rank)):
            had = at_least(held, ahead + 1)
            played = at_least(true, ahead + 1)
            trace.at[seat] = 0.0
            scale = max(1 - had, _SLIVER) / at_least(trace.at, 0)
            trace.at = [chance * scale for chance in trace.at]
            trace.at[seat] = max(had - played, _SLIVER)
            trace.at[PILE] += played
            trace.met[seat] += played

    def _discard(self, seat: int, count: float, ranks: list[Rank]) -> None:
        """Moves `count` cards to the pile, mostly from the ranks that come first."""
        any_card = _THOUGHTLESS * count / max(self.sizes[seat], 1)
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
        self.sizes[seat] -= count
        self.sizes[PILE] += count
        self._balance()

    def _balance(self) -> None:
        """Nudges the chances so that each place holds as many cards as it is known to."""
        cards = [trace.at for traces in self._traces for trace in traces]
        scales = []
        for place, size in enumerate(self.sizes):
            total = _SLIVER
            for at in cards:
                total += at[place]
            scales.append(size / total)
        for at in cards:
            total = 0.0
            for place, scale in enumerate(scales):
                total += at[place] * scale + _SLIVER
            for place, scale in enumerate(scales):
                at[place] = (at[place] * scale + _SLIVER) / total
