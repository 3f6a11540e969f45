"""Hand-built views, for layouts and moments that a real game reaches only by luck."""

import time
from dataclasses import replace
from unittest.mock import patch

from p2pdoubt.api.commands import AlwaysOpen, Lift
from p2pdoubt.api.events import Said, Update
from p2pdoubt.api.people import Person
from p2pdoubt.api.views import Ending, GameView, LobbyView, Player, Result, Stage, TableView
from p2pdoubt.rules.cards import new_deck, parse_card
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.terminal.screen.pages.table_page import TablePage
from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator
from p2pdoubt.terminal.screen.toolkit.stray_keys import HOLD_S
from tests.profile import FakeProfile

NAMES = ("Ana", "Ben", "Chloe", "Dev", "Eli", "Farid", "Gus", "Hana", "Ines", "Jo")
HUNDRED_CARDS = tuple(sorted(new_deck(2)))[:100]


def cards(text):
    return tuple(sorted(map(parse_card, text.split())))


class Stagehand(FakeProfile):
    """Stands in for the services and the table behind a page. I sit in seat 0; seat 1 starts."""

    def __init__(self, names=NAMES[:4], hand=None, coached=True, **rules):
        super().__init__(name=names[0], coached=coached)
        self.sent = []
        self.now = self._last_event = time.monotonic()
        self.lifts = []  # kept apart, since every pick sends one
        self.table = TableView(person=Person(bytes(16), names[0]))
        self.navigator = Navigator("dark", lambda action: action())
        self.page = TablePage(self.navigator, self, self._open, self.navigator.finish)
        self.navigator.show(self.page)
        self.navigator.after_drawing.pop()()
        hand = hand or cards("AS 2H 4C 4D 7S 7H 7D 9C 10H 10S JD QS KH")
        game = Game.new(HouseRules(**rules), len(names)).deal(0)
        game = replace(game, counts=(len(hand), *game.counts[1:]))
        people = tuple(Player(name, seat) for seat, name in enumerate(names))
        words = "otter-maple-drum-kite"
        self.view = GameView(
            "Ana's table", 1, people, 0, game, hand, words, 0, Stage.PLAY, may_vote=True
        )
        self.step(game)

    def _open(self, listener):
        def hear(update):
            with self._clock():
                listener(update)
            self._last_event = self.now

        self.listener = hear
        return self

    def send(self, command):
        if isinstance(command, Lift):
            self.lifts.append(command.count)
        elif not isinstance(command, AlwaysOpen):
            self.sent.append(command)

    @property
    def game(self):
        return self.view.game

    def tell(self, event=None, **changes):
        self.view = replace(self.view, **changes)
        self.listener(Update(replace(self.table, game=self.view), event))

    def step(self, game, **changes):
        mine = game.phase is Phase.PLAY and game.turn == 0
        for event in game.events:
            self.tell(event, game=game, may_doubt=0 in game.callers, my_turn=mine, **changes)

    def play(self, count):
        """Lets the latest play go, if there is one, and makes the next."""
        if self.game.phase is Phase.CALL:
            self.step(self.game.call(()))
        self.step(self.game.play(self.game.turn, count))

    def reach_my_turn(self):
        while self.game.turn != 0:
            self.play(1)
        self.step(self.game.call(()))

    def says(self, seat, text):
        self.tell(Said(seat, self.view.players[seat].name, text, mine=seat == 0))

    def show_lobby(self, event=None, *, over_results=False, me=0, **details):
        details = {"players": self.view.players, "rules": self.game.rules, **details}
        details.setdefault("hosting", me == 0)
        lobby = LobbyView("Ana's table", 1 + over_results, "10.0.0.1:1", me=me, host=0, **details)
        result = Result(Ending.FINISHED, tuple(range(self.game.seats)), "", (1,))
        game = replace(self.view, result=result, record="a file") if over_results else None
        self.listener(Update(replace(self.table, lobby=lobby, game=game), event))

    def doubt(self, doubters, shown, turning_s=4):
        self.step(self.game.call(doubters))
        self.step(self.game.show(cards(shown)))
        if self.game.phase is Phase.PICKUP:
            self.step(self.game.pick_up())
        self.wait(turning_s)

    def _clock(self):
        return patch("time.monotonic", lambda: self.now)

    def wait(self, seconds):
        self.now += seconds

    def press(self, *keys, gap=HOLD_S + 0.01):
        """With this long after each key. A click is a key with a colon."""
        for key in keys:
            with self._clock():
                page = self.navigator.page
                page.click(key) if ":" in key[1:] else page.press(key)
            self._last_event = self.now
            self.frame(later=gap)

    def frame(self, columns=80, rows=24, later=1, **abilities):
        """At least this long after the latest key or update."""
        self.now = max(self.now, self._last_event + later)
        with self._clock():
            while True:
                frame = Frame(columns, rows, self.now, **abilities)
                self.navigator.page.draw(frame.canvas)
                if not self.navigator.after_drawing:
                    return frame
                self.navigator.after_drawing.pop()()

    def text(self, *size, **options):
        return "\n".join("".join(row) for row in self.frame(*size, **options).glyphs)
