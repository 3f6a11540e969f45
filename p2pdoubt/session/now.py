"""The time at which a state is made, and the time at which that state goes stale.

A session has no timers. Whatever depends on the time asks `Now`, which notes the first moment at
which any of its answers would differ. The front end asks for a new state at that moment.
"""

import math


class Now:
    """One instant. Each question that it is asked may bring `stale_at` forward."""

    def __init__(self, time: float) -> None:
        self.time = time
        self.stale_at = math.inf

    def go_stale_by(self, moment: float) -> None:
        """Has the state made again by this moment, if it is still to come."""
        if self.time < moment:
            self.stale_at = min(self.stale_at, moment)

    def is_before(self, moment: float) -> bool:
        """Says whether the moment is still to come. If it is, the state goes stale then."""
        if self.time < moment:
            self.stale_at = min(self.stale_at, moment)
            return True
        return False

    def seconds_until(self, moment: float) -> int:
        """Gives a countdown in whole seconds, which goes stale when it next drops."""
        seconds = max(math.ceil(moment - self.time), 0)
        if seconds:
            self.go_stale_by(moment - seconds + 1)
        return seconds

    def seconds_since(self, moment: float) -> int:
        """Gives the whole seconds that have passed, which goes stale when it next rises."""
        seconds = max(int(self.time - moment), 0)
        self.go_stale_by(moment + seconds + 1)
        return seconds
