"""What a node says of itself again and again: that it is here, how it sits, and the customs."""

import math
from collections.abc import Collection, Iterator, Sequence

from p2pdoubt.api.views import Onlooker, SeatNote
from p2pdoubt.protocol.wire.remarks import Body, Here

REPEAT_EVERY_S = 4.0
_HERE_LASTS_S = 10.0
_RELINKS_WITHIN_S = 2.0
_MOST_ONLOOKERS = 32


class Bulletins:
    def __init__(self) -> None:
        self.notes: dict[bytes, SeatNote] = {}
        self._here: dict[bytes, tuple[str, Here, float]] = {}  # each with when it lapses
        self._mine: dict[Body, float] = {}  # each with when it is next due
        self._unlinked: set[bytes] = set()

    @property
    def deadline(self) -> float:
        lapses = (until for _, _, until in self._here.values())
        return min([math.inf, *self._mine.values(), *lapses])

    def features(self) -> dict[bytes, frozenset[str]]:
        """What nodes say that they know, for those that I have no link to."""
        return {key: frozenset(here.features) for key, (_, here, _) in self._here.items()}

    def onlookers(self, members: Collection[bytes]) -> tuple[Onlooker, ...]:
        outside = (each for key, each in self._here.items() if key not in members)
        return tuple(Onlooker(name or "Player", here.waiting) for name, here, _ in outside)

    def link_down(self, peer: bytes) -> None:
        self._unlinked.add(peer)

    def heed(
        self, key: bytes, name: str, body: Here | SeatNote, is_member: bool, now: float
    ) -> None:
        is_known = is_member or key in self._here
        if isinstance(body, Here) and (is_known or len(self._here) < _MOST_ONLOOKERS):
            self._here[key] = name, body, now + _HERE_LASTS_S
        elif isinstance(body, SeatNote) and is_known:
            self.notes[key] = body

    def forget(self, members: Collection[bytes], listeners: Collection[bytes], now: float) -> None:
        for key in self._unlinked.difference(listeners) & self._here.keys():
            name, here, until = self._here[key]
            self._here[key] = name, here, min(until, now + _RELINKS_WITHIN_S)
        self._unlinked = set()
        self._here = {key: each for key, each in self._here.items() if now < each[2]}
        self.notes = {k: note for k, note in self.notes.items() if k in members or k in self._here}

    def due(self, mine: Sequence[Body], *, at_once: bool, now: float) -> Iterator[Body]:
        """Those of mine that are new, or are to be said again."""
        self._mine = {body: now if at_once else self._mine.get(body, now) for body in mine}
        for body in mine:
            if now >= self._mine[body]:
                self._mine[body] = now + REPEAT_EVERY_S
                yield body
