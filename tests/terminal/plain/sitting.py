"""A table in plain mode, in this process, with hand-built views and a clock that a test moves."""

import io
from dataclasses import replace

from p2pdoubt.api.commands import AlwaysOpen
from p2pdoubt.api.events import Update
from p2pdoubt.api.views import GameView, LobbyView, Player, Stage, TableView
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.table import PlainTable
from tests.profile import FakeProfile
from tests.terminal.staged import cards

PLAYERS = tuple(Player(name, seat) for seat, name in enumerate(("Ana", "Ben", "Zoë", "Dev")))
HAND = "AS 2H 4C 4D 7S 7H 7D 9C 10H 10S JD QS KH"


class Sitting(FakeProfile):
    """Also stands in for the services and the table. I am Ana, in seat 0; Ben starts."""

    def __init__(self, *, unattended=False):
        super().__init__(name="Ana", coached=True)
        self.sent = []
        self.now = 100.0
        self.view = TableView()
        self._sink = io.StringIO()
        self._heard = 0
        self.console = Console(io.StringIO(), self._sink)
        self.table = PlainTable(self.console, self, self._open, unattended=unattended)

    def _open(self, listener):
        self.listener = listener
        return self

    def send(self, command):
        if not isinstance(command, AlwaysOpen):  # the custom is not what these tests are about
            self.sent.append(command)

    def heard(self):
        """What has been said since this was last asked."""
        text = self._sink.getvalue()
        new, self._heard = text[self._heard :], len(text)
        return new

    def type(self, line):
        self.heard()
        self.table.take(line, self.now)
        return self.heard()

    def show(self, event=None, **changes):
        self.view = replace(self.view, **changes)
        self.table.take(Update(self.view, event), self.now)

    def gather(self, me=0, number=1, **rules):
        lobby = LobbyView("Ana's table", number, "10.0.0.1:1", PLAYERS, me, 0, HouseRules(**rules))
        self.show(lobby=lobby)
        return self

    def change_lobby(self, event=None, **changes):
        self.show(event, lobby=replace(self.view.lobby, **changes))

    def deal(self, hand=HAND, **rules):
        game = Game.new(HouseRules(**rules), len(PLAYERS)).deal(0)
        view = GameView(
            "Ana's table", 1, PLAYERS, 0, game, cards(hand), "otter-kite", 0, Stage.PLAY
        )
        self.view = replace(self.view, game=view, lobby=None)
        self.step(game)
        return self

    @property
    def game(self):
        return self.view.game.game

    def tell(self, event=None, **changes):
        self.show(event, game=replace(self.view.game, **changes))

    def step(self, game):
        mine = game.phase is Phase.PLAY and game.turn == 0
        for event in game.events:
            self.tell(event, game=game, may_doubt=0 in game.callers, my_turn=mine)

    def settle(self):
        if self.game.phase is Phase.CALL:
            self.step(self.game.call(()))

    def play(self, count=1, rank=None):
        """Lets the latest play go, if there is one, and makes the next."""
        self.settle()
        self.step(self.game.play(self.game.turn, count, rank))

    def until_i_am_next(self, rank=None):
        while self.game.turn != 0:
            self.type("")
            self.play(1, rank)
        self.sent.clear()
        return self

    def until_my_turn(self, rank=None):
        self.until_i_am_next(rank).type("")
        self.settle()
        self.sent.clear()
        return self
