"""Whether one message of a round is valid at its head, and if not, what its author did."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from p2pdoubt.api.views import Stage
from p2pdoubt.crypto import claims, elgamal, group
from p2pdoubt.crypto.batch import Batch
from p2pdoubt.crypto.elgamal import Sealed
from p2pdoubt.crypto.group import BadProof, Point
from p2pdoubt.crypto.shuffle import Shuffle, Shuffler
from p2pdoubt.crypto.transcript import split
from p2pdoubt.rules.cards import ACE_OF_SPADES, DECK_SIZE, Cards, IllegalMove, cards_of
from p2pdoubt.rules.game import Game
from p2pdoubt.wire import codec
from p2pdoubt.wire.codec import Malformed
from p2pdoubt.wire.messages import Message, Violation

if TYPE_CHECKING:
    from p2pdoubt.poker.referee import Referee

# What a failing proof shows its author to have done, by the kind of message.
REASONS = {
    "reveal": "revealed a key that they could not prove to be theirs",
    "shuffle": "put something that is no card into the deck",
    "prove": "stacked the deck: the shuffle is not the one they committed to",
    "deal": "sent a wrong share of the deal",
    "lead": "lied about the ace of spades",
    "skip": "skipped without proving that they hold no card of the rank",
    "show": "showed cards that are not the ones they played",
    "hand-over": "swapped a card while handing over the pile",
    "hide": "swapped a card while hiding their hand",
}


def read(state: "Referee", message: Message, own: Shuffler | None) -> Any:
    """`own` is the author's secret shuffle, if this laptop made the message a moment ago."""
    author = message.author
    try:
        kind, *values = codec.items(message.body) or [None]
        if codec.text(kind) not in _READERS:
            raise Malformed("an unknown kind")
        if kind == "call" and state.stage is Stage.CALL:
            state.game.check_doubt(author)
        stage = Stage.PLAY if kind == "skip" else Stage(kind)
        if stage is not state.stage or author not in state.authors:
            raise Violation(author, "moved out of turn")
        count, reader = _READERS[kind]
        return reader(
            _Check(state, author, message.place.context, own), *codec.fields(values, count)
        )
    except Malformed:
        raise Violation(author, "sent a malformed message") from None
    except IllegalMove as error:
        rule = str(error).rstrip(".")
        raise Violation(author, f"broke the rules: {rule[0].lower()}{rule[1:]}") from None
    except BadProof:
        raise Violation(author, REASONS[kind]) from None


def check_together(batches: Mapping[int, Batch], reason: str) -> None:
    """Checks a whole round's proofs as one sum, and one by one only to name the cheat."""
    whole = Batch()
    for batch in batches.values():
        whole.include(batch)
    if whole.holds():
        return
    for seat in sorted(batches):
        if not batches[seat].holds():
            raise Violation(seat, reason)


