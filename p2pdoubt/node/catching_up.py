"""After a crash a seat signs nothing until it has read what the others remember of it.

Should the disk have lost a message that was sent, signing that slot anew would look like cheating.
"""

import math
from collections.abc import Collection

_OTHERS_MAY_TAKE_S = 10.0


class CatchingUp:
    def __init__(self) -> None:
        self.unread: set[bytes] = set()  # linked, and yet to send all its log
        self._read: set[bytes] = set()
        self._first_read_at = math.inf

    def note_batch(self, peer: bytes, more: bool) -> None:
        if not more:
            self._read.add(peer)

    def is_done(
        self, linked: Collection[bytes], others: set[bytes], away: Collection[bytes], now: float
    ) -> bool:
        """`others` are the laptops still in the game."""
        self.unread = others.intersection(linked) - self._read
        if not self._read & others:
            return not others
        self._first_read_at = min(self._first_read_at, now)
        # One that is heard only through others has had its log relayed by them.
        all_read = not (others - self._read).difference(away)
        return all_read or now >= self._first_read_at + _OTHERS_MAY_TAKE_S
