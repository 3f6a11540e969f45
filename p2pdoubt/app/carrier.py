"""Brings phones and big screens to this laptop's node, and serves their pages once asked to.

Every session holds one, so the libraries behind it are imported only when needed.
"""

import contextlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from p2pdoubt.api import clock
from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.people import Person
from p2pdoubt.api.ports import (
    Listener,
    NoTable,
    PhoneInvite,
    PhoneKeys,
    Preferences,
    Problem,
    Profile,
    Table,
)
from p2pdoubt.api.views import TableView
from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.app.staying_awake import MAY_SLEEP, WakeLock

if TYPE_CHECKING:
    from p2pdoubt.app.driver import Driver
    from p2pdoubt.app.live_node import LiveNode
    from p2pdoubt.node.viewers import Viewer
    from p2pdoubt.store.saved import Saved
    from p2pdoubt.web.site import Site

_LOOK_AGAIN_S = 0.1
_LOOK_AFTER_EVERY_S = 1.0
_MOVED = "The laptop has a new address: everyone, scan the code again."
_MOVED_IS_TOLD_FOR_S = 120


class PhoneCarrier:
    """It is the laptop's `Phones`, and the site's `Carrier`. Any thread may ask."""

    def __init__(
        self,
        laptop: Profile,
        options: RunOptions,
        driver: Callable[[], "Driver"],
        owner: Callable[[], str],
    ) -> None:
        self.laptop = laptop
        self._options = options
        self._driver = driver
        self._owner = owner
        self._resumed_owner = ""
        self._first_invite: PhoneInvite | None = None
        self._site: Site | None = None
        self._wake_lock = WakeLock()
        self._moved_until = 0.0
        self._is_closed = threading.Event()
        self._caretaker: threading.Thread | None = None
        # A front end that only prints lines sets these. They are called on another thread.
        self.on_new_invite: Callable[[PhoneInvite], None] = lambda invite: None
        self.on_warning: Callable[[str], None] = lambda text: None

    @property
    def site(self) -> "Site":
        from p2pdoubt.net.addresses import DEFAULT_WEB_PORT
        from p2pdoubt.web.site import Site

        if self._site is None:
            port = self._options.web_port
            self._site = Site(self, DEFAULT_WEB_PORT if port is None else port)
        return self._site

    @property
    def owner(self) -> str:
        return self._resumed_owner or self._owner()

    @property
    def current_invite(self) -> PhoneInvite | None:
        return self._site.pages.invite if self._site else None

    @property
    def is_at_a_table(self) -> bool:
        return self._driver().node is not None

    @property
    def names(self) -> tuple[str, ...]:
        return self._site.pages.guests.names if self._site and self.is_at_a_table else ()

    @property
    def warning(self) -> str:
        return MAY_SLEEP if self._wake_lock.has_failed else ""

    def invite(self) -> PhoneInvite:
        from p2pdoubt.net import diagnosis
        from p2pdoubt.store.labels import DoorLabel

        if self._options.interface is None and diagnosis.offline_cure() == diagnosis.NO_IPV4:
            raise Problem(diagnosis.NO_IPV4)
        invite = self.current_invite or self._serve_at_my_addresses()
        self._publish(invite)
        site = self.site
        label = DoorLabel(site.port, invite.door_code, site.pages.screen_token)
        self._driver().label(label.entry())
        if self._caretaker is None:
            self._caretaker = threading.Thread(target=self._look_after_the_laptop, daemon=True)
            self._caretaker.start()
        return invite

    def _serve_at_my_addresses(self) -> PhoneInvite:
        """Raises Problem."""
        from p2pdoubt.net import addresses, diagnosis
        from p2pdoubt.web.qr import code_of

        site = self.site
        hosts = addresses.own_hosts(self._options.interface)
        site.listen([*hosts, addresses.LOOPBACK])
        address = f"http://{hosts[0]}:{site.port}/"
        if self.current_invite and self.current_invite.address == address:
            return self.current_invite
        # A browser never sends a fragment, so the code stays off the Wi-Fi.
        url = f"{address}#{site.pages.door.code}"
        advice = diagnosis.phone_hints(self._options.interface, site.port)
        return PhoneInvite(address, site.pages.door.code, url, code_of(url), advice)

    def _publish(self, invite: PhoneInvite) -> None:
        self.site.call(partial(self.site.pages.set_invite, invite))

    def _look_after_the_laptop(self) -> None:
        """Nothing reports a new address, so this thread looks for one, and keeps sleep away."""
        while not self._is_closed.wait(_LOOK_AFTER_EVERY_S):
            warned = self.warning
            if self.names:
                self._wake_lock.hold()
            else:
                self._wake_lock.release()
            if self.warning and not warned:
                self.on_warning(self.warning)
                self.site.call(self.site.pages.look_again)
            if self._options.interface is None and (invite := self.current_invite):
                # An address that cannot be served yet is tried again at the next look.
                with contextlib.suppress(Problem, OSError):
                    self._follow_the_network(invite)
        self._wake_lock.release()

    def _follow_the_network(self, before: PhoneInvite) -> None:
        from p2pdoubt.net import addresses, diagnosis

        if addresses.own_hosts(None) == [addresses.LOOPBACK]:
            # The code stays as it is, since the same Wi-Fi usually comes back.
            invite = replace(before, alert=diagnosis.offline_cure() or "")
        else:
            invite = self._serve_at_my_addresses()
            if invite.url != before.url:
                self._moved_until = clock.now() + _MOVED_IS_TOLD_FOR_S
            invite = replace(invite, alert=_MOVED if clock.now() < self._moved_until else "")
        if invite != before:
            self._publish(invite)
            if invite.url != before.url:
                self.on_new_invite(invite)
            if invite.alert:
                self.on_warning(invite.alert)

    def invite_at_once(self) -> PhoneInvite:
        invite = self._first_invite = self.invite()
        return invite

    def first_invite(self) -> PhoneInvite | None:
        invite = self._first_invite
        self._first_invite = None
        return invite

    def stay_until_the_game_ends(self) -> None:
        """The laptop's own player leaves, if they have not, and its phones finish their game."""
        from p2pdoubt.node.viewers import OWN_PLAYER

        node = self._driver().node if self.names else None
        if node:
            node.command(OWN_PLAYER, Leave())
        while node and not (node.has_finished_a_game or node.wait(_LOOK_AGAIN_S)):
            pass

    def close(self) -> None:
        self._is_closed.set()
        if self._caretaker:
            self._caretaker.join()
        if self._site:
            self.site.close()

    def seat(self, person: Person, listener: Listener) -> Table:
        from p2pdoubt.node.role import Role
        from p2pdoubt.node.viewers import Viewer

        return self._attach(Viewer(person, Role(may_watch=True, carried_by=self.owner)), listener)

    def watch(self, listener: Listener, *, runs_the_party: bool = False) -> Table:
        from p2pdoubt.node.role import Role
        from p2pdoubt.node.viewers import Viewer

        role = Role(wants_seat=False, may_watch=True, attended=False, runs_the_party=runs_the_party)
        return self._attach(Viewer(None, role), listener)

    def label(self, table: Table, keys: PhoneKeys) -> None:
        from p2pdoubt.app.live_node import ViewersTable
        from p2pdoubt.store.labels import pack_phone

        if isinstance(table, ViewersTable):
            table.node.label_viewer(table.handle, pack_phone(keys))

    def reopen_the_door(self, saved: "Saved") -> None:
        """Serves the pages again, where they last were. Raises Problem."""
        door = saved.door
        if door is None or self.current_invite:
            return
        carriers = (viewer.role.carried_by for viewer, _ in saved.phones.values())
        self._resumed_owner = next(carriers, saved.credentials.name)
        interface = self._options.interface or saved.binding.interface
        self._options = replace(self._options, interface=interface)
        site = self.site
        if self._options.web_port is None:
            site.port = door.web_port
        site.pages.door.code = door.code or site.pages.door.code
        site.pages.screen_token = door.screen_token or site.pages.screen_token
        self.invite()

    def bring_back(self, node: "LiveNode", saved: "Saved") -> None:
        """Gives each phone of that journal its seat again."""
        for handle, (viewer, keys) in saved.phones.items():
            name = viewer.person.name if viewer.person else ""
            preferences = Preferences(
                name, coached=True, bell=False, keeps_closed=keys.keeps_closed
            )
            opener = partial(node.attach, handle, viewer=viewer)
            self.site.call(partial(self.site.pages.guests.add, keys, preferences, opener))

    def _attach(self, viewer: "Viewer", listener: Listener) -> Table:
        if node := self._driver().node:
            return node.attach(secrets.token_hex(8), listener, viewer)
        listener(Update(TableView(), Closed("This laptop is not at a table just now.")))
        return NoTable()
