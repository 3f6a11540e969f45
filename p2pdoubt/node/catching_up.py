"""After a crash a seat signs nothing until it has read what the others remember of it.

Should the disk have lost a message that was sent, signing that slot anew would look like cheating.
"""

import math
from collections.abc import Collection, Mapping

# With nothing to add, 0.1.0 says nothing, so its silence counts as an answer. Nobody else's does.
_SILENCE_S = 3.0
_OTHERS_MAY_TAKE_S = 10.0


class CatchingUp:
    def __init__(self) -> None:
        self.unread: set[bytes] = set()  # linked, and yet to send all its log
        self._read: set[bytes] = set()
        self._silent_since: dict[bytes, float] = {}
        self._first_read_at = math.inf

    def note_batch(self, peer: bytes, more: bool, now: float) -> None:
        self._silent_since[peer] = now
        if not more:
            self._read.add(peer)

    def is_done(
        self,
        linked: Mapping[bytes, frozenset[str]],
        others: set[bytes],
        away: Collection[bytes],
        now: float,
    ) -> bool:
        """`linked` has each peer's features, and `others` are the nodes still in the game."""
        since = self._silent_since = {peer: self._silent_since.get(peer, now) for peer in linked}
        self._read |= {
            p for p, knows in linked.items() if not knows and now >= since[p] + _SILENCE_S
        }
        self.unread = (others & linked.keys()) - self._read
        if not self._read & others:
            return not others
        self._first_read_at = min(self._first_read_at, now)
        # One that is heard only through others has had its log relayed by them.
        all_read = not (others - self._read).difference(away)
        return all_read or now >= self._first_read_at + _OTHERS_MAY_TAKE_S
