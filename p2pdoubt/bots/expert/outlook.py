"""The expert's chance of being the next one out, as things stand or after a doubt."""

import random
from collections.abc import Mapping, Sequence

from p2pdoubt.bots.expert.danger import Danger
from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.expert.plan import Planner
from p2pdoubt.bots.expert.race import HORIZON, Runner
from p2pdoubt.bots.expert.schedule import Schedule
from p2pdoubt.bots.odds import CYCLE, Odds
from p2pdoubt.rules.cards import Rank
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.moves import SeatView

_RIVALS_FOLLOWED = 4
# Even a race that looks lost needs its plans told apart.
_LEAST_HOPE = 1e-3
# Of two equal plans, the shorter has less time to go wrong.
_TURN_DISCOUNT = 0.98
# Not every hunch is wrong, and not every extra card brings a player nearer to going out.
_COSTLY_HUNCHES = 0.4
_USEFUL_BOLDNESS = 0.45


class Outlook:
    def __init__(self, view: SeatView, memory: Memory, rank: Rank) -> None:
        """`rank` is that of the next play, whoever makes it."""
        game = self._game = view.game
        self._cards, self._liars = memory.cards, memory.liars
        self._doubters = memory.doubters.estimate()
        self._schedule = Schedule(view, rank)
        # A claim of more cards than exist fools nobody.
        self._most = min(game.rules.most_cards, self._cards.copies)
        self._danger = Danger(memory, self._doubters, self._schedule, self._most)
        self._hand = [len(view.holding(rank)) for rank in range(CYCLE)]
        nearest = sorted(self._schedule.rivals, key=game.counts.__getitem__)[:_RIVALS_FOLLOWED]
        self._curves = {
            seat: self._curve(seat, game.counts[seat], self._holdings(seat)) for seat in nearest
        }

    def plays(self) -> list[float]:
        """By the number of cards in my next play."""
        return self._plan(self._hand, self._curves, self._game.pile_size)

    def if_let_go(self) -> float:
        return max(self.plays())

    def if_caught(self, claim: Played) -> float:
        """The player of the claim takes the pile."""
        seat, curves = claim.seat, dict(self._curves)
        if seat in curves:
            holdings = [self._cards.holding_with_pile(seat, r) for r in self._schedule.ranks[seat]]
            size = self._game.counts[seat] + self._game.pile_size
            curves[seat] = self._curve(seat, size, holdings)
        return max(self._plan(self._hand, curves, 0))

    def if_wrong(self, claim: Played, rng: random.Random) -> float:
        """I take the pile."""
        pile = self._cards.guess_pile(rng)
        pile[claim.rank] += claim.count
        hand = [min(self._cards.copies, a + b) for a, b in zip(self._hand, pile, strict=True)]
        return max(self._plan(hand, self._curves, 0))

    def _holdings(self, seat: int) -> list[Odds]:
        claim = self._game.claim
        just_played = claim.rank if claim and claim.seat == seat else None
        return [
            [1.0] if rank == just_played else self._cards.holding(seat, rank)
            for rank in self._schedule.ranks[seat]
        ]

    def _curve(self, seat: int, size: int, holdings: Sequence[Odds]) -> list[float]:
        """The chance that this seat is not out before each of my turns."""
        hunches = {rival: self._doubters[rival].hunch(1) for rival in self._schedule.rivals}
        own = hunches.pop(seat)
        blunder = 1 - (1 - own) ** (_COSTLY_HUNCHES * (self._schedule.players - 1))
        runner = Runner(
            _USEFUL_BOLDNESS * self._liars[seat].boldness, sum(hunches.values()), blunder
        )
        curve = runner.still_in(size, holdings)
        return [*curve[1:], curve[-1]] if self._schedule.is_ahead(seat) else curve

    def _plan(
        self, hand: Sequence[int], curves: Mapping[int, Sequence[float]], pile: int
    ) -> list[float]:
        in_time = [_TURN_DISCOUNT**turn for turn in range(HORIZON)]
        for curve in curves.values():
            in_time = [a * max(b, _LEAST_HOPE) for a, b in zip(in_time, curve, strict=True)]
        danger, skip = self._danger, self._game.rules.skip
        planner = Planner(in_time, danger.last_risk, danger.nearly_out_risk, self._most, skip)
        return planner.first_plays(danger.turns(hand, pile), sum(hand))