@dataclass(frozen=True)
class _Check:
    state: "Referee"
    seat: int
    context: bytes
    own: Shuffler | None  # my own fresh points and proofs need no second look

    @property
    def key(self) -> Point:
        return self.state.keys[self.seat]

    @property
    def hand(self) -> tuple[Sealed, ...]:
        return self.state.hands[self.seat]

    def commit(self, commitment: object) -> bytes:
        return codec.blob(commitment, 32)

    def reveal(
        self, key: object, nonce: object, order: object, proof: object
    ) -> tuple[Point, bytes, Point]:
        values = self._points(key, 1)[0], codec.blob(nonce, 32), self._points(order, 1)[0]
        if self.state.commitment(self.seat, *values) != self.state.commitments[self.seat]:
            raise Violation(self.seat, "revealed something other than what they committed to")
        self._equations(claims.OwnsKey(values[0]), proof).check()
        return values

    def shuffle(self, deck: object) -> tuple[Sealed, ...]:
        return self._cards(deck, len(self.state.decks[0]))

    def prove(self, proof: object) -> Batch:
        claim = self.state.shuffle_by(self.seat)
        batch = self._equations(claim, proof)
        batch.shortcuts = claim.shortcuts(self.own) if self.own else {}
        return batch

    def deal(self, shares: object, proof: object) -> tuple[list[Point], Batch]:
        cards = self.state.dealt_to_others(self.seat)
        # Each share is multiplied, and so validated, before the referee uses any.
        data = codec.blob(shares, len(cards) * group.SIZE)
        points = [group.decode_multiplicand(share) for share in split(data)]
        return points, self._equations(claims.Shares(self.key, cards, points), proof)

    def lead(self, position: object, proof: object) -> bool:
        if position is None:
            self._equations(claims.Lacks(self.key, self.hand, [ACE_OF_SPADES]), proof).check()
            return False
        card = self.hand[self._positions([position])[0]]
        self._equations(claims.Shows(self.key, [card], [ACE_OF_SPADES]), proof).check()
        return True

    def play(self, positions: object, rank: object) -> tuple[Game, tuple[int, ...]]:
        held = self._positions(positions)
        return self.state.game.play(self.seat, len(held), codec.number(rank)), held

    def skip(self, proof: object) -> tuple[Game, tuple[int, ...]]:
        game = self.state.game.skip(self.seat)
        faces = cards_of(self.state.game.rank or 0)
        self._equations(claims.Lacks(self.key, self.hand, faces), proof).check()
        return game, ()

    def call(self, doubts: object) -> bool:
        return codec.flag(doubts)

    def show(self, faces: object, proof: object) -> Cards:
        cards = self.state.pile[self.state.game.plays]
        shown = tuple(codec.number(face, DECK_SIZE) for face in codec.fields(faces, len(cards)))
        self._equations(claims.Shows(self.key, cards, shown), proof).check()
        return shown

    def hand_over(self, cards: object, proof: object) -> tuple[Sealed, ...]:
        before = self.state.to_hand_over(self.seat)
        after = self._cards(cards, len(before))
        picker_key = self.state.keys[self.state.picker]
        self._equations(claims.HandsOver(self.key, picker_key, before, after), proof).check()
        return after

    def hide(self, order: object, cards: object, proof: object) -> tuple[Sealed, ...]:
        after = self._cards(cards, len(self.hand))
        claim = Shuffle(self.key, self._points(order, 1)[0], self.hand, after)
        self._equations(claim, proof).check()
        return after

    def _equations(self, claim: claims.Claim | Shuffle, proof: object) -> Batch:
        batch = Batch()
        if not self.own:
            claim.verify(self.context, codec.blob(proof), batch)
        return batch

    def _points(self, value: object, count: int) -> list[Point]:
        points = split(codec.blob(value, count * group.SIZE))
        return points if self.own else [group.decode_point(point) for point in points]

    def _cards(self, value: object, count: int) -> tuple[Sealed, ...]:
        return elgamal.pair_up(self._points(value, 2 * count))

    def _positions(self, value: object) -> tuple[int, ...]:
        positions = tuple(map(codec.number, codec.items(value)))
        if len(set(positions)) < len(positions) or any(at >= len(self.hand) for at in positions):
            raise Violation(self.seat, "played a card that they do not hold")
        if positions != tuple(sorted(positions)):
            raise Malformed("positions out of order")
        return positions


# For each kind of message: how many values follow the kind, and what reads them.
_READERS: dict[str, tuple[int, Callable[..., Any]]] = {
    "commit": (1, _Check.commit),
    "reveal": (4, _Check.reveal),
    "shuffle": (1, _Check.shuffle),
    "prove": (1, _Check.prove),
    "deal": (2, _Check.deal),
    "lead": (2, _Check.lead),
    "play": (2, _Check.play),
    "skip": (1, _Check.skip),
    "call": (1, _Check.call),
    "show": (2, _Check.show),
    "hand-over": (2, _Check.hand_over),
    "hide": (3, _Check.hide),
}
