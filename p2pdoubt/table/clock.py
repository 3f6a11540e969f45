"""A game's time on one laptop. It stands still during a pause, and while the laptop sleeps."""

LOOK_EVERY_S = 2.0  # so that a longer gap can only be sleep
_ASLEEP_S = 5.0


class GameClock:
    def __init__(self, now: float) -> None:
        self._running = True
        self._read_at = now
        self._lost_s = 0.0

    def time(self, now: float) -> float:
        if not self._running or now > self._read_at + _ASLEEP_S:
            self._lost_s += now - self._read_at
        self._read_at = now
        return now - self._lost_s

    def real(self, time: float | None) -> float | None:
        """When the game's clock shows that time. None while it stands still."""
        return time + self._lost_s if time is not None and self._running else None

    def run(self, running: bool, now: float) -> None:
        self.time(now)
        self._running = running
