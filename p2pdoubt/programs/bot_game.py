"""A game between bots, on the rules alone."""

import random
from collections.abc import Sequence

from p2pdoubt.bots.bot import Bot
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.face_up import FaceUpGame
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules

# Players with no randomness can go round in a circle for ever.
MOST_PLAYS = 5000


class BotGame(FaceUpGame):
    """A game with no cryptography, in which one process holds every hand and asks each bot."""

    def __init__(self, bots: Sequence[Bot], rules: HouseRules) -> None:
        super().__init__(rules, [() for _ in bots])
        self._bots = bots

    def play_out(self, dealer: int, rng: random.Random) -> Game:
        """Plays to the end. If the rules set no limit, it stops unfinished after MOST_PLAYS."""
        self.deal(dealer, rng)
        limit = self.game.rules.max_plays or MOST_PLAYS
        while self.game.phase is not Phase.OVER:
            if self.game.phase is Phase.PLAY and self.game.plays >= limit:
                break
            self.step()
        return self.game

    def deal(self, dealer: int, rng: random.Random) -> None:
        deck = list(self.game.rules.deck)
        rng.shuffle(deck)
        dealt = sorted(zip(deck, self.game.holders(dealer), strict=False))
        for seat in self.game.remaining:
            self.hands[seat] = tuple(card for card, holder in dealt if holder == seat)
        self.advance(self.game.deal(dealer))

    def step(self) -> None:
        """Does whatever the phase calls for."""
        game = self.game
        if game.phase is Phase.PLAY:
            self.take_turn(game.turn, self._bots[game.turn].move(self.view(game.turn)))
        elif game.phase is Phase.CALL:
            doubters = [seat for seat in game.callers if self._bots[seat].doubts(self.view(seat))]
            self.advance(game.call(doubters))
        else:
            self.settle()

    def tell(self, events: Sequence[GameEvent]) -> None:
        for seat, bot in enumerate(self._bots):
            view = self.view(seat)
            for event in events:
                bot.observe(self.as_seen_by(seat, event), view)
