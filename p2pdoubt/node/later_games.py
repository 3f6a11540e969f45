"""Who says that it is in a later game. That is a hint and no proof: anyone can sign a board."""

import math

# The game before is still served, and one that I was merely late for ends well within this.
_GRACE_S = 5.0


class LaterGames:
    def __init__(self) -> None:
        self._seen: dict[bytes, tuple[int, float]] = {}  # a peer's game, and since when

    def note(self, peer: bytes, number: int, now: float) -> None:
        if self._seen.get(peer, (0, now))[0] < number:
            self._seen[peer] = number, now

    def went_on(self, my_number: int, now: float) -> set[bytes]:
        later = self._seen.items()
        return {peer for peer, (n, since) in later if n > my_number and now >= since + _GRACE_S}

    def deadline(self, my_number: int, now: float) -> float:
        due = (since + _GRACE_S for n, since in self._seen.values() if n > my_number)
        return min((at for at in due if at > now), default=math.inf)
