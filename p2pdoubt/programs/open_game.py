"""One game on the rules alone: this module holds every card, so nothing needs proving."""

import random
from collections.abc import Sequence
from dataclasses import replace

from p2pdoubt.bots.bot import Bot
from p2pdoubt.rules.cards import ACE_OF_SPADES, Cards, without
from p2pdoubt.rules.events import GameEvent, PickedUp, Played
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play, SeatView

# Players with no randomness can go round in a circle for ever.
MOST_PLAYS = 5000


class OpenGame:
    """Tells each bot just what its seat would learn at a real table."""

    def __init__(self, bots: Sequence[Bot], rules: HouseRules) -> None:
        self.game = Game.new(rules, len(bots))
        self.hands: list[Cards] = [() for _ in bots]
        self.pile: list[Played] = []
        self._bots = bots

    def play_out(self, dealer: int, rng: random.Random) -> Game:
        """The game at its end, or unfinished after MOST_PLAYS if the rules set no limit."""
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
        match game.phase:
            case Phase.LEAD:
                self.advance(game.lead([s for s in game.active if ACE_OF_SPADES in self.hands[s]]))
            case Phase.PLAY:
                self._take_turn(game.turn)
            case Phase.CALL:
                doubters = [s for s in game.callers if self._bots[s].doubts(self.view(s))]
                self.advance(game.call(doubters))
            case Phase.SHOW:
                self.advance(game.show(self.pile[-1].cards or ()))
            case Phase.PICKUP if game.picker is not None:
                cards = (card for play in self.pile for card in play.cards or ())
                self.hands[game.picker] = tuple(sorted((*self.hands[game.picker], *cards)))
                self.advance(game.pick_up())

    def advance(self, game: Game) -> None:
        self.game = game
        for seat, bot in enumerate(self._bots):
            view = self.view(seat)
            for event in game.events:
                bot.observe(self._as_seen_by(seat, event), view)
        if game.phase is Phase.PLAY and not game.pile:
            self.pile = []

    def view(self, seat: int) -> SeatView:
        return SeatView(seat, self.game, self.hands[seat])

    def _take_turn(self, seat: int) -> None:
        view = self.view(seat)
        move = self._bots[seat].move(view)
        game = view.after(move)
        if isinstance(move, Play):
            self.hands[seat] = without(view.hand, move.cards)
            self.pile.append(replace(game.pile[-1], cards=tuple(sorted(move.cards))))
        self.advance(game)

    def _as_seen_by(self, seat: int, event: GameEvent) -> GameEvent:
        if isinstance(event, Played) and event.seat == seat:
            return self.pile[-1]
        if isinstance(event, PickedUp) and event.picker == seat:
            return replace(event, plays=tuple(self.pile))
        return event
