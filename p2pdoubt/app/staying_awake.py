"""Keeps the laptop awake while it carries a phone, since their game stops when it sleeps."""

from contextlib import ExitStack

MAY_SLEEP = (
    "This laptop could not be kept awake, and the phones' game stops while it sleeps: turn sleep"
    " off in its power settings for tonight."
)


class WakeLock:
    """All of its methods are for one thread."""

    def __init__(self) -> None:
        self.has_failed = False
        self._held: ExitStack | None = None

    def hold(self) -> None:
        from wakepy import keep

        if self._held is None:
            self._held = ExitStack()
            # The screen stays on too, since it may be the one that shows the table.
            mode = self._held.enter_context(keep.presenting(on_fail="pass"))
            self.has_failed = not mode.active

    def release(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
