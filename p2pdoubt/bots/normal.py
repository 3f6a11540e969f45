"""The regular: it looks at the ranks to come, and remembers what it put in the pile."""

import random

from p2pdoubt.bots.odds import needed_last
from p2pdoubt.rules.cards import Card, rank_of
from p2pdoubt.rules.events import Dealt, GameEvent, PickedUp, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

_PADS = 0.3
_SAFE_SHARE = 0.5  # of a rank's cards: a claim of no more is seldom disproved
_SMALL_PILE = 6
_WHIMS_PER_PLAY = 0.15  # shared by the table, so that a large one is no noisier


class NormalBot:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._in_pile: list[Card] = []

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played) and event.cards:
            self._in_pile.extend(event.cards)
        elif isinstance(event, Dealt | PickedUp):
            self._in_pile.clear()

    def move(self, view: SeatView) -> Play | Skip:
        game = view.game
        rank = game.rank
        if rank is None:
            ranks = [rank_of(card) for card in view.hand]
            rank = max(ranks, key=ranks.count)
        true = view.holding(rank)
        spare = needed_last(view.hand, rank, len(game.active))
        if view.may_skip and (len(spare) == 1 or self._rng.random() > _PADS):
            return Skip()
        count = max(len(true), 1)
        # A last play is always doubted, so it is never padded.
        room = count + 1 < len(view.hand) and count + 1 <= _SAFE_SHARE * 4 * game.rules.deck_count
        if room and self._rng.random() < _PADS:
            count += 1
        return Play((*true, *spare)[: min(count, view.most_cards)], rank)

    def doubts(self, view: SeatView) -> bool:
        game, claim = view.game, view.game.claim
        if claim is None:
            return False
        known = sum(rank_of(card) == claim.rank for card in (*view.hand, *self._in_pile))
        if not game.counts[claim.seat] or claim.count + known > 4 * game.rules.deck_count:
            return True
        whim = _WHIMS_PER_PLAY / max(len(game.callers), 3)
        return game.pile_size <= _SMALL_PILE and self._rng.random() < whim
