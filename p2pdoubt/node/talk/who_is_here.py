"""What each laptop says again and again: who is at it, and who of them is asleep."""

import math
from collections.abc import Collection

from p2pdoubt.protocol.wire.remarks import Attendee, Here

REPEAT_EVERY_S = 4.0
_HERE_LASTS_S = 10.0
_RELINKS_WITHIN_S = 2.0
_MOST_OUTSIDERS = 32


class WhoIsHere:
    """The people that each other laptop last named, and when to name my own again."""

    def __init__(self) -> None:
        self.people: dict[bytes, tuple[Attendee, ...]] = {}  # by laptop
        self._lapses_at: dict[bytes, float] = {}
        self._unlinked: set[bytes] = set()
        self._mine: Here | None = None
        self._repeat_at = math.inf

    @property
    def deadline(self) -> float:
        return min([self._repeat_at, *self._lapses_at.values()])

    def link_down(self, peer: bytes) -> None:
        self._unlinked.add(peer)

    def heed(self, laptop: bytes, here: Here, is_member: bool, now: float) -> None:
        if is_member or laptop in self.people or len(self.people) < _MOST_OUTSIDERS:
            self.people[laptop] = here.people
            self._lapses_at[laptop] = now + _HERE_LASTS_S

    def forget(self, listeners: Collection[bytes], now: float) -> None:
        """Drops each list that has not been repeated in time, and sooner if its link went down."""
        for laptop in self._unlinked.difference(listeners) & self._lapses_at.keys():
            self._lapses_at[laptop] = min(self._lapses_at[laptop], now + _RELINKS_WITHIN_S)
        self._unlinked = set()
        for laptop in [laptop for laptop, at in self._lapses_at.items() if now >= at]:
            del self._lapses_at[laptop]
            del self.people[laptop]

    def is_due(self, mine: Here, *, is_heard: bool, at_once: bool, now: float) -> bool:
        """Whether my list must be sent now, since it is new, or has new listeners, or is old."""
        if not is_heard:
            self._repeat_at = math.inf
            self._mine = None
            return False
        if mine == self._mine and not at_once and now < self._repeat_at:
            return False
        self._mine = mine
        self._repeat_at = now + REPEAT_EVERY_S
        return True
