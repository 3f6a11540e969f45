"""After a crash a seat signs nothing until it has read what the others remember of it.

Should the disk have lost a message that was sent, signing that slot anew would look like cheating.
"""

from collections.abc import Collection

# A released laptop with nothing to add says nothing, so silence on a link counts as an answer.
_SILENCE_S = 3.0
_OTHERS_MAY_TAKE_S = 5.0


class CatchingUp:
    def __init__(self) -> None:
        self._read_by: dict[bytes, float] = {}  # when each peer's log counts as read
        self._first_read_at: float | None = None

    def note_batch(self, peer: bytes, more: bool, now: float) -> None:
        self._read_by[peer] = now + _SILENCE_S if more else now

    def is_done(
        self, linked: Collection[bytes], others: set[bytes], away: Collection[bytes], now: float
    ) -> bool:
        """`others` are the laptops still in the game. With none in reach, waiting costs nothing."""
        read = {peer for peer, at in self._read_by.items() if now >= at and peer in linked}
        self._read_by = {peer: self._read_by.get(peer, now + _SILENCE_S) for peer in linked}
        if not read & others:
            return not others
        if self._first_read_at is None:
            self._first_read_at = now
        # One that is heard only through others has had its log relayed by them.
        patient = now < self._first_read_at + _OTHERS_MAY_TAKE_S
        return not (others - read).intersection(others.difference(away) if patient else linked)
