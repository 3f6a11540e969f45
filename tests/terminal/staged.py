"""A table of real nodes on a virtual clock, with a front end at one of its seats.

Only the luck is arranged: the first seat deals, and the shuffles put chosen cards in chosen hands.
Every view that the front end is given comes from its own node.
"""

from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from p2pdoubt.api.commands import AlwaysOpen, AnswerVote, Deal, Lift, Say
from p2pdoubt.api.events import Update
from p2pdoubt.api.timing import DEALING_S, shuffling_s
from p2pdoubt.protocol.crypto import entropy, shuffle, transcript
from p2pdoubt.protocol.poker import deal
from p2pdoubt.rules.cards import parse_card
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Pass, Play, Skip
from tests.profile import FakeProfile
from tests.sim.world import GUEST, World

NAMES = ("Ana", "Ben", "Chloe", "Dev", "Eli", "Farid", "Gus", "Hana", "Ines", "Jo")
HAND = "AS 2H 4C 4D 7S 7H 7D 9C 10H 10S JD QS KH"
BENS_CARDS = "AH AD KD"
_MOMENT_S = 0.05  # This is long enough for a move to reach every laptop.


def cards(text):
    return tuple(sorted(map(parse_card, text.split())))


class _NamedWorld(World):
    def __init__(self, host):
        self._host = host
        super().__init__()

    def _credentials(self, number):
        credentials = replace(super()._credentials(number), table=f"{self._host}'s table")
        if self.machines:
            return credentials
        return replace(credentials, name=self._host)


