"""The Bayer-Groth shuffle proof (EUROCRYPT 2012) with one row.

The prover commits to the permutation p, then to the powers x^p(i) of a challenge. A product
argument shows that the pairs (p(i), x^p(i)) are a permutation of the pairs (i, x^i), and a linear
one that those powers turn the new deck into a re-encryption of the old.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Self

from p2pdoubt.protocol.crypto import elgamal, group, linear
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.batch import Batch, Term, evaluate
from p2pdoubt.protocol.crypto.elgamal import Sealed
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.group import BASE, ORDER, Point, Scalar, generator
from p2pdoubt.protocol.crypto.linear import Equation
from p2pdoubt.protocol.crypto.transcript import ProofReader, ProofWriter, Transcript


@dataclass(frozen=True)
class Shuffler:
    """The secrets of one shuffle: new card i is old card order[i], masked with randomness[i]."""

    order: list[int]
    randomness: list[Scalar]
    blinding: Scalar

    @classmethod
    def draw(cls, entropy: Entropy, size: int) -> Self:
        order = draw.permutation(entropy, size)
        return cls(order, draw.scalars(entropy, size), draw.scalar(entropy))

    def commitment(self) -> Point:
        # The values are 1..n, so a sum of running sums needs no multiplication.
        highest_first = sorted(range(len(self.order)), key=lambda i: -self.order[i])
        running = accumulate((generator(i + 1) for i in highest_first), group.add)
        return group.total([*running, group.multiply(self.blinding, generator(0))])

    def apply(self, deck: Sequence[Sealed], masks: Iterable[Sealed]) -> tuple[Sealed, ...]:
        return tuple(deck[old].plus(mask) for old, mask in zip(self.order, masks, strict=True))


@dataclass(frozen=True)
class Owner:
    """What a seat knows when it shuffles its own hand: its secret key, and the new order."""

    secret: Scalar
    faces: Sequence[int]

    def right_sides(self, equations: Sequence[Equation], masks: Sequence[Scalar]) -> list[Point]:
        """Each B is its face plus the secret times its A, so one long sum gives the other."""
        opening, sum_a = linear.right_sides(equations[:2], masks)
        faces = sum(masks[i] * elgamal.face_scalar(face) for i, face in enumerate(self.faces))
        return [opening, sum_a, evaluate([(faces, BASE), (self.secret, sum_a)])]


@dataclass(frozen=True)
class Shuffle:
    """The claim that `after` is `before`, permuted as committed and masked under `key`."""

    key: Point
    commitment: Point
    before: Sequence[Sealed]
    after: Sequence[Sealed]
    # If `before` is the opening deck, these are its faces. Its sums then need only scalars.
    face_up: Sequence[int] | None = None

    def prove(
        self, context: bytes, secret: Shuffler, entropy: Entropy, owner: Owner | None = None
    ) -> bytes:
        writer = ProofWriter(context)
        powers = self._begin(writer)
        b = [powers[old] for old in secret.order]
        s = draw.scalar(entropy)
        c_b = evaluate(_commit(b, s))
        writer.write_points([c_b])
        y, z = writer.challenge("y"), writer.challenge("z")
        a = [(y * (old + 1) + powers[old] - z) % ORDER for old in secret.order]
        _prove_product(writer, a, y * secret.blinding + s, entropy)
        rho = -sum(b_i * r for b_i, r in zip(b, secret.randomness, strict=True))
        # Over the public opening deck, the sums of my new deck are scalar work too.
        shortcuts = None if self.face_up is None else self.shortcuts(secret)
        commit = owner.right_sides if owner else partial(linear.right_sides, shortcuts=shortcuts)
        linear.prove(writer, self._equations(powers, c_b), [*b, s, rho], entropy, commit)
        return writer.proof

    def verify(self, context: bytes, proof: bytes, batch: Batch) -> None:
        """Adds the proof's equations to `batch`. The proof is good only if that then holds."""
        reader = ProofReader(context, proof)
        powers = self._begin(reader)
        (c_b,) = reader.read_points(1)
        y, z = reader.challenge("y"), reader.challenge("z")
        product = 1
        for i, power in enumerate(powers, 1):
            product = product * (y * i + power - z) % ORDER
        c_a = [(y, self.commitment), (1, c_b), *_commit([-z] * len(powers), 0)]
        _verify_product(reader, c_a, len(powers), product, batch)
        linear.verify(reader, self._equations(powers, c_b), batch)

    def shortcuts(self, secret: Shuffler) -> dict[Point, list[Term]]:
        """My new deck in terms of the old, so that checking the next shuffle costs half."""
        found = {}
        for new, old, r in zip(self.after, secret.order, secret.randomness, strict=True):
            if self.face_up is None:
                old_b = [(1, self.before[old].b)]
            else:
                old_b = [(elgamal.face_scalar(self.face_up[old]), BASE), (1, self.key)]
            found[new.a] = [(1, self.before[old].a), (r, BASE)]
            found[new.b] = [*old_b, (r, self.key)]
        return found

    def _begin(self, transcript: Transcript) -> list[Scalar]:
        """Absorbs the statement and gives x^1 .. x^n."""
        if not 2 <= len(self.before) == len(self.after):
            raise group.BadProof("a shuffle needs two decks of the same size, two cards or more")
        transcript.absorb("shuffle", self.key + self.commitment)
        transcript.absorb("before", elgamal.pack(self.before))
        transcript.absorb("after", elgamal.pack(self.after))
        x = transcript.challenge("x")
        return list(accumulate([x] * len(self.before), _times))

    def _equations(self, powers: list[Scalar], c_b: Point) -> list[Equation]:
        n = len(powers)
        # Unknowns 0 to n - 1 are the permuted powers, and these two follow them.
        s = n
        rho = n + 1
        if self.face_up is None:
            old_a = [(x, card.a) for x, card in zip(powers, self.before, strict=True)]
            old_b = [(x, card.b) for x, card in zip(powers, self.before, strict=True)]
        else:
            faces = zip(powers, map(elgamal.face_scalar, self.face_up), strict=True)
            old_a = [(sum(powers), BASE)]
            old_b = [(sum(x * m for x, m in faces), BASE), (sum(powers), self.key)]
        new = list(enumerate(self.after))
        opening = [(i, 1, generator(i + 1)) for i in range(n)]
        return [
            Equation([(1, c_b)], [*opening, (s, 1, generator(0))]),
            Equation(old_a, [*((i, 1, card.a) for i, card in new), (rho, 1, BASE)]),
            Equation(old_b, [*((i, 1, card.b) for i, card in new), (rho, 1, self.key)]),
        ]


