"""The beginner: no memory, no plan, and doubts on a whim."""

import random

from p2pdoubt.bots.hands import false_cards, most_true
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.moves import Play, SeatView, Skip

_PADS = 0.15
_NOTICES = 0.7
_STOPS_LAST_PLAY = 0.85
_WHIMS_PER_PLAY = 0.2  # shared by the table, so that a large one is no noisier


class EasyBot:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def observe(self, event: GameEvent, view: SeatView) -> None:
        """It remembers nothing."""

    def move(self, view: SeatView) -> Play | Skip:
        rank = view.game.rank
        if rank is None:
            held = [rank for rank in map(rank_of, view.hand) if rank in view.game.ranks]
            rank = self._rng.choice(held or view.game.ranks)
        cards = view.holding(rank) + view.jokers
        if view.may_skip and not cards:
            return Skip()
        spare = false_cards(view, rank)
        if spare and (not cards or self._rng.random() < _PADS):
            cards = (*cards, self._rng.choice(spare))
        return Play(cards[: view.most_cards], rank)

    def doubts(self, view: SeatView) -> bool:
        game, claim = view.game, view.game.claim
        if claim is None:
            return False
        if not game.counts[claim.seat]:
            chance = _STOPS_LAST_PLAY
        elif claim.count + len(view.holding(claim.rank)) > most_true(game.rules):
            chance = _NOTICES
        else:
            chance = _WHIMS_PER_PLAY / max(len(game.callers), 3)
        return self._rng.random() < chance
