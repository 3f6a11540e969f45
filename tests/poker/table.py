"""A game on the referee and the seats' secrets alone: no ledger, no network and no clock."""

import random

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.messages import MOVE, Message, Place
from p2pdoubt.rules.game import Game
from tests.random_games import RandomPlayer


class BareTable:
    """Every seat's secrets and one referee, stepped a round at a time."""

    def __init__(self, seats, rules, seed=0, resigning=True):
        rng = random.Random(seed)
        self.rng = rng
        self.seats = [
            Secrets(seat, Signer(rng.randbytes(32)), rng.randbytes(32), rng.randbytes)
            for seat in range(seats)
        ]
        self.states = [Referee(rng.randbytes(32), Game.new(rules, seats), resigning)]
        self.bodies = []  # all that was ever said
        self._player = RandomPlayer(rng)

    @property
    def state(self):
        return self.states[-1]

    def place(self, seat):
        return Place(self.state.game_id, len(self.states), bytes(32), seat)

    def view(self):
        """The view of the seat whose turn it is."""
        return self.seats[self.state.game.turn].view(self.state)

    def hand(self, seat):
        return self.seats[seat].view(self.state).hand

    def read(self, seat, body):
        """What the referee makes of that message. A bad one raises Violation."""
        message = Message.sign(self.seats[seat].signer, self.place(seat), (MOVE,), body)
        return self.state.read(message, None)

    def body(self, seat, move=None, doubters=None):
        """An honest message. What is not given is decided at random."""
        state = self.state
        secrets = self.seats[seat]
        context = self.place(seat).context
        if state.stage is Stage.PLAY:
            return secrets.move(state, context, move or self._player.move(secrets.view(state)))
        if state.stage is Stage.CALL and doubters is None:
            return secrets.call(self._player.doubts(secrets.view(state)))
        if state.stage is Stage.CALL:
            return secrets.call(seat in doubters)
        return secrets.answer(state, context)

    def step(self, move=None, doubters=None):
        bodies = {seat: self.body(seat, move, doubters) for seat in self.state.authors}
        said = {seat: self.read(seat, body) for seat, body in bodies.items()}
        self.bodies += bodies.values()
        self.states.append(self.state.advance(said))

    def remove(self, seats):
        self.states.append(self.state.without(seats))

    def until(self, stage, doubters=None):
        while self.state.stage not in (stage, Stage.OVER):
            self.step(doubters=doubters)
        return self

    def turn(self, move, doubters=()):
        """One move, and all that follows from it."""
        self.step(move)
        self.until(Stage.PLAY, doubters)
