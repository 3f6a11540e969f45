"""Many equations checked as one, so that each distinct point is multiplied once."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.group import BadProof, Point, Scalar

Term = tuple[Scalar, Point]
# Valid points, each with an equal sum whose terms merge or cancel with the rest.
Shortcuts = Mapping[Point, list[Term]]


def evaluate(terms: Iterable[Term], shortcuts: Shortcuts | None = None) -> Point:
    return group.combine(_merged(terms, shortcuts))


def _merged(terms: Iterable[Term], shortcuts: Shortcuts | None) -> dict[Point, Scalar]:
    """Each point once, less those that cancel."""
    scalars: defaultdict[Point, Scalar] = defaultdict(int)
    for scalar, point in terms:
        if shortcuts and point in shortcuts:
            for c, part in shortcuts[point]:
                scalars[part] += scalar * c
        else:
            scalars[point] += scalar
    return {point: left for point, scalar in scalars.items() if (left := scalar % group.ORDER)}


class Batch:
    """Each equation gets a secret random weight: a false one survives with odds of 2^-128."""

    def __init__(self) -> None:
        self._terms: list[Term] = []
        self._unvalidated: set[Point] = set()
        self._shortcuts: dict[Point, list[Term]] = {}

    def require_zero(self, terms: Iterable[Term]) -> None:
        weight = 1 + secrets.randbits(128)
        self._terms += [(weight * scalar, point) for scalar, point in terms]

    def require_points(self, points: Collection[bytes]) -> None:
        """Multiplying a point validates it, so only those that no sum multiplies cost anything."""
        if group.IDENTITY in points:
            raise BadProof("a point is not in the group")
        self._unvalidated.update(points)

    def shortcut(self, shortcuts: Shortcuts) -> None:
        self._shortcuts |= shortcuts

    def include(self, other: "Batch") -> None:
        self._terms.extend(other._terms)
        self._unvalidated |= other._unvalidated
        self._shortcuts |= other._shortcuts

    def holds(self) -> bool:
        scalars = _merged(self._terms, self._shortcuts)
        try:
            group.decode_points(list(self._unvalidated - scalars.keys()))
            return group.combine(scalars) == group.IDENTITY
        except BadProof:
            return False

    def check(self) -> None:
        if not self.holds():
            raise BadProof("the proof does not hold")


def first_to_fail(batches: Mapping[int, Batch]) -> int | None:
    """Checks them all as one sum, and one by one only to find the first that is false."""
    whole = Batch()
    for batch in batches.values():
        whole.include(batch)
    failing = () if whole.holds() else sorted(batches)
    return next((key for key in failing if not batches[key].holds()), None)
