"""One seat's secrets. It makes that seat's messages and reads its cards, and nothing else does."""

from dataclasses import replace

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.group import Scalar
from p2pdoubt.protocol.crypto.shuffle import Shuffler
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.poker.doubt import CallRound
from p2pdoubt.protocol.poker.keys import Keys
from p2pdoubt.protocol.poker.play import PassRound, PlayRound, ResignRound, SkipRound
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.poker.round import Body
from p2pdoubt.rules.events import GameEvent, PickedUp, Played
from p2pdoubt.rules.moves import Play, Resign, SeatView, Turn


class Secrets:
    """One seat's private side of a game. `index` is the seat's number."""

    def __init__(self, index: int, signer: Signer, card_seed: bytes, entropy: Entropy) -> None:
        """All that must be the same after a crash comes from `card_seed`; the rest is fresh."""
        self.index = index
        self.signer = signer
        self._card_seed = card_seed
        self._entropy = entropy
        self._deals: dict[int, Keys] = {}

    def keys(self, state: Referee) -> Keys:
        number = state.deal_number
        if number not in self._deals:
            seeded = draw.derived(self._card_seed, state.game_id, bytes([number, self.index]))
            self._deals[number] = Keys(
                self.index, len(state.game.rules.deck), seeded, self._entropy
            )
        return self._deals[number]

    def secret(self, state: Referee) -> Scalar:
        return self.keys(state).secret

    def shuffler(self, state: Referee) -> Shuffler:
        return self.keys(state).shuffler

    def view(self, state: Referee) -> SeatView:
        return SeatView(self.index, state.game, self.keys(state).hand(state, self.index))

    def sees(self, event: GameEvent, before: Referee, after: Referee) -> GameEvent:
        """The event with what this seat alone knows of it."""
        me = self.keys(after)
        if isinstance(event, Played) and event.seat == self.index:
            return me.played(after, event)
        if isinstance(event, PickedUp) and event.picker == self.index:
            # The pile has joined the end of my hand in the order played.
            taken = iter(me.read(after.hands[self.index][-event.count :]))
            shown = before.game.pile[-1]
            plays = []
            for play in before.game.pile:
                if play.seat in after.remaining or play is shown:
                    cards = sorted(next(taken) for _ in range(play.count))
                    plays.append(replace(play, cards=tuple(cards)))
            return replace(event, plays=tuple(plays))
        return event

    def prepare(self, state: Referee) -> None:
        """Does the slow part of my next message early, while others speak."""
        if state.stage is Stage.SHUFFLE:
            self.keys(state).masks(state.joint_key)

    def answer(self, state: Referee, context: bytes) -> Body:
        """My message for any round that needs no decision: all but a turn and a call."""
        return state.due.make(state, self.keys(state), context).pack()

    def move(self, state: Referee, context: bytes, move: Turn) -> Body:
        """My message for a move that the rules allow."""
        if isinstance(move, Play):
            return PlayRound.of(state, self.keys(state), move).pack()
        if isinstance(move, Resign):
            return ResignRound().pack()
        if PassRound.exists(state):
            return PassRound().pack()
        return SkipRound.make(state, self.keys(state), context).pack()

    def call(self, doubts: bool) -> Body:
        return CallRound(doubts).pack()
