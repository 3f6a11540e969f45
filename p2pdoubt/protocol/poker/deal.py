"""The deal: commit, reveal, shuffle, prove, deal.

The deck is locked under a key of which every seat holds a part. Each seat shuffles it in turn, so
one honest seat is enough to make the order unknown to all. Then, for each card, everyone but its
holder takes their part of the lock off.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import claims, elgamal, group
from p2pdoubt.protocol.crypto.elgamal import Deck, Sealed
from p2pdoubt.protocol.crypto.group import Point
from p2pdoubt.protocol.crypto.shuffle import Shuffle
from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.poker.keys import Keys
from p2pdoubt.protocol.poker.round import Author, Points, Round, expect
from p2pdoubt.protocol.poker.state import PokerState
from p2pdoubt.protocol.wire.messages import Violation
from p2pdoubt.rules.words import check_words


@dataclass(frozen=True)
class CommitRound(Round):
    """Each seat fixes its key, nonce and shuffle before it can see anybody else's."""

    commitment: bytes

    kind = "commit"
    stage = Stage.COMMIT

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        return cls(_commitment(state, me.seat, me.key, me.nonce, me.order))

    def check(self, state: PokerState, author: Author) -> None:
        expect(len(self.commitment) == 32)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        commitments = {seat: body.commitment for seat, body in said.items()}
        return replace(state, stage=Stage.REVEAL, commitments=commitments)


@dataclass(frozen=True)
class RevealRound(Round):
    """The keys add up to the table's key, and the nonces choose the dealer."""

    key: Point
    nonce: bytes
    order: Point  # binds the author to one permutation, and says nothing of it
    proof: bytes

    kind = "reveal"
    stage = Stage.REVEAL
    failure = "revealed a key that they could not prove to be theirs"

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        proof = claims.OwnsKey(me.key).prove(context, me.secret, me.entropy)
        return cls(me.key, me.nonce, me.order, proof)

    def check(self, state: PokerState, author: Author) -> None:
        expect(len(self.nonce) == 32)
        author.must_send_points(self.key, self.order)
        commitment = _commitment(state, author.seat, self.key, self.nonce, self.order)
        if commitment != state.commitments[author.seat]:
            raise Violation(author.seat, "revealed something other than what they committed to")
        author.must_prove(claims.OwnsKey(self.key), self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        seats = state.remaining
        joint_key = group.total(said[seat].key for seat in seats)
        # The seed comes from the nonces, because the last to reveal could steer a head.
        seed = digest("table", state.game_id, *(said[seat].nonce for seat in seats))
        turned = {card: elgamal.turn_down(card, joint_key) for card in set(state.game.rules.deck)}
        return replace(
            state,
            stage=Stage.SHUFFLE,
            keys={seat: said[seat].key for seat in seats},
            orders={seat: said[seat].order for seat in seats},
            joint_key=joint_key,
            words=check_words(seed),
            dealer=seats[int.from_bytes(seed[4:], "big") % len(seats)],
            decks=(tuple(turned[card] for card in state.game.rules.deck),),
        )


@dataclass(frozen=True)
class ShuffleRound(Round):
    """One seat at a time reorders the deck and masks each card, so that none can be followed."""

    deck: Deck

    kind = "shuffle"
    stage = Stage.SHUFFLE
    failure = "put something that is no card into the deck"

    @classmethod
    def authors(cls, state: PokerState) -> tuple[int, ...]:
        return (state.remaining[len(state.decks) - 1],)

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        return cls(me.shuffler.apply(state.decks[-1], me.masks(state.joint_key)))

    def check(self, state: PokerState, author: Author) -> None:
        """The next round validates every deck for free, so only the next shuffler must now."""
        expect(len(self.deck) == len(state.decks[0]))
        yet_to_shuffle = state.remaining[len(state.decks) :]
        i_shuffle_next = bool(yet_to_shuffle) and yet_to_shuffle[0] in author.hurried
        if i_shuffle_next or not author.hurried:
            author.must_send_points(*elgamal.points_of(self.deck))

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        ((seat, body),) = said.items()
        stage = Stage.PROVE if seat == state.remaining[-1] else Stage.SHUFFLE
        return replace(state, stage=stage, decks=(*state.decks, body.deck))


@dataclass(frozen=True)
class ProveRound(Round):
    """Each seat proves that its deck holds the same cards as the one before it.

    This is a round of its own so that the slow work is done by all at once, not in turn.
    """

    proof: bytes

    kind = "prove"
    stage = Stage.PROVE
    failure = "stacked the deck: the shuffle is not the one they committed to"
    checked_together = True

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        return cls(cls.claim(state, me.seat).prove(context, me.shuffler, me.entropy))

    def check(self, state: PokerState, author: Author) -> None:
        claim = self.claim(state, author.seat)
        author.will_multiply(elgamal.points_of(claim.after))
        author.must_prove(claim, self.proof)
        if author.own:
            author.batch.shortcut(claim.shortcuts(author.own))

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        return replace(state, stage=Stage.DEAL)

    @staticmethod
    def claim(state: PokerState, seat: int) -> Shuffle:
        turn = state.remaining.index(seat)
        before, after = state.decks[turn : turn + 2]
        face_up = state.game.rules.deck if turn == 0 else None
        return Shuffle(state.joint_key, state.orders[seat], before, after, face_up)


@dataclass(frozen=True)
class DealRound(Round):
    """Each seat publishes its share of the lock on every card that goes to another seat.

    The holder's own share is never sent. Nor is any share of an undealt card.
    """

    shares: Points
    proof: bytes

    kind = "deal"
    stage = Stage.DEAL
    failure = "sent a wrong share of the deal"
    checked_together = True

    @classmethod
    def make(cls, state: PokerState, me: Keys, context: bytes) -> Self:
        cards = cls.dealt_to_others(state, me.seat)
        shares = elgamal.shares(cards, me.secret)
        claim = claims.Shares(me.key, cards, shares)
        return cls(shares, claim.prove(context, me.secret, me.entropy))

    def check(self, state: PokerState, author: Author) -> None:
        cards = self.dealt_to_others(state, author.seat)
        expect(len(self.shares) == len(cards))
        author.will_multiply(self.shares)
        author.must_prove(claims.Shares(state.keys[author.seat], cards, self.shares), self.proof)

    @classmethod
    def apply(cls, state: PokerState, said: Mapping[int, Self]) -> PokerState:
        unused = {seat: iter(body.shares) for seat, body in said.items()}
        hands: dict[int, Deck] = dict.fromkeys(state.remaining, ())
        for card, holder in _dealt(state):
            others = group.total(next(unused[seat]) for seat in unused if seat != holder)
            hands[holder] += (Sealed(card.a, group.subtract(card.b, others)),)
        return replace(state, hands=hands, decks=()).following(state.game.deal(state.dealer or 0))

    @staticmethod
    def dealt_to_others(state: PokerState, seat: int) -> Deck:
        return tuple(card for card, holder in _dealt(state) if holder != seat)


def _commitment(state: PokerState, seat: int, key: Point, nonce: bytes, order: Point) -> bytes:
    return digest("commit", state.game_id, bytes([state.deal_number, seat]), key, nonce, order)


def _dealt(state: PokerState) -> list[tuple[Sealed, int]]:
    """Each card that is dealt, with its holder. The bottom of the deck may go to nobody."""
    return list(zip(state.decks[-1], state.game.holders(state.dealer or 0), strict=False))
