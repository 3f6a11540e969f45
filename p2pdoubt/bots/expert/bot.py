"""The expert: it follows the cards, learns the table, and plans its way out.

The constants of its modules are tuned together: check a change with tests/benchmarks/bots.py.
"""

import random

from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.expert.outlook import Outlook
from p2pdoubt.bots.expert.plan import FORBIDDEN
from p2pdoubt.bots.normal import NormalBot
from p2pdoubt.bots.odds import needed_last
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.events import Dealt, GameEvent
from p2pdoubt.rules.moves import Play, SeatView, Skip

_WORTH_WEIGHING = 0.4  # the least chance of a lie at which a doubt is considered
_WORTH_STOPPING = 0.2  # the same for a last play, when the game would go on
# A doubt is chosen just when its rough estimate errs high, so it must win by a margin.
_DOUBT_MARGIN = 1.08
_BLUR = 0.01


class ExpertBot:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._normal = NormalBot(rng)  # plays the rules that the expert does not know
        self._memory: Memory | None = None

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if view.game.rules.features(view.game.seats):
            self._normal.observe(event, view)
        elif isinstance(event, Dealt):
            self._memory = Memory(view)
        elif self._memory and view.seat in view.game.active:
            self._memory.observe(event, view)

    def move(self, view: SeatView) -> Play | Skip:
        if view.game.rules.features(view.game.seats):
            return self._normal.move(view)
        memory, game = self._recall(view), view.game
        ranks = sorted({*map(rank_of, view.hand)}) if game.rank is None else [game.rank]
        _, rank, count = max(
            (self._blur(value), rank, count)
            for rank in ranks
            for count, value in enumerate(Outlook(view, memory, rank).plays())
            if value != FORBIDDEN
        )
        if count == 0:
            return Skip()
        cards = (*view.holding(rank), *needed_last(view.hand, rank, len(game.active)))
        return Play(cards[:count], rank)

    def doubts(self, view: SeatView) -> bool:
        if view.game.rules.features(view.game.seats):
            return self._normal.doubts(view)
        memory, game = self._recall(view), view.game
        claim = game.claim
        if claim is None or game.rank is None:
            return False
        lie = memory.read(claim).lie
        if not game.counts[claim.seat]:
            return game.claim_would_end_game or lie > _WORTH_STOPPING
        if lie < _WORTH_WEIGHING:
            return False
        outlook = Outlook(view, memory, game.rank)
        value = lie * outlook.if_caught(claim) + (1 - lie) * outlook.if_wrong(claim, self._rng)
        return self._blur(value) > _DOUBT_MARGIN * outlook.if_let_go()

    def _recall(self, view: SeatView) -> Memory:
        if self._memory is None:
            self._memory = Memory(view)
        elif not self._memory.cards.fits(view.hand):
            self._memory.forget_cards(view)
        return self._memory

    def _blur(self, value: float) -> float:
        """Close choices go either way, so that the bot can be neither read nor led in a circle."""
        return value * self._rng.lognormvariate(0, _BLUR)
