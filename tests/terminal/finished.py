"""Whole games on the rules alone, for tests of the words that tell their story."""

import random
from dataclasses import replace

from p2pdoubt.api.views import (
    Ending,
    GameView,
    Moment,
    Player,
    PlayFact,
    Replay,
    Result,
)
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.events import Cleared, Doubted, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.house import HouseRules
from tests.random_games import RandomPlayer
from tests.terminal.staged import NAMES


class _RecordedGame(BotGame):
    def __init__(self, players, rules):
        super().__init__(players, rules)
        self.moments, self.facts = [], []

    def advance(self, game):
        for event in game.events:
            if isinstance(event, Played):
                event = self.pile[-1]
                self.facts.append(PlayFact(*vars(event).values()))
            elif isinstance(event, Doubted):
                self.facts[-1] = replace(self.facts[-1], doubter=event.by, pile=event.pile)
            elif isinstance(event, Cleared):
                self.facts[-1] = replace(self.facts[-1], cleared=event.count)
            self.moments.append(Moment(event, game, dict(enumerate(self.hands))))
        super().advance(game)


def played_out(names=NAMES[:4], rules=None, seed=1, resign_at=None):
    """Gives a replay with all hands open. Whoever is to move after play `resign_at` resigns."""
    rng = random.Random(seed)
    table = _RecordedGame([RandomPlayer(rng) for _ in names], rules or HouseRules())
    table.deal(0, rng)
    while (game := table.game).phase is not Phase.OVER:
        resigns = game.phase is Phase.PLAY and game.plays == resign_at and not game.resigned
        table.advance(game.resign(game.turn)) if resigns else table.step()
    seats = tuple(range(len(names)))
    result = Result(Ending.FINISHED, game.places, "", game.winners, tuple(table.facts), seats)
    players = tuple(map(Player, names, seats))
    moments = tuple(table.moments)
    return Replay("Ana's table", 1, players, game.rules, "otter-maple-drum-kite", moments, result)


def seen_by(me, replay, opened=()):
    """Gives the game's end at one seat, which knows only its own, shown and opened cards."""
    plays = tuple(
        play
        if play.seat in (me, *opened) or play.doubter is not None
        else replace(play, cards=None)
        for play in replay.result.plays
    )
    result = replace(replay.result, plays=plays, opened=tuple(opened))
    game = replay.moments[-1].game
    return GameView(replay.table, replay.number, replay.players, me, game, result=result)
