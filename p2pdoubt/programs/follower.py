"""Rebuilds a game from one seat's JSON lines, and shows a bot each step of it.

The lines leave out what follows from the rules: that a play was let go, that a doubt was raised,
and who held the ace of spades. Each is filled in when the next line gives it away.
"""

from collections.abc import Iterable
from dataclasses import replace

from p2pdoubt.bots.bot import Bot
from p2pdoubt.programs.lines import Line
from p2pdoubt.rules.cards import ACE_OF_SPADES, Cards, parse_card, parse_rank, without
from p2pdoubt.rules.events import GameEvent, PickedUp, Played
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import SeatView


def cards_in(line: Line) -> Cards:
    return tuple(sorted(map(parse_card, line["cards"])))


class Follower:
    """Follows one deal from one seat. A line that does not fit the game raises ValueError."""

    def __init__(self, bot: Bot, start: Line, removed: Iterable[int] = ()) -> None:
        game = Game.new(HouseRules.from_dict(start["rules"]), len(start["players"]))
        if removed:
            game = game.remove(removed)
        self.bot = bot
        self.view = SeatView(start["you"], game, ())
        self._dealer: int = start["dealer"]
        # The game after my own play waits here for the `hand` line that shows which cards went.
        self._own_play: Game | None = None

    def follow(self, line: Line) -> None:
        game = self.view.game
        match line["event"]:
            case "hand":
                self._take_hand(cards_in(line))
            case "turn":
                self._settle(self.view.seat)
            # After a `resume`, the latest play is told a second time.
            case "played" if line["play"] > game.plays:
                self._play(line["seat"], line["count"], line["rank"])
            case "skipped":
                self._advance(self._settle(line["seat"]).skip(line["seat"]))
            case "resigned":
                self._advance(self._settle(line["seat"]).resign(line["seat"]))
            case "doubted":
                self._advance(game.call([line["by"]]))
                self._advance(self.view.game.show(cards_in(line)))
            case "picked_up":
                self._pick_up(line.get("plays"))
            case "out" if game.phase is Phase.CALL:
                self._advance(game.call(()))
            case "removed":
                self._advance(game.remove([line["seat"]]))

    def _take_hand(self, hand: Cards) -> None:
        before = self.view
        self.view = replace(self.view, hand=hand)
        if before.game.phase is Phase.DEAL:
            self._advance(before.game.deal(self._dealer))
        elif game := self._own_play:
            self._own_play = None
            self._advance(game, [replace(game.pile[-1], cards=without(before.hand, hand))])

    def _settle(self, mover: int) -> Game:
        """Fills in what the lines left unsaid before this seat's move, and gives the game then."""
        game = self.view.game
        if game.phase is Phase.CALL:
            self._advance(game.call(()))
        elif game.phase is Phase.LEAD:
            # In a short deal, the dealer's left also starts when nobody has the ace.
            certain = not game.rules.hand_size or mover != game.turn
            holders = [mover] if certain else []
            if ACE_OF_SPADES in self.view.hand:
                holders.append(self.view.seat)
            self._advance(game.lead(holders))
        return self.view.game

    def _play(self, seat: int, count: int, rank: str) -> None:
        game = self._settle(seat).play(seat, count, parse_rank(rank))
        if seat == self.view.seat:
            self._own_play = game
        else:
            self._advance(game)

    def _pick_up(self, lines: list[Line] | None) -> None:
        game = self.view.game.pick_up()
        if lines is None:
            self._advance(game)
            return
        plays = tuple(
            Played(
                line["play"], line["seat"], parse_rank(line["rank"]), line["count"], cards_in(line)
            )
            for line in lines
        )
        # The new `hand` comes next, or if the whole pile was shown, may have come already.
        if len(self.view.hand) < game.counts[self.view.seat]:
            taken = (card for play in plays for card in play.cards or ())
            self.view = replace(self.view, hand=tuple(sorted((*self.view.hand, *taken))))
        seen = (
            replace(event, plays=plays) if isinstance(event, PickedUp) else event
            for event in game.events
        )
        self._advance(game, seen)

    def _advance(self, game: Game, seen: Iterable[GameEvent] | None = None) -> None:
        self.view = replace(self.view, game=game)
        if seen is None:
            seen = game.events
        for event in seen:
            self.bot.observe(event, self.view)
