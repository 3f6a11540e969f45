"""Looks after a laptop that carries phones: keeps it awake, and follows it to a new address.

The phones' game stops while the laptop sleeps, and their pages cannot reach it once its address
has changed. Nothing reports a new address, so a thread looks for one every second.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Protocol

from p2pdoubt.api import clock
from p2pdoubt.api.ports import PhoneInvite, Problem

MAY_SLEEP = (
    "This laptop could not be kept awake, and the phones' game stops while it sleeps: turn sleep"
    " off in its power settings for tonight."
)
_MOVED = "The laptop has a new address: everyone, scan the code again."
_MOVED_IS_TOLD_FOR_S = 120
_LOOK_EVERY_S = 1.0


class _Carrier(Protocol):
    """What the monitor needs of the `PhoneCarrier`."""

    on_new_invite: Callable[[PhoneInvite], None]
    on_warning: Callable[[str], None]

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def current_invite(self) -> PhoneInvite | None: ...

    def serve_at_my_addresses(self) -> PhoneInvite: ...

    def publish(self, invite: PhoneInvite) -> None: ...

    def redraw_pages(self) -> None: ...


class LaptopMonitor:
    """The thread that looks after the laptop, from the first invitation until the program ends."""

    def __init__(self, carrier: _Carrier) -> None:
        self._carrier = carrier
        self._wake_lock = WakeLock()
        self._tell_of_move_until = 0.0
        self._is_stopped = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def warning(self) -> str:
        return MAY_SLEEP if self._wake_lock.has_failed else ""

    def start(self, *, follows_the_network: bool) -> None:
        """Starts the thread, unless it has been started already."""
        if self._thread is None:
            self._thread = threading.Thread(
                target=self._run, args=[follows_the_network], daemon=True
            )
            self._thread.start()

    def stop(self) -> None:
        self._is_stopped.set()
        if self._thread:
            self._thread.join()

    def _run(self, follows_the_network: bool) -> None:
        while not self._is_stopped.wait(_LOOK_EVERY_S):
            self._stay_awake_for_phones()
            invite = self._carrier.current_invite
            if follows_the_network and invite:
                # An address that cannot be served yet is tried again at the next look.
                with suppress(Problem, OSError):
                    self._follow_the_network(invite)
        self._wake_lock.release()

    def _stay_awake_for_phones(self) -> None:
        had_failed = self._wake_lock.has_failed
        if self._carrier.names:
            self._wake_lock.hold()
        else:
            self._wake_lock.release()
        if self._wake_lock.has_failed and not had_failed:
            self._carrier.on_warning(MAY_SLEEP)
            self._carrier.redraw_pages()

    def _follow_the_network(self, before: PhoneInvite) -> None:
        """Tells everyone if the invitation is no longer what it was `before`."""
        invite = self._present_invite(before)
        if invite == before:
            return
        self._carrier.publish(invite)
        if invite.url != before.url:
            self._carrier.on_new_invite(invite)
        if invite.alert:
            self._carrier.on_warning(invite.alert)

    def _present_invite(self, before: PhoneInvite) -> PhoneInvite:
        from p2pdoubt.net import addresses, diagnosis

        is_offline = addresses.own_hosts(None) == [addresses.LOOPBACK]
        if is_offline:
            # The QR code stays as it is, since the same Wi-Fi usually comes back.
            return replace(before, alert=diagnosis.offline_cure() or "")
        invite = self._carrier.serve_at_my_addresses()
        if invite.url != before.url:
            self._tell_of_move_until = clock.now() + _MOVED_IS_TOLD_FOR_S
        has_just_moved = clock.now() < self._tell_of_move_until
        return replace(invite, alert=_MOVED if has_just_moved else "")


class WakeLock:
    """Keeps the laptop awake while it is held. One thread must both hold and release it."""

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
