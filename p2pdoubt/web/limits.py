"""How often a stranger may ask."""

import time
from collections import OrderedDict

from p2pdoubt.web.messages import Refusal

_MOST_ASKERS = 256


class RateLimit:
    """A token bucket for each asker."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()  # tokens, and when

    def spend(self, asker: str) -> None:
        """Raises Refusal."""
        now = time.monotonic()
        tokens, then = self._buckets.pop(asker, (self._burst, now))
        tokens = min(tokens + (now - then) * self._per_second, self._burst)
        self._buckets[asker] = tokens - 1 if tokens >= 1 else tokens, now
        if len(self._buckets) > _MOST_ASKERS:
            self._buckets.popitem(last=False)
        if tokens < 1:
            raise Refusal(429, "Too many requests. Wait a moment, and try again.")
