"""Many equations checked as one, so that each distinct point is multiplied once."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.group import BadProof, Point, Scalar

Term = tuple[Scalar, Point]
# A shortcut replaces a valid point by an equal sum, whose terms merge or cancel with the rest.
Shortcuts = Mapping[Point, list[Term]]


def evaluate(terms: Iterable[Term], shortcuts: Shortcuts | None = None) -> Point:
    return group.combine(_merged(terms, shortcuts))


def _merged(terms: Iterable[Term], shortcuts: Shortcuts | None) -> dict[Point, Scalar]:
    """The total scalar of each distinct point, leaving out the points that cancel."""
    scalars: defaultdict[Point, Scalar] = defaultdict(int)
    for scalar, point in terms:
        if shortcuts and point in shortcuts:
            for c, part in shortcuts[point]:
                scalars[part] += scalar * c
        else:
            scalars[point] += scalar
    return {point: left for point, scalar in scalars.items() if (left := scalar % group.ORDER)}


class Batch:
    """Equations that are checked together, as one sum.

    Each gets a secret random weight, so a false one survives with odds of 2^-128.
    """

    def __init__(self) -> None:
        self._terms: list[Term] = []
        self._unvalidated: set[Point] = set()
        self._shortcuts: dict[Point, list[Term]] = {}

    def require_zero(self, terms: Iterable[Term]) -> None:
        weight = 1 + secrets.randbits(128)
        self._terms += [(weight * scalar, point) for scalar, point in terms]

    def require_points(self, points: Collection[bytes]) -> None:
        """Demands that these are valid points.

        Multiplying a point validates it, so only those that no sum multiplies cost anything.
        """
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
    """The key of the first batch that is false. They are tried one by one only if any is."""
    whole = Batch()
    for batch in batches.values():
        whole.include(batch)
    if whole.holds():
        return None
    return next((key for key in sorted(batches) if not batches[key].holds()), None)
