"""The verifier's side of the six proofs. A card is the 64 bytes A ‖ B, and a face is 0 to 53."""

import hashlib
import itertools
import math
from functools import cache

from .notation import (
    F,
    G,
    Q,
    com,
    generator,
    is_point,
    is_scalar,
    little,
    require,
    scalar,
    split,
    total,
    turned_down,
    u,
)

SHARES_RUNS = [(2, 1)]


class Unproven(Exception):
    """The argument is `length`, `point`, `scalar` or `equation`."""


def encoding_fault(proof, runs, received=b""):
    """Why the proof does not decode, or None. A run is so many points, then so many scalars."""
    is_a_point = [at < points for points, scalars in runs for at in range(points + scalars)]
    if len(proof) != 32 * len(is_a_point):
        return "length"
    items = list(zip(split(proof, 32), is_a_point, strict=True))
    if not all(map(is_point, split(received, 32) + [item for item, point in items if point])):
        return "point"
    return None if all(is_scalar(item) for item, point in items if not point) else "scalar"


def shuffle_runs(n):
    return (4, 2 * n), (3, n + 2)


class Transcript:
    """The SHA-512 state, and the part of the proof that is still unread."""

    def __init__(self, context, proof, received=b""):
        self.state, self.unread, self.received = hashlib.sha512(), proof, received
        self.absorb(b"p2pdoubt/1/proof", context)

    def expect(self, *runs):
        """Checks every encoding before any arithmetic."""
        reason = encoding_fault(self.unread, runs, self.received)
        require(not reason, Unproven(reason))

    def absorb(self, label, data):
        self.state.update(F(label, data))

    def challenge(self, label):
        self.absorb(b"challenge", label)
        return 1 + little(self.state.digest()) % (Q - 1)

    def fold(self, data, count):
        self.absorb(b"fold", data)
        return [self.challenge(b"k") for _ in range(count)]

    def read(self, label, count):
        data, self.unread = self.unread[: 32 * count], self.unread[32 * count :]
        self.absorb(label, data)
        return split(data, 32)

    def points(self, count):
        return self.read(b"points", count)

    def scalars(self, count):
        return [little(item) for item in self.read(b"scalars", count)]


def context(game, round_number, head, author):
    return F(game, u(64, round_number), head, u(8, author))


@cache  # Records that share their first rounds are then cheap to judge.
def fault(claim, context, proof, *statement, received=b""):
    """Why the proof fails, or None. `received` is the statement's points that need validating."""
    try:
        claim(Transcript(context, proof, received), *statement)
    except Unproven as unproven:
        return unproven.args[0]
    return None


def equal(left, right):
    require(total(left) == total(right), Unproven("equation"))


def linear(transcript, unknowns, *equations):
    """An equation is its left terms (c, P) and its right terms (j, c, P)."""
    for left, right in equations:
        transcript.absorb(b"known", b"".join(scalar(c) + P for c, P in left))
        transcript.absorb(b"unknown", b"".join(u(32, j) + scalar(c) + P for j, c, P in right))
    commitments = transcript.points(len(equations))
    e = transcript.challenge(b"linear")
    z = transcript.scalars(unknowns)
    for (left, right), T in zip(equations, commitments, strict=True):
        equal([(z[j] * c, P) for j, c, P in right], [(1, T), *((e * c, P) for c, P in left)])


def K(X):
    return [(1, X)], [(0, 1, G)]


def halves(cards):
    """Every A, and every B."""
    points = split(cards, 32)
    return points[0::2], points[1::2]


def key(transcript, X):
    transcript.expect((1, 1))
    linear(transcript, 1, K(X))


def shares(transcript, X, cards, given):
    transcript.expect(*SHARES_RUNS)
    A, _ = halves(cards)
    k = transcript.fold(X + cards + given, len(A))
    left = list(zip(k, split(given, 32), strict=True))
    linear(transcript, 1, K(X), (left, [(0, k[i], A[i]) for i in range(len(A))]))


def show(transcript, X, cards, faces):
    transcript.expect((1 + len(faces), 1))
    rows = zip(*halves(cards), faces, strict=True)
    linear(transcript, 1, K(X), *(([(1, B), (-c - 1, G)], [(0, 1, A)]) for A, B, c in rows))


def hand_over(transcript, X, Y, old, new):
    transcript.expect((3, 2))
    (A, B), (new_A, new_B) = halves(old), halves(new)
    k, each = transcript.fold(X + Y + old + new, len(A)), range(len(A))
    moved = [term for i in each for term in ((k[i], new_B[i]), (-k[i], B[i]))]
    linear(
        transcript,
        2,
        K(X),
        ([(k[i], new_A[i]) for i in each], [(1, 1, G)]),
        (moved, [(1, 1, Y), *((0, -k[i], A[i]) for i in each)]),
    )


def lack(transcript, X, cards, faces):
    equations = []
    for (A, B), c in itertools.product(zip(*halves(cards), strict=True), sorted(faces)):
        a, b = len(equations), len(equations) + 1
        equations.append(([(1, G)], [(a, 1, A), (b, -1, B), (b, c + 1, G)]))
        equations.append(([], [(a, 1, G), (b, -1, X)]))
    transcript.expect((len(equations), len(equations)))
    linear(transcript, len(equations), *equations)


def opening_shuffle(transcript, X, P, faces, new):
    shuffle(transcript, X, P, b"".join(turned_down(face, X) for face in faces), new, faces)


def shuffle(transcript, X, P, old, new, opening_faces=()):
    n = len(old) // 64
    transcript.expect(*shuffle_runs(n))
    transcript.absorb(b"shuffle", X + P)
    transcript.absorb(b"before", old)
    transcript.absorb(b"after", new)
    x = transcript.challenge(b"x")
    powers = [pow(x, i, Q) for i in range(1, n + 1)]
    (C,) = transcript.points(1)
    product(transcript, P, C, powers)

    lefts = [list(zip(powers, half, strict=True)) for half in halves(old)]
    if opening_faces:
        faces = sum(power * (c + 1) for power, c in zip(powers, opening_faces, strict=True))
        lefts = [(sum(powers), G)], [(faces, G), (sum(powers), X)]
    new_A, new_B = halves(new)
    linear(
        transcript,
        n + 2,
        ([(1, C)], [*((i, 1, generator(i + 1)) for i in range(n)), (n, 1, generator(0))]),
        (lefts[0], [*((i, 1, new_A[i]) for i in range(n)), (n + 1, 1, G)]),
        (lefts[1], [*((i, 1, new_B[i]) for i in range(n)), (n + 1, 1, X)]),
    )


def product(transcript, P, C, powers):
    """Steps 2 to 5 of the shuffle: P and C commit to one permutation."""
    n = len(powers)
    y, z = transcript.challenge(b"y"), transcript.challenge(b"z")
    c_d, c_small_delta, c_big_delta = transcript.points(3)
    e = transcript.challenge(b"product")
    a, middle, (r, s) = (transcript.scalars(count) for count in (n, n - 2, 2))
    last = e * math.prod(y * i + power - z for i, power in enumerate(powers, 1))
    b = [a[0], *middle, last]
    # The commitment to -z is moved to the left side, which saves n multiplications.
    equal(com([a_i + e * z for a_i in a], r), [(e * y, P), (e, C), (1, c_d)])
    steps = [e * b[i + 1] - b[i] * a[i + 1] for i in range(n - 1)]
    equal(com(steps, s), [(e, c_big_delta), (1, c_small_delta)])
