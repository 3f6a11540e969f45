"""Many equations checked as one, so that each distinct point is multiplied once."""

import secrets
from collections import defaultdict
from collections.abc import Iterable

from p2pdoubt.crypto import group
from p2pdoubt.crypto.group import BadProof, Point, Scalar

Term = tuple[Scalar, Point]


def evaluate(terms: Iterable[Term]) -> Point:
    scalars: defaultdict[Point, Scalar] = defaultdict(int)
    for scalar, point in terms:
        scalars[point] += scalar
    return group.combine(scalars)


class Batch:
    """Each equation gets a secret random weight: a false one survives with odds of 2^-128."""

    def __init__(self) -> None:
        self._terms: list[Term] = []
        # Valid points, each as an equal sum whose terms the batch has anyway or which cancel.
        self.shortcuts: dict[Point, list[Term]] = {}

    def require_zero(self, terms: Iterable[Term]) -> None:
        weight = 1 + secrets.randbits(128)
        self._terms.extend((weight * scalar, point) for scalar, point in terms)

    def include(self, other: "Batch") -> None:
        self._terms.extend(other._terms)
        self.shortcuts |= other.shortcuts

    def holds(self) -> bool:
        terms = [term for term in self._terms if term[1] not in self.shortcuts]
        for scalar, point in self._terms if self.shortcuts else ():
            terms += ((scalar * c, part) for c, part in self.shortcuts.get(point, ()))
        try:
            return evaluate(terms) == group.IDENTITY
        except BadProof:
            return False

    def check(self) -> None:
        if not self.holds():
            raise BadProof("the proof does not hold")
