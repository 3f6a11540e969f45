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
    Problem,
    Profile,
    Table,
)
from p2pdoubt.api.views import TableView
from p2pdoubt.app.laptop_monitor import LaptopMonitor
from p2pdoubt.app.run_options import RunOptions

if TYPE_CHECKING:
    from p2pdoubt.app.live_node import LiveNode
    from p2pdoubt.app.network_thread import NetworkThread
    from p2pdoubt.node.viewers import Viewer
    from p2pdoubt.store.saved import Saved
    from p2pdoubt.web.thread import WebThread

_LOOK_AGAIN_S = 0.1


class PhoneCarrier:
    """What joins the pages on the web thread to the node on the network thread.

    A session sees it as its `Phones`, and the pages see it as their `Carrier`. Its methods may be
    called from any thread.
    """

    def __init__(
        self,
        laptop: Profile,
        options: RunOptions,
        network_thread: Callable[[], "NetworkThread"],
        owner: Callable[[], str],
    ) -> None:
        self.laptop = laptop
        self._options = options
        self._network_thread = network_thread
        self._owner = owner
        self._resumed_owner = ""
        self._first_invite: PhoneInvite | None = None
        self._web_thread: WebThread | None = None
        self._monitor = LaptopMonitor(self)
        # A front end that only prints lines sets these. They are called on another thread.
        self.on_new_invite: Callable[[PhoneInvite], None] = lambda invite: None
        self.on_warning: Callable[[str], None] = lambda text: None

    @property
    def web_thread(self) -> "WebThread":
        """The thread that serves the pages, which is started on first use."""
        from p2pdoubt.net.addresses import DEFAULT_WEB_PORT
        from p2pdoubt.web.thread import WebThread

        if self._web_thread is None:
            port = self._options.web_port
            self._web_thread = WebThread(self, DEFAULT_WEB_PORT if port is None else port)
        return self._web_thread

    @property
    def owner(self) -> str:
        return self._resumed_owner or self._owner()

    @property
    def current_invite(self) -> PhoneInvite | None:
        return self._web_thread.sessions.invite if self._web_thread else None

    @property
    def is_at_a_table(self) -> bool:
        return self._network_thread().node is not None

    @property
    def names(self) -> tuple[str, ...]:
        if self._web_thread and self.is_at_a_table:
            return self._web_thread.sessions.guests.names
        return ()

    @property
    def warning(self) -> str:
        return self._monitor.warning

    def invite(self) -> PhoneInvite:
        """Lets phones in and gives their invitation, or raises Problem if they cannot be served."""
        from p2pdoubt.net import diagnosis
        from p2pdoubt.store.labels import DoorLabel

        if self._options.interface is None and diagnosis.offline_cure() == diagnosis.NO_IPV4:
            raise Problem(diagnosis.NO_IPV4)
        invite = self.current_invite or self.serve_at_my_addresses()
        self.publish(invite)
        web_thread = self.web_thread
        label = DoorLabel(web_thread.port, invite.door_code, web_thread.sessions.screen_token)
        self._network_thread().label(label.entry())
        self._monitor.start(follows_the_network=self._options.interface is None)
        return invite

    def serve_at_my_addresses(self) -> PhoneInvite:
        """Serves the pages at the laptop's present addresses, and gives the invitation to them.

        It raises Problem if the port cannot be opened.
        """
        from p2pdoubt.net import addresses, diagnosis
        from p2pdoubt.web.qr import code_of

        web_thread = self.web_thread
        hosts = addresses.own_hosts(self._options.interface)
        web_thread.listen([*hosts, addresses.LOOPBACK])
        address = f"http://{hosts[0]}:{web_thread.port}/"
        if self.current_invite and self.current_invite.address == address:
            return self.current_invite
        # A browser never sends a fragment, so the code stays off the Wi-Fi.
        door_code = web_thread.sessions.door.code
        url = f"{address}#{door_code}"
        advice = diagnosis.phone_hints(self._options.interface, web_thread.port)
        return PhoneInvite(address, door_code, url, code_of(url), advice)

    def publish(self, invite: PhoneInvite) -> None:
        """Makes this the invitation that every page shows."""
        self.web_thread.call(partial(self.web_thread.sessions.set_invite, invite))

    def redraw_pages(self) -> None:
        self.web_thread.call(self.web_thread.sessions.look_again)

    def invite_at_once(self) -> PhoneInvite:
        """Invites phones, and has the next session that opens show the invitation unasked."""
        invite = self.invite()
        self._first_invite = invite
        return invite

    def first_invite(self) -> PhoneInvite | None:
        invite = self._first_invite
        self._first_invite = None
        return invite

    def stay_until_the_game_ends(self) -> None:
        """Has the laptop's own player leave, and waits while its phones finish their game."""
        from p2pdoubt.node.viewers import OWN_PLAYER

        node = self._network_thread().node if self.names else None
        if node is None:
            return
        node.command(OWN_PLAYER, Leave())
        while not node.has_finished_a_game:
            has_ended = node.wait(_LOOK_AGAIN_S)
            if has_ended:
                return

    def close(self) -> None:
        self._monitor.stop()
        if self._web_thread:
            self.web_thread.close()

    def seat(self, person: Person, listener: Listener) -> Table:
        from p2pdoubt.node.role import Role
        from p2pdoubt.node.viewers import Viewer

        role = Role(may_watch=True, carried_by=self.owner)
        return self._attach(Viewer(person, role), listener)

    def watch(self, listener: Listener, *, runs_the_party: bool = False) -> Table:
        from p2pdoubt.node.role import Role
        from p2pdoubt.node.viewers import Viewer

        role = Role(wants_seat=False, may_watch=True, attended=False, runs_the_party=runs_the_party)
        return self._attach(Viewer(None, role), listener)

    def label(self, table: Table, keys: PhoneKeys) -> None:
        from p2pdoubt.app.live_node import ViewerTable
        from p2pdoubt.store.labels import pack_phone

        if isinstance(table, ViewerTable):
            table.node.label_viewer(table.handle, pack_phone(keys))

    def reopen_the_door(self, saved: "Saved") -> None:
        """Serves the pages again with the journal's port and door code, or raises Problem."""
        door = saved.door
        if door is None or self.current_invite:
            return
        carriers = (viewer.role.carried_by for viewer, _ in saved.phones.values())
        self._resumed_owner = next(carriers, saved.credentials.name)
        interface = self._options.interface or saved.binding.interface
        self._options = replace(self._options, interface=interface)
        web_thread = self.web_thread
        if self._options.web_port is None:
            web_thread.port = door.web_port
        if door.code:
            web_thread.sessions.door.code = door.code
        if door.screen_token:
            web_thread.sessions.screen_token = door.screen_token
        self.invite()

    def bring_back(self, node: "LiveNode", saved: "Saved") -> None:
        """Gives each phone of that journal its seat again."""
        for handle, (viewer, keys) in saved.phones.items():
            name = viewer.person.name if viewer.person else ""
            preferences = Preferences(
                name, coached=True, bell=False, keeps_closed=keys.keeps_closed
            )
            opener = partial(node.attach, handle, viewer=viewer)
            self.web_thread.call(
                partial(self.web_thread.sessions.guests.add, keys, preferences, opener)
            )

    def _attach(self, viewer: "Viewer", listener: Listener) -> Table:
        if node := self._network_thread().node:
            return node.attach(secrets.token_hex(8), listener, viewer)
        listener(Update(TableView(), Closed("This laptop is not at a table just now.")))
        return NoTable()
