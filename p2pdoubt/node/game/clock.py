"""A game's time on one laptop. It stands still during a pause, and while the laptop sleeps."""

import math

LOOK_EVERY_S = 2.0  # so that a longer gap can only be sleep
_ASLEEP_S = 5.0


class GameClock:
    """Real time, less every stretch for which the game stood still."""

    def __init__(self, now: float) -> None:
        self._running = True
        self._read_at = now
        self._stops: list[tuple[float, float]] = []  # from when to when

    def time(self, now: float) -> float:
        """What the clock shows now. A long gap since it was last read is taken for sleep."""
        if not self._running or now > self._read_at + _ASLEEP_S:
            stopped_at = self._read_at
            if self._stops and self._stops[-1][1] == self._read_at:
                stopped_at, _ = self._stops.pop()  # The latest stop goes on.
            self._stops.append((stopped_at, now))
        self._read_at = now
        return self.time_at(now)

    def time_at(self, moment: float) -> float:
        """What the clock showed at an earlier moment."""
        return moment - sum(
            min(end, moment) - start for start, end in self._stops if start < moment
        )

    def real(self, time: float | None) -> float | None:
        """The real moment when the clock will show that time, or None while it stands still."""
        if time is None or not self._running:
            return None
        stopped = sum(end - start for start, end in self._stops)
        moment = time + stopped
        # Rounding could make it a hair early, and a laptop would wake to find nothing due.
        return moment if moment - stopped >= time else math.nextafter(moment, math.inf)

    def run(self, running: bool, now: float) -> None:
        self.time(now)
        self._running = running
