"""The time at which a state is made. It notes the first moment at which an answer would differ."""

import math


class Now:
    def __init__(self, time: float) -> None:
        self.time = time
        self.stale_at = math.inf

    def is_before(self, moment: float) -> bool:
        if self.time < moment:
            self.stale_at = min(self.stale_at, moment)
        return self.time < moment

    def seconds_until(self, moment: float) -> int:
        seconds = max(math.ceil(moment - self.time), 0)
        if seconds:
            self.is_before(moment - seconds + 1)
        return seconds

    def seconds_since(self, moment: float) -> int:
        seconds = max(int(self.time - moment), 0)
        self.is_before(moment + seconds + 1)
        return seconds
