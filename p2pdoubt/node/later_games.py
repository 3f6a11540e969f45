"""Who says that it is in a later game. That is a hint and no proof: anyone can sign a board."""

import math
from collections.abc import Collection

# The game before is still served, and one that I was merely late for ends well within this.
_GRACE_S = 5.0


class LaterGames:
    def __init__(self) -> None:
        self._seen: dict[bytes, tuple[float, float]] = {}  # a peer's game, and since when

    def note(self, peer: bytes, number: int, now: float, *, is_a_rival: bool = False) -> None:
        """A rival has the number of my own game but another roster, so it counts as later."""
        rank = number + 0.5 if is_a_rival else number
        if self._seen.get(peer, (0, now))[0] < rank:
            self._seen[peer] = rank, now

    def latest_number(self, peers: Collection[bytes]) -> int:
        numbers = (number for peer, (number, _) in self._seen.items() if peer in peers)
        return int(max(numbers, default=0))

    def went_on(self, my_number: int, now: float) -> set[bytes]:
        later = self._seen.items()
        return {peer for peer, (n, since) in later if n > my_number and now >= since + _GRACE_S}

    def deadline(self, my_number: int, now: float) -> float:
        due = (since + _GRACE_S for n, since in self._seen.values() if n > my_number)
        return min((at for at in due if at > now), default=math.inf)
