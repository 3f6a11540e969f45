"""How much each speaker may say: a short burst, then a steady rate."""

from collections.abc import Hashable

_MOST_SPEAKERS = 256


class RateLimit:
    def __init__(self, burst: int, each_s: float) -> None:
        self._burst_s = burst * each_s
        self._each_s = each_s
        self._paid_until: dict[Hashable, float] = {}

    def has_room(self, speaker: Hashable, now: float) -> bool:
        return self._paid_until.get(speaker, now) + self._each_s <= now + self._burst_s

    def take(self, speaker: Hashable, now: float) -> bool:
        if not self.has_room(speaker, now):
            return False
        until = max(self._paid_until.get(speaker, now), now) + self._each_s
        if len(self._paid_until) >= _MOST_SPEAKERS:
            self._paid_until = {who: at for who, at in self._paid_until.items() if at > now}
        self._paid_until[speaker] = until
        return True
