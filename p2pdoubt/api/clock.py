"""The clock that the whole laptop shares. It never goes back, and it runs on while the lid is shut.

`time.monotonic` stands still during sleep on macOS and Linux. With it a laptop would wake unaware
that it had been away, and would take a tap that was made long ago.
"""

import sys
import time


def now() -> float:
    """Gives the seconds since a moment that stays fixed for this run."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        return time.monotonic()