def _times(left: Scalar, right: Scalar) -> Scalar:
    return left * right % ORDER


def _commit(values: Iterable[Scalar], blinding: Scalar) -> list[Term]:
    return [(value, generator(i)) for i, value in enumerate([blinding, *values])]


def _prove_product(writer: ProofWriter, a: list[Scalar], r: Scalar, entropy: Entropy) -> None:
    """The single-value product argument (section 5.3), with the paper's names."""
    n = len(a)
    b = list(accumulate(a, _times))
    d = draw.scalars(entropy, n)
    delta = [d[0], *draw.scalars(entropy, n - 2), 0]
    r_d, s_1, s_x = draw.scalars(entropy, 3)
    low = (-delta[i] * d[i + 1] for i in range(n - 1))
    high = (delta[i + 1] - a[i + 1] * delta[i] - b[i] * d[i + 1] for i in range(n - 1))
    writer.write_points(map(evaluate, [_commit(d, r_d), _commit(low, s_1), _commit(high, s_x)]))
    e = writer.challenge("product")
    writer.write_scalars(e * a[i] + d[i] for i in range(n))
    # The first and the last of these follow from the rest, so they are not sent.
    writer.write_scalars(e * b[i] + delta[i] for i in range(1, n - 1))
    writer.write_scalars([e * r + r_d, e * s_x + s_1])


def _verify_product(
    reader: ProofReader, c_a: list[Term], n: int, product: Scalar, batch: Batch
) -> None:
    c_d, c_low, c_high = reader.read_points(3)
    e = reader.challenge("product")
    a = reader.read_scalars(n)
    b = [a[0], *reader.read_scalars(n - 2), e * product]
    r, s = reader.read_scalars(2)
    batch.require_zero([*_commit(a, r), (-1, c_d), *((-e * c, point) for c, point in c_a)])
    steps = (e * b[i + 1] - b[i] * a[i + 1] for i in range(n - 1))
    batch.require_zero([*_commit(steps, s), (-1, c_low), (-e, c_high)])
