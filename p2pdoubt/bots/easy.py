"""A child can beat the easy bot: it has no plan, fibs a lot, and lets most things go."""

import random

from p2pdoubt.api.characters import Style
from p2pdoubt.bots.hands import false_cards, most_true
from p2pdoubt.bots.temper import Temper
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.events import Doubted, GameEvent
from p2pdoubt.rules.moves import Play, SeatView, Skip

_FIBS = 0.25  # This is the chance that it lies although it holds the rank.
# It fibs more once somebody has doubted wrongly, so a player who doubts wildly is mostly right.
_FIBS_WHEN_GIDDY = 0.9
_PADS = 0.75  # This share of its fibs add to its true cards. The others leave those out.
_NOTICES = 0.3
# These two chances are shared by the table, so that a large one is no noisier.
_STOPS_LAST_PLAY = 0.3
_WHIMS_PER_PLAY = 0.03


class EasyBot:
    def __init__(self, rng: random.Random, style: Style = Style.PLAIN) -> None:
        self._rng = rng
        self._temper = Temper(style)
        self._fibs = _FIBS * self._temper.daring

    def observe(self, event: GameEvent, view: SeatView) -> None:
        self._temper.observe(event, view)
        if isinstance(event, Doubted) and not event.lied:
            self._fibs = _FIBS_WHEN_GIDDY

    def move(self, view: SeatView) -> Play | Skip:
        rank = view.game.rank
        if rank is None:
            held = [rank for rank in map(rank_of, view.hand) if rank in view.game.ranks]
            rank = self._rng.choice(held if held else view.game.ranks)
        cards = view.holding(rank) + view.jokers
        spare = false_cards(view, rank)
        fibs = self._rng.random() < self._fibs
        if view.may_skip and not cards and not fibs:
            return Skip()
        if spare and (fibs or not cards):
            if self._rng.random() >= _PADS:
                cards = ()
            cards = (*cards, self._rng.choice(spare))
        return Play(cards[: view.most_cards], rank)

    def doubts(self, view: SeatView) -> bool:
        game = view.game
        claim = game.claim
        if claim is None:
            return False
        if claim.count + len(view.holding(claim.rank)) > most_true(game.rules):
            return self._rng.random() < _NOTICES
        whims = _WHIMS_PER_PLAY * self._temper.suspicion(claim.seat)
        chance = whims if game.counts[claim.seat] else _STOPS_LAST_PLAY
        return self._rng.random() < chance / max(len(game.callers), 3)
