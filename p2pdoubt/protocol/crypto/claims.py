"""What a seat may claim about face-down cards, each as equations for the linear proof.

In every claim but `Lacks`, unknown 0 is the seat's secret key.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from p2pdoubt.protocol.crypto import elgamal, group, linear
from p2pdoubt.protocol.crypto.batch import Batch
from p2pdoubt.protocol.crypto.elgamal import Sealed, face_scalar
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.group import BASE, ORDER, Point, Scalar
from p2pdoubt.protocol.crypto.linear import Equation
from p2pdoubt.protocol.crypto.transcript import ProofReader, ProofWriter, Transcript


@dataclass(frozen=True)
class Claim(ABC):
    """A statement by the owner of `key`, who can prove it without giving the secret away."""

    key: Point

    def verify(self, context: bytes, proof: bytes, batch: Batch) -> None:
        """Adds the proof's equations to `batch`. The proof is good only if that then holds."""
        reader = ProofReader(context, proof)
        linear.verify(reader, self._equations(reader), batch)

    def _prove(self, context: bytes, witness: Sequence[Scalar], entropy: Entropy) -> bytes:
        writer = ProofWriter(context)
        linear.prove(writer, self._equations(writer), witness, entropy)
        return writer.proof

    @abstractmethod
    def _equations(self, transcript: Transcript) -> list[Equation]: ...

    def _owns_key(self) -> Equation:
        return Equation([(1, self.key)], [(0, 1, BASE)])


@dataclass(frozen=True)
class OwnsKey(Claim):
    """The seat knows the secret behind its key."""

    def prove(self, context: bytes, secret: Scalar, entropy: Entropy) -> bytes:
        return self._prove(context, [secret], entropy)

    def _equations(self, transcript: Transcript) -> list[Equation]:
        return [self._owns_key()]


@dataclass(frozen=True)
class Shares(OwnsKey):
    """Each share is the secret key times the A of its card."""

    cards: Sequence[Sealed]
    shares: Sequence[Point]

    def _equations(self, transcript: Transcript) -> list[Equation]:
        statement = self.key + elgamal.pack(self.cards) + b"".join(self.shares)
        weights = _weights(transcript, statement, len(self.cards))
        known = list(zip(weights, self.shares, strict=True))
        unknown = [(0, k, card.a) for k, card in zip(weights, self.cards, strict=True)]
        return [self._owns_key(), Equation(known, unknown)]


@dataclass(frozen=True)
class Shows(OwnsKey):
    """The seat's secret opens each of `cards` to the matching one of `faces`."""

    cards: Sequence[Sealed]
    faces: Sequence[int]

    def _equations(self, transcript: Transcript) -> list[Equation]:
        shown = (
            Equation([(1, card.b), (-face_scalar(face), BASE)], [(0, 1, card.a)])
            for card, face in zip(self.cards, self.faces, strict=True)
        )
        return [self._owns_key(), *shown]


@dataclass(frozen=True)
class HandsOver(Claim):
    """Each card of `after` is that of `before`, now under the picker's key.

    Per card, A' = rG and B' - B = rY - xA. Hashed weights fold all the cards into those two
    equations, which halves what a big pile costs its picker.
    """

    picker_key: Point
    before: Sequence[Sealed]
    after: Sequence[Sealed]

    def prove(
        self, context: bytes, secret: Scalar, randomness: Sequence[Scalar], entropy: Entropy
    ) -> bytes:
        weights = self._weights(Transcript(context))
        folded = sum(k * r for k, r in zip(weights, randomness, strict=True))
        return self._prove(context, [secret, folded], entropy)

    def verify(self, context: bytes, proof: bytes, batch: Batch) -> None:
        super().verify(context, proof, batch)
        # B' and B have opposite weights, so their difference is multiplied in place of both.
        for old, new in zip(self.before, self.after, strict=True):
            batch.shortcut({new.b: [(1, group.subtract(new.b, old.b)), (1, old.b)]})

    def _weights(self, transcript: Transcript) -> list[Scalar]:
        cards = elgamal.pack(self.before) + elgamal.pack(self.after)
        return _weights(transcript, self.key + self.picker_key + cards, len(self.before))

    def _equations(self, transcript: Transcript) -> list[Equation]:
        rows = list(zip(self._weights(transcript), self.before, self.after, strict=True))
        moved = [term for k, old, new in rows for term in ((k, new.b), (-k, old.b))]
        unmasked = [(0, -k, old.a) for k, old, _ in rows]
        return [
            self._owns_key(),
            Equation([(k, new.a) for k, _, new in rows], [(1, 1, BASE)]),
            Equation(moved, [(1, 1, self.picker_key), *unmasked]),
        ]


@dataclass(frozen=True)
class Lacks(Claim):
    """No card of `hand` is any of `faces`.

    For each pair, G = aA - b(B - M) and 0 = aG - bX. The second forces a = bx, and the first then
    says G = b(M - the card), which no b satisfies if the card is M.
    """

    hand: Sequence[Sealed]
    faces: Sequence[int]

    def prove(self, context: bytes, secret: Scalar, held: Sequence[int], entropy: Entropy) -> bytes:
        witness = []
        for card in held:
            for face in self.faces:
                # No inverse exists for a card that is held; any value then gives a failing proof.
                difference = 1 if face == card else face - card
                b = pow(difference, -1, ORDER)
                witness += [b * secret, b]
        return self._prove(context, witness, entropy)

    def _equations(self, transcript: Transcript) -> list[Equation]:
        equations: list[Equation] = []
        for card in self.hand:
            for face in self.faces:
                a, b = len(equations), len(equations) + 1
                differs = [(a, 1, card.a), (b, -1, card.b), (b, face_scalar(face), BASE)]
                equations.append(Equation([(1, BASE)], differs))
                equations.append(Equation([], [(a, 1, BASE), (b, -1, self.key)]))
        return equations


def _weights(transcript: Transcript, statement: bytes, count: int) -> list[Scalar]:
    """Unpredictable weights, which fold one equation for each card into a single one."""
    transcript.absorb("fold", statement)
    return [transcript.challenge("k") for _ in range(count)]
