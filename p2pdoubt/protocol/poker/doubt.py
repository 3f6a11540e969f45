"""A doubt: call, show, hand over, hide.

The doubted cards are proven to all. The rest of the pile is locked anew, for its picker alone. The
picker then shuffles its hand, so that nobody can follow a card that they once knew.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import claims, elgamal, group
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.elgamal import Deck, Sealed
from p2pdoubt.protocol.crypto.group import Point
from p2pdoubt.protocol.crypto.shuffle import Owner, Shuffle, Shuffler
from p2pdoubt.protocol.poker.keys import Keys
from p2pdoubt.protocol.poker.round import Author, Numbers, Round, expect
from p2pdoubt.protocol.poker.state import PokerState


@dataclass(frozen=True)
class CallRound(Round):
    """Everyone who may doubt says whether they do, so no clock has to say who was first.

    The answer is the player's, so there is no `make`: see `Secrets.call`.
    """

    doubts: bool

    kind = "call"
    stage = Stage.CALL

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        return tuple(sorted(state.game.callers))

    @classmethod
    def check_author(cls, state: PokerState, seat: int) -> None:
        if state.stage is cls.stage:
            state.game.check_doubt(seat)  # the rules say best why this seat has no call
        super().check_author(state, seat)

    def check(self, state: PokerState, author: Author) -> None:
        """Either answer will do."""

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        return state.following(state.game.call([seat for seat in said if said[seat].doubts]))


@dataclass(frozen=True)
class ShowRound(Round):
    """The doubted player names the cards, and proves that its secret opens them to those faces."""

    faces: Numbers
    proof: bytes

    kind = "show"
    stage = Stage.SHOW
    failure = "showed cards that are not the ones they played"

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        return (state.game.pile[-1].seat,)

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        faces = me.read(state.latest_play)
        claim = claims.Shows(me.key, state.latest_play, faces)
        return cls(faces, claim.prove(context, me.secret, me.entropy))

    def check(self, state: PokerState, author: Author) -> None:
        cards = state.latest_play
        expect(len(self.faces) == len(cards) and set(self.faces) <= set(state.game.rules.deck))
        author.must_prove(claims.Shows(state.keys[author.seat], cards, self.faces), self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        (body,) = said.values()
        return replace(state, shown=body.faces).following(state.game.show(body.faces))


@dataclass(frozen=True)
class HandOverRound(Round):
    """Each seat moves its face-down cards in the pile from its own key to the picker's."""

    cards: Deck
    proof: bytes

    kind = "hand-over"
    stage = Stage.HAND_OVER
    failure = "swapped a card while handing over the pile"

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        players = {play.seat for play in state.game.pile[:-1]}
        return tuple(sorted(players - {_picker(state)}))

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        before = cls.face_down(state, me.seat)
        picker_key = state.keys[_picker(state)]
        randomness = draw.scalars(me.entropy, len(before))
        masked = zip(me.read(before), elgamal.masks(randomness, picker_key), strict=True)
        after = tuple(Sealed(a, group.add(b, elgamal.face(card))) for card, (a, b) in masked)
        claim = claims.HandsOver(me.key, picker_key, before, after)
        return cls(after, claim.prove(context, me.secret, randomness, me.entropy))

    def check(self, state: PokerState, author: Author) -> None:
        before = self.face_down(state, author.seat)
        picker_key = state.keys[_picker(state)]
        author.must_send_cards(self.cards, len(before))
        claim = claims.HandsOver(state.keys[author.seat], picker_key, before, self.cards)
        author.must_prove(claim, self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        """The pile joins the picker's hand in the order played."""
        picker = _picker(state)
        handed = {seat: iter(body.cards) for seat, body in said.items()}
        handed[picker] = iter(cls.face_down(state, picker))
        taken = [next(handed[p.seat]) for p in state.game.pile[:-1] for _ in range(p.count)]
        shown = [elgamal.turn_down(card, state.keys[picker]) for card in state.shown]
        hands = {**state.hands, picker: (*state.hands[picker], *taken, *shown)}
        return replace(state, hands=hands).hiding((picker,)).following(state.game.pick_up())

    @staticmethod
    def face_down(state: PokerState, seat: int) -> Deck:
        plays = (play for play in state.game.pile[:-1] if play.seat == seat)
        return tuple(card for play in plays for card in state.pile[play.play])


@dataclass(frozen=True)
class HideRound(Round):
    """A seat shuffles its own hand, with the same proof as for the deck."""

    order: Point
    hand: Deck
    proof: bytes

    kind = "hide"
    stage = Stage.HIDE
    failure = "swapped a card while hiding their hand"

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        return state.hiders

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        before = state.hands[me.seat]
        shuffler = Shuffler.draw(me.entropy, len(before))
        held = me.read(before)
        masks = (elgamal.own_mask(r, me.secret) for r in shuffler.randomness)
        after = shuffler.apply(before, masks)
        owner = Owner(me.secret, [held[old] for old in shuffler.order])
        me.note(after, owner.faces)
        claim = Shuffle(me.key, shuffler.commitment(), before, after)
        return cls(claim.commitment, after, claim.prove(context, shuffler, me.entropy, owner))

    def check(self, state: PokerState, author: Author) -> None:
        key = state.keys[author.seat]
        before = state.hands[author.seat]
        author.must_send_cards(self.hand, len(before))
        author.must_send_points(self.order)
        author.must_prove(Shuffle(key, self.order, before, self.hand), self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        hands = {**state.hands, **{seat: body.hand for seat, body in said.items()}}
        return replace(state, stage=Stage.PLAY, hands=hands, hiders=())


def _picker(state: PokerState) -> int:
    if state.game.picker is None:
        raise ValueError("no pile is being picked up")
    return state.game.picker
