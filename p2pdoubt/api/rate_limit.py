"""How much each speaker may say: a short burst, then a steady rate."""

from collections.abc import Hashable

_MOST_SPEAKERS = 256


class RateLimit:
    """Lets each speaker say `burst` things at once, and then one every `each_s` seconds.

    Each thing said costs `each_s` of the speaker's future time, and a speaker may run up to a whole
    burst into debt.
    """

    def __init__(self, burst: int, each_s: float) -> None:
        self._burst_s = burst * each_s
        self._each_s = each_s
        self._paid_until: dict[Hashable, float] = {}

    def has_room(self, speaker: Hashable, now: float) -> bool:
        return self._paid_until.get(speaker, now) + self._each_s <= now + self._burst_s

    def take(self, speaker: Hashable, now: float) -> bool:
        """Charges the speaker for one thing if there is room, and says whether there was."""
        if not self.has_room(speaker, now):
            return False
        until = max(self._paid_until.get(speaker, now), now) + self._each_s
        if len(self._paid_until) >= _MOST_SPEAKERS:
            # A speaker who owes nothing is the same as a new one, and so can be forgotten.
            self._paid_until = {who: at for who, at in self._paid_until.items() if at > now}
        self._paid_until[speaker] = until
        return True
