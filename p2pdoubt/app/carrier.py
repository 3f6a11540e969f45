"""Runs a node for each phone and for the big screen, and serves their pages once asked to.

Every session holds one, so the libraries behind it are imported only when needed.
"""

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from p2pdoubt.api.ports import (
    Listener,
    PhoneInvite,
    PhoneKeys,
    Preferences,
    Profile,
    Table,
    TableOptions,
)
from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.node.role import Role

if TYPE_CHECKING:
    from p2pdoubt.app.driver import Driver
    from p2pdoubt.app.planner import Plan, TablePlanner
    from p2pdoubt.store.journal import Journal
    from p2pdoubt.store.saved import PhoneLabel, Saved
    from p2pdoubt.web.site import Site

_LOOK_AGAIN_S = 0.05
_OPENING_S = 2.0  # by then a table that a phone has opened can be joined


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
        self.party: TableOptions | None = None  # the first phone to join opens this table
        self.carries_on = False  # after the laptop's own player has left
        self._options = options
        self._driver = driver
        self._owner = owner
        self._resumed_owner = ""
        self._first_invite: PhoneInvite | None = None
        self._opened_at = -math.inf
        self._site: Site | None = None

    @property
    def site(self) -> "Site":
        from p2pdoubt.net.addresses import DEFAULT_WEB_PORT
        from p2pdoubt.web.site import Site

        if self._site is None:
            port = self._options.web_port
            self._site = Site(self, self.watch, DEFAULT_WEB_PORT if port is None else port)
        return self._site

    @property
    def owner(self) -> str:
        return self._resumed_owner or self._owner()

    @property
    def is_serving(self) -> bool:
        return bool(self._site and self._site.pages.invite)

    @property
    def names(self) -> tuple[str, ...]:
        return self._site.pages.guests.names if self._site else ()

    def invite(self) -> PhoneInvite:
        from p2pdoubt.net import addresses, diagnosis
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
        return invite

    def invite_at_once(self) -> PhoneInvite:
        invite = self._first_invite = self.invite()
        return invite

    def first_invite(self) -> PhoneInvite | None:
        invite, self._first_invite = self._first_invite, None
        return invite

    def let_go(self, *, carry_on: bool) -> None:
        self.carries_on = carry_on
        if self._site and not carry_on:
            self.site.call(self.site.pages.send_away)

    def close(self) -> None:
        if self._site:
            self.site.close()

    def seat(self, name: str, listener: Listener) -> Table:
        role = Role(may_watch=True, carried_by=self.owner)
        return self._driver().open(partial(self._plan, name, role), listener, carried=True)

    def watch(self, listener: Listener) -> Table:
        role = Role(False, may_watch=True, attended=False, carried_by=self.owner, listed=False)
        return self._driver().open(partial(self._plan, "Big screen", role), listener, carried=True)

    def label(self, table: Table, keys: PhoneKeys, preferences: Preferences) -> None:
        from p2pdoubt.app.live_table import LiveTable
        from p2pdoubt.store.saved import PhoneLabel

        assert isinstance(table, LiveTable)
        door_code = self.site.pages.door.code
        label = PhoneLabel(keys, self.site.port, self.owner, preferences.keeps_closed, door_code)
        table.label(label.entry())

    async def _plan(self, name: str, role: Role, planner: "TablePlanner") -> "Plan":
        import asyncio

        while (neighbour := self._driver().at_the_table) is None:
            if self.party and role.wants_seat and time.monotonic() > self._opened_at + _OPENING_S:
                self._opened_at = time.monotonic()
                # A table's name is announced to the whole Wi-Fi, so it is not a guest's.
                party = replace(self.party, table=self.party.table or f"{self.owner}'s table")
                return await planner.host(name, party, role, offline=False)
            await asyncio.sleep(_LOOK_AGAIN_S)
        return await planner.join_beside(neighbour, name, role)

    def resume(self, table_id: bytes) -> None:
        """Brings back each seat that this laptop carried at that table. Raises Problem."""
        from p2pdoubt.store.journal import phones_home, take_all_unfinished

        with contextlib.ExitStack() as on_failure:
            found = take_all_unfinished(phones_home(self._options.home), table_id)
            for journal, _ in found:
                on_failure.callback(journal.close)
            for journal, saved in found:
                if saved.phone:
                    self._bring_back(journal, saved, saved.phone)
                else:
                    journal.close()
            on_failure.pop_all()

    def _bring_back(self, journal: "Journal", saved: "Saved", label: "PhoneLabel") -> None:
        if not self.is_serving:
            self._resumed_owner = label.carried_by
            interface = self._options.interface or saved.binding.interface
            self._options = replace(self._options, interface=interface)
            self.site.port = (
                label.web_port if self._options.web_port is None else self._options.web_port
            )
            door = self.site.pages.door
            door.code = label.door_code or door.code
            self.invite()
        role = Role(may_watch=True, carried_by=label.carried_by)

        def opener(listener: Listener) -> Table:
            return self._driver().open(
                lambda planner: planner.resume(journal, saved, role, None), listener, carried=True
            )

        name, closed = saved.credentials.name, label.keeps_closed
        preferences = Preferences(name, coached=True, bell=False, keeps_closed=closed)
        self.site.call(lambda: self.site.pages.guests.add(label.keys, preferences, opener))
