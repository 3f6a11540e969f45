"""Brings phones and big screens to this laptop's node, and serves their pages once asked to.

Every session holds one, so the libraries behind it are imported only when needed.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.people import Person
from p2pdoubt.api.ports import (
    Listener,
    NoTable,
    PhoneInvite,
    PhoneKeys,
    Preferences,
    Profile,
    Table,
)
from p2pdoubt.api.views import TableView
from p2pdoubt.app.run_options import RunOptions

if TYPE_CHECKING:
    from p2pdoubt.app.driver import Driver
    from p2pdoubt.app.live_node import LiveNode
    from p2pdoubt.node.viewers import Viewer
    from p2pdoubt.store.saved import Saved
    from p2pdoubt.web.site import Site

_LOOK_AGAIN_S = 0.1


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

    def invite(self) -> PhoneInvite:
        from p2pdoubt.net import addresses, diagnosis
        from p2pdoubt.store.labels import DoorLabel
        from p2pdoubt.web.qr import code_of

        site, interface = self.site, self._options.interface
        hosts = addresses.own_hosts(interface)
        site.listen([*hosts, addresses.LOOPBACK])
        address, door_code = f"http://{hosts[0]}:{site.port}/", site.pages.door.code
        # A browser never sends a fragment, so the code stays off the Wi-Fi.
        url = f"{address}#{door_code}"
        advice = diagnosis.phone_hints(interface, site.port)
        invite = PhoneInvite(address, door_code, url, code_of(url), advice)
        site.call(lambda: site.pages.set_invite(invite))
        self._driver().label(DoorLabel(site.port, door_code, site.pages.screen_token).entry())
        return invite

    def invite_at_once(self) -> PhoneInvite:
        invite = self._first_invite = self.invite()
        return invite

    def first_invite(self) -> PhoneInvite | None:
        invite, self._first_invite = self._first_invite, None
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
