"""The normal bot looks at the ranks to come, and remembers what it put in the pile."""

import random

from p2pdoubt.api.characters import Style
from p2pdoubt.bots.hands import commonest_rank, copies, most_true, needed_last
from p2pdoubt.bots.sandbagging import Sandbaggers
from p2pdoubt.bots.temper import Temper
from p2pdoubt.rules.cards import Card, is_lie
from p2pdoubt.rules.events import Cleared, Dealt, GameEvent, PickedUp, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

_PADS = 0.3
_SAFE_SHARE = 0.5  # A claim of no more than this share of a rank is seldom disproved.
_SMALL_PILE = 6
_SIGNS_OF_SANDBAGGING = 3  # The normal bot is slow to catch on.
# These two chances are shared by the table, so that a large one is no noisier.
_WHIMS_PER_PLAY = 0.15
_WHIMS_PER_OVERCLAIM = 0.8


class NormalBot:
    def __init__(self, rng: random.Random, style: Style = Style.PLAIN) -> None:
        self._rng = rng
        self._temper = Temper(style)
        self._sandbaggers = Sandbaggers(_SIGNS_OF_SANDBAGGING)
        self._in_pile: list[Card] = []

    def observe(self, event: GameEvent, view: SeatView) -> None:
        self._temper.observe(event, view)
        self._sandbaggers.observe(event, view)
        if isinstance(event, Played) and event.cards:
            self._in_pile.extend(event.cards)
        elif isinstance(event, Dealt | PickedUp | Cleared):
            self._in_pile.clear()

    def move(self, view: SeatView) -> Play | Skip:
        game = view.game
        rank = commonest_rank(view)
        true = view.holding(rank)
        spare = needed_last(view, rank)
        pads = _PADS * self._temper.daring
        # A joker is kept for the last play, unless a lie would cost dear.
        if not spare:
            true += view.jokers
        elif not true and not view.may_skip and game.pile_size > _SMALL_PILE:
            true = view.jokers[:1]
        if view.may_skip and not true and (len(spare) == 1 or self._rng.random() > pads):
            return Skip()
        count = max(len(true), 1)
        # A last play is always doubted, so it is never padded.
        room = count + 1 < len(view.hand) and count + 1 <= _SAFE_SHARE * copies(game.rules)
        if room and self._rng.random() < pads:
            count += 1
        return Play((*true, *spare)[: min(count, view.most_cards)], rank)

    def doubts(self, view: SeatView) -> bool:
        game = view.game
        claim = game.claim
        if claim is None:
            return False
        known = sum(not is_lie([card], claim.rank) for card in (*view.hand, *self._in_pile))
        if not game.counts[claim.seat] or claim.count + known > most_true(game.rules):
            return True
        if (lies := self._sandbaggers.expects_a_lie(game)) is not None:
            return lies
        keenness = self._temper.suspicion(claim.seat) / max(len(game.callers), 3)
        # Where the players choose the rank, one pile may hold more claims of it than can be true.
        claimed = sum(p.count for p in game.pile if p.rank == claim.rank and p.seat != view.seat)
        if not game.rules.rank_step and claimed + known > copies(game.rules):
            return self._rng.random() < _WHIMS_PER_OVERCLAIM * keenness
        return game.pile_size <= _SMALL_PILE and self._rng.random() < _WHIMS_PER_PLAY * keenness
