"""A bot with no memory and no plan."""

import random

from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.moves import Play, SeatView, Skip


class CasualBot:
    def __init__(self, rng: random.Random, whim: float) -> None:
        self._rng = rng
        self._whim = whim

    def observe(self, event: GameEvent, view: SeatView) -> None:
        """It remembers nothing."""

    def move(self, view: SeatView) -> Play | Skip:
        if view.may_skip:
            return Skip()
        rank = view.game.rank
        if rank is None:
            rank = rank_of(self._rng.choice(view.hand))
        cards = view.holding(rank)[: view.most_cards]
        return Play(cards or (self._rng.choice(view.hand),), rank)

    def doubts(self, view: SeatView) -> bool:
        claim, game = view.game.claim, view.game
        if claim is None:
            return False
        disproved = claim.count + len(view.holding(claim.rank)) > 4 * game.rules.deck_count
        return disproved or not game.counts[claim.seat] or self._rng.random() < self._whim
