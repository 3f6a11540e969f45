"""Many equations checked as one, so that each distinct point is multiplied once."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping

from p2pdoubt.crypto import group
from p2pdoubt.crypto.group import BadProof, Point, Scalar

Term = tuple[Scalar, Point]
# Valid points, each with an equal sum whose terms merge or cancel with the rest.
Shortcuts = Mapping[Point, list[Term]]


def evaluate(terms: Iterable[Term], shortcuts: Shortcuts | None = None) -> Point:
    scalars: defaultdict[Point, Scalar] = defaultdict(int)
    for scalar, point in terms:
        if shortcuts and point in shortcuts:
            for c, part in shortcuts[point]:
                scalars[part] += scalar * c
        else:
            scalars[point] += scalar
    return group.combine(scalars)


class Batch:
    """Each equation gets a secret random weight: a false one survives with odds of 2^-128."""

    def __init__(self) -> None:
        self._terms: list[Term] = []
        self.shortcuts: dict[Point, list[Term]] = {}

    def require_zero(self, terms: Iterable[Term]) -> None:
        weight = 1 + secrets.randbits(128)
        self._terms.extend((weight * scalar, point) for scalar, point in terms)

    def include(self, other: "Batch") -> None:
        self._terms.extend(other._terms)
        self.shortcuts |= other.shortcuts

    def holds(self) -> bool:
        try:
            return evaluate(self._terms, self.shortcuts) == group.IDENTITY
        except BadProof:
            return False

    def check(self) -> None:
        if not self.holds():
            raise BadProof("the proof does not hold")
