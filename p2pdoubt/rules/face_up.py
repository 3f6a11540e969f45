"""One game on the rules alone: this holds every card, so nothing needs proving."""

from collections.abc import Sequence
from dataclasses import replace

from p2pdoubt.rules.cards import ACE_OF_SPADES, Cards, without
from p2pdoubt.rules.events import GameEvent, PickedUp, Played
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play, SeatView, Turn


class FaceUpGame:
    """A game with every hand in plain view.

    A subclass makes the decisions, and hears of each step through `advance`.
    """

    def __init__(self, rules: HouseRules, hands: Sequence[Cards]) -> None:
        self.game = Game.new(rules, len(hands))
        self.hands = list(hands)
        self.pile: list[Played] = []

    def view(self, seat: int) -> SeatView:
        return SeatView(seat, self.game, self.hands[seat])

    def take_turn(self, seat: int, move: Turn) -> None:
        """Makes that seat's move, or raises IllegalMove."""
        game = self.view(seat).after(move)
        if isinstance(move, Play):
            self.hands[seat] = without(self.hands[seat], move.cards)
            self.pile.append(replace(game.pile[-1], cards=tuple(sorted(move.cards))))
        self.advance(game)

    def settle(self) -> None:
        """Does the step that takes no decision."""
        game = self.game
        if game.phase is Phase.LEAD:
            holders = [seat for seat in game.active if ACE_OF_SPADES in self.hands[seat]]
            self.advance(game.lead(holders))
        elif game.phase is Phase.SHOW:
            self.advance(game.show(self.pile[-1].cards or ()))
        elif game.phase is Phase.PICKUP and game.picker is not None:
            cards = (card for play in self.pile for card in play.cards or ())
            self.hands[game.picker] = tuple(sorted((*self.hands[game.picker], *cards)))
            self.advance(game.pick_up())

    def advance(self, game: Game) -> None:
        self.game = game
        self.tell(game.events)
        if game.phase is Phase.PLAY and not game.pile:
            self.pile = []

    def tell(self, events: Sequence[GameEvent]) -> None:
        """Passes on what has just happened. It does nothing unless a subclass overrides it."""

    def as_seen_by(self, seat: int, event: GameEvent) -> GameEvent:
        """The event with just what that seat would learn at a real table."""
        if isinstance(event, Played) and event.seat == seat:
            return self.pile[-1]
        if isinstance(event, PickedUp) and event.picker == seat:
            return replace(event, plays=tuple(self.pile))
        return event