class StagedTable(FakeProfile):
    """It begins in the lobby, and is also the front end's services. The first name hosts.

    The first `laptops` players have a laptop each, and the last of them carries the rest as phones.
    The other players do nothing until a test makes them.
    """

    def __init__(
        self,
        names=NAMES[:4],
        *,
        me=0,
        laptops=2,
        bots=0,
        practice=False,
        private=False,
        coached=True,
        **rules,
    ):
        super().__init__(name=names[me], coached=coached)
        self.sent = []
        self.lifts = []  # These are kept apart from `sent`, since picking a card sends one.
        self.world = _NamedWorld(names[0])
        host = self.world.host(GUEST, HouseRules(**rules), None, bots, private, offline=practice)
        self.players = [host]
        for name in names[1:]:
            if len(self.players) < laptops:
                self.players.append(self.world.join(GUEST, name=name))
            else:
                self.players.append(self.players[laptops - 1].phone(name))
            self.world.until(lambda: self.players[-1].is_seated)
        self.world.wait(_MOMENT_S)
        self.me = self.players[me]
        self._heard = len(self.me.updates) - 1
        self._deck_order = None
        with self.running():
            self.sit_down()
        self.wait(_MOMENT_S)

    # A subclass is the front end.

    def sit_down(self):
        raise NotImplementedError

    def hear(self, update):
        raise NotImplementedError

    def send(self, command):
        if isinstance(command, Lift):
            self.lifts.append(command.count)
        elif not isinstance(command, AlwaysOpen):
            self.sent.append(command)
        self.world.at(self.now, lambda: self.me.alive and self.me.send(command))

    def replay(self, path):
        with self.running():
            return self.me.replay()

    # Time.

    @property
    def now(self):
        return self.world.now

    @contextmanager
    def running(self):
        """The front end reads the virtual clock, and the luck is arranged."""
        draws = SimpleNamespace(**{**vars(entropy), "permutation": self._permutation})
        with (
            patch("p2pdoubt.api.clock.now", lambda: self.now),
            patch.object(shuffle, "draw", draws),
            patch.object(deal, "digest", _digest_that_lets_the_first_seat_deal),
        ):
            yield

    def until(self, condition):
        def is_met():
            while self._heard < len(self.me.updates):
                self._heard += 1
                self.hear(self.me.updates[self._heard - 1])
            return condition()

        with self.running():
            return self.world.until(is_met, patience=400)

    def wait(self, seconds):
        end = self.now + seconds
        self.world.at(end, lambda: None)
        self.until(lambda: self.now >= end)

    # What the table does.

    @property
    def view(self):
        return self.me.game

    @property
    def game(self):
        return self.view.game

    def player(self, name):
        return next(player for player in self.players if player.name == name)

    def order(self, name, *commands):
        """That player gives these commands to their own node."""
        for command in commands:
            with self.running():
                self.player(name).send(command)
            self.wait(_MOMENT_S)

    def says(self, name, text):
        self.order(name, Say(text))

    def arrive(self, name, role=GUEST, like=None):
        self.players.append(self.world.join(role, name=name, like=like))
        self.until(lambda: self.players[-1].updates)
        self.wait(2)

    def lose(self, *names):
        """Those players' laptops die."""
        for name in names:
            self.player(name).crash()
        self.until(lambda: len(self.view.away) >= len(names))

    def go_on_without(self, name):
        gone = self.player(name)
        seats = (gone.game.me,)
        voters = [player for player in self.players if player.laptop is not gone]
        self.until(lambda: all(voter.game.away for voter in voters))
        for voter in voters:
            self.order(voter.name, AnswerVote(seats, True))
        self.until(lambda: all(voter.game.game.removed for voter in voters))
        self.wait(_MOMENT_S)

    def announce(self, event):
        """This is for an event that only another release's laptop can cause."""
        with self.running():
            self.hear(Update(self.me.view, event))

    def start(self, hand=HAND, bens=BENS_CARDS):
        """The first two seats get as many of these cards as they are dealt. Ben starts."""
        lobby = self.me.view.lobby
        seats = len(lobby.players)
        self._deck_order = _order_that_deals([hand, bens], lobby.rules.for_seats(seats), seats)
        self.order(self.players[0].name, Deal())
        self.until(lambda: self.view and self.view.hand)
        return self

    def deal(self, hand=HAND, bens=BENS_CARDS):
        """Starts the game, and waits until a screen has finished showing the shuffle."""
        self.start(hand, bens)
        self.wait(shuffling_s(self.game.seats) + DEALING_S)
        return self

    def settle(self):
        """Whoever has not answered the latest play lets it go, as their clock would."""
        self.wait(_MOMENT_S)
        for player in self.players:
            if player.laptop.alive and player.game and player.game.may_doubt:
                self.order(player.name, Pass(self.game.plays))
        self.wait(_MOMENT_S)

    def play(self, what=1, rank=None):
        """Settles the latest play and makes the next, of these cards or this many high ones."""
        self.settle()
        player = self._on_turn()
        played = cards(what) if isinstance(what, str) else player.game.hand[-what:]
        plays = self.game.plays
        self.order(player.name, Play(played, rank))
        assert self.game.plays > plays
        return self

    def skip(self):
        self.settle()
        self.order(self._on_turn().name, Skip())

    def doubt(self, *names):
        """They all shout at one instant. A screen has yet to turn the cards over."""
        with self.running():
            for name in names:
                self.player(name).send(Doubt(self.game.plays))
        self.wait(_MOMENT_S)
        self.until(lambda: self.game.phase in (Phase.PLAY, Phase.OVER))

    def until_i_am_next(self, rank=None):
        while self.game.turn != self.view.me:
            self.play(1, rank)
        self.sent.clear()
        return self

    def until_my_turn(self, rank=None):
        self.until_i_am_next(rank).settle()
        self.sent.clear()
        return self

    def finish(self):
        """Everyone plays one card a turn until the limit on plays, and the rematch gathers."""
        self.settle()
        while not self.view.result:
            self.play()
            self.settle()
        here = [player for player in self.players if player.laptop.alive]
        self.until(lambda: self.me.view.lobby and len(self.me.view.lobby.players) >= len(here))
        self.sent.clear()
        return self

    def _on_turn(self):
        return next(player for player in self.players if player.game and player.game.my_turn)

    def _permutation(self, _, size):
        """One shuffle makes the whole order, and the others move no card."""
        order = self._deck_order or list(range(size))
        self._deck_order = None
        return order


def _digest_that_lets_the_first_seat_deal(label, *parts):
    seed = transcript.digest(label, *parts)
    if label != "table":
        return seed
    return seed[:4].ljust(len(seed), b"\0")


def _order_that_deals(hands, rules, seats):
    """Gives, for each place in the shuffled deck, the place of its card in the new one."""
    holders = Game.new(rules, seats).holders(0)
    unused = dict(enumerate(rules.deck))
    order = {}
    for seat, hand in enumerate(hands):
        places = [place for place, holder in enumerate(holders) if holder == seat]
        for place, card in zip(places, map(parse_card, hand.split()), strict=False):
            order[place] = next(at for at in unused if unused[at] == card)
            del unused[order[place]]
    rest = iter(unused)
    return [order[place] if place in order else next(rest) for place in range(len(rules.deck))]
