"""Who starts, and the four things that a seat may do on its turn: play, skip, pass or resign.

A play needs no proof. It points at face-down cards that everyone already holds a copy of, so they
cannot be swapped afterwards, and the claim about them is allowed to be a lie.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import claims
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.poker.keys import Keys
from p2pdoubt.protocol.poker.round import Author, Numbers, Round
from p2pdoubt.protocol.poker.state import PokerState
from p2pdoubt.rules.cards import ACE_OF_SPADES, Card, IllegalMove, Rank, cards_of
from p2pdoubt.rules.moves import Play


@dataclass(frozen=True)
class LeadRound(Round):
    """Where the ace of spades starts, each seat shows it or proves that it has none."""

    position: int | None
    proof: bytes

    kind = "lead"
    stage = Stage.LEAD
    failure = "lied about the ace of spades"

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        hand = state.hands[me.seat]
        aces = [at for at, card in enumerate(me.read(hand)) if card == ACE_OF_SPADES]
        if not aces:
            return cls(None, _prove_lack(state, me, context, [ACE_OF_SPADES]))
        # With both aces, naming always the first would say that none lies before it.
        # The coin is tossed once a deal, or a restarted round would show the other.
        at = aces[me.coin % len(aces)]
        claim = claims.Shows(me.key, [hand[at]], [ACE_OF_SPADES])
        return cls(at, claim.prove(context, me.secret, me.entropy))

    def check(self, state: PokerState, author: Author) -> None:
        key = state.keys[author.seat]
        hand = state.hands[author.seat]
        if self.position is None:
            author.must_prove(claims.Lacks(key, hand, [ACE_OF_SPADES]), self.proof)
        else:
            author.must_hold(hand, (self.position,))
            author.must_prove(claims.Shows(key, [hand[self.position]], [ACE_OF_SPADES]), self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        holders = tuple(seat for seat in state.remaining if said[seat].position is not None)
        return state.hiding(holders).following(state.game.lead(holders))


class _TurnRound(Round):
    """A round whose only author is the seat whose turn it is."""

    stage = Stage.PLAY

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        return (state.game.turn,)


@dataclass(frozen=True)
class PlayRound(_TurnRound):
    """Cards go from the hand to the pile as they are, still under their player's key."""

    positions: Numbers
    rank: Rank

    kind = "play"

    @classmethod
    def of(cls, state: PokerState, me: Keys, play: Play) -> Self:
        held = me.read(state.hands[me.seat])
        # Of two identical cards one is taken at random, or its position would tell.
        unused = draw.permutation(me.entropy, len(held))
        positions = []
        for card in play.cards:
            position = next(at for at in unused if held[at] == card)
            positions.append(position)
            unused.remove(position)
        claim = state.game.play(me.seat, len(positions), play.rank).pile[-1]
        return cls(tuple(sorted(positions)), claim.rank)

    def check(self, state: PokerState, author: Author) -> None:
        author.must_hold(state.hands[author.seat], self.positions)
        state.game.play(author.seat, len(self.positions), self.rank)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        ((seat, body),) = said.items()
        game = state.game.play(seat, len(body.positions), body.rank)
        hand = state.hands[seat]
        kept = tuple(card for at, card in enumerate(hand) if at not in body.positions)
        pile = {**state.pile, game.plays: tuple(hand[at] for at in body.positions)}
        return replace(state, hands={**state.hands, seat: kept}, pile=pile).following(game)


@dataclass(frozen=True)
class SkipRound(_TurnRound):
    """The seat proves that it holds no card of the rank, and tells nothing else of its hand."""

    proof: bytes

    kind = "skip"
    failure = "skipped without proving that they hold no card of the rank"

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        return cls(_prove_lack(state, me, context, cards_of(state.game.ranks[0])))

    def check(self, state: PokerState, author: Author) -> None:
        if PassRound.exists(state):
            raise IllegalMove("This table does not allow skipping.")
        state.game.skip(author.seat)
        key = state.keys[author.seat]
        hand = state.hands[author.seat]
        author.must_prove(claims.Lacks(key, hand, cards_of(state.game.ranks[0])), self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        return state.following(state.game.skip(state.game.turn))


@dataclass(frozen=True)
class PassRound(_TurnRound):
    """Where the rank stays the same, a seat may play nothing whatever it holds."""

    kind = "pass"

    @classmethod
    def exists(cls, state: PokerState) -> bool:
        return state.game.rules.ranks == "same"

    def check(self, state: PokerState, author: Author) -> None:
        state.game.skip(author.seat)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        return state.following(state.game.skip(state.game.turn))


@dataclass(frozen=True)
class ResignRound(_TurnRound):
    """The seat stays at the table, so it still hands over its cards in the pile."""

    kind = "resign"

    @classmethod
    def exists(cls, state: PokerState) -> bool:
        return state.resigning

    def check(self, state: PokerState, author: Author) -> None:
        state.game.resign(author.seat)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        return state.following(state.game.resign(state.game.turn))


def _prove_lack(state: PokerState, me: Keys, context: bytes, faces: Sequence[Card]) -> bytes:
    hand = state.hands[me.seat]
    return claims.Lacks(me.key, hand, faces).prove(context, me.secret, me.read(hand), me.entropy)
