"""The three ways to a table: host it, find and join it, or resume it. On the network thread."""

import contextlib
import errno
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from p2pdoubt.api.ports import Listing, Problem, TableOptions
from p2pdoubt.crypto.entropy import SYSTEM
from p2pdoubt.crypto.signing import Signer
from p2pdoubt.net import addresses
from p2pdoubt.net.endpoint import Endpoint
from p2pdoubt.net.finder import Finder
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.store import files
from p2pdoubt.store.journal import take_unfinished
from p2pdoubt.store.saved import Binding
from p2pdoubt.store.writer import Writer
from p2pdoubt.table.effects import Credentials, JournalEntry
from p2pdoubt.table.lobby.hosting import Succession
from p2pdoubt.table.participant import Participant
from p2pdoubt.table.role import Role
from p2pdoubt.wire.addresses import Address
from p2pdoubt.wire.roster import NONCE_SIZE, Roster

_SEED_SIZE = 32


@dataclass(frozen=True)
class Plan:
    """A table that is ready to be sat at."""

    laptop: Participant
    writer: Writer
    endpoint: Endpoint | None  # None for a solo game, which opens no socket to the network
    known: Mapping[bytes, Sequence[Address]] = field(default_factory=dict)
    history: Sequence[JournalEntry] = ()


class TablePlanner:
    """Each way raises Problem or StoreError."""

    def __init__(self, home: Path, interface: str | None) -> None:
        self._home = home
        self._interface = interface
        self._finder: Finder | None = None

    @property
    def finder(self) -> Finder | None:
        """None while nobody is looking for tables. Any thread may ask."""
        return self._finder

    def start_listing(self, port: int | None = None) -> Finder:
        if self._finder is None:
            self._finder = Finder(_listen(SYSTEM(_SEED_SIZE), Binding(self._interface, port)))
        return self._finder

    async def stop_listing(self) -> None:
        finder, self._finder = self._finder, None
        if finder:
            await finder.endpoint.close()

    async def host(self, name: str, options: TableOptions, role: Role, *, offline: bool) -> Plan:
        await self.stop_listing()
        table = options.table or ("Practice" if offline else f"{name}'s table")
        seed, table_id = SYSTEM(_SEED_SIZE), SYSTEM(NONCE_SIZE)
        credentials = Credentials(seed, SYSTEM(_SEED_SIZE), table_id, 1, table, name, offline)
        roster = Roster(table_id, 1, table, options.private, options.rules or HouseRules(), ())
        bots = (options.level,) * options.bots
        start = Succession(roster, (Signer(seed).key,), (), options.seats, bots)
        laptop = Participant(credentials, role, SYSTEM, time.monotonic(), start=start)
        binding = Binding(self._interface, options.port)
        writer = Writer(self._home, laptop.key, binding=binding)
        return Plan(laptop, writer, None if offline else _listen(seed, binding))

    async def join(self, name: str, target: Listing | str | None, role: Role) -> Plan:
        finder = self.start_listing()
        contact = await finder.find(target)
        finder.stop(contact)
        self._finder = None
        endpoint, info, key = finder.endpoint, contact.info, contact.link.key
        credentials = Credentials(
            endpoint.seed, SYSTEM(_SEED_SIZE), info.table_id, info.number, info.name, name, False
        )
        laptop = Participant(credentials, role, SYSTEM, time.monotonic(), contacts=[key])
        writer = Writer(self._home, laptop.key, binding=Binding(self._interface))
        return Plan(laptop, writer, endpoint, {key: [contact.address]})

    async def resume(self, role: Role, port: int | None) -> Plan:
        """The game keeps its interface and its port, unless this run names others."""
        await self.stop_listing()
        journal, saved = take_unfinished(self._home)
        credentials, known, kept = saved.next_credentials, saved.addresses, saved.binding
        binding = Binding(self._interface or kept.interface, kept.port if port is None else port)
        async with contextlib.AsyncExitStack() as on_failure:
            on_failure.callback(journal.close)
            endpoint = None
            if not credentials.offline:
                endpoint = _listen(credentials.identity_seed, binding, any_port=port is None)
                on_failure.push_async_callback(endpoint.close)
            try:
                journal.resume(saved, binding)
            except OSError as error:
                raise files.cannot_write(error, self._home) from None
            laptop = Participant(credentials, role, SYSTEM, time.monotonic(), contacts=list(known))
            on_failure.pop_all()
        writer = Writer(self._home, laptop.key, journal, binding)
        return Plan(laptop, writer, endpoint, known, saved.entries)


def _listen(seed: bytes, binding: Binding, *, any_port: bool = False) -> Endpoint:
    """With `any_port`, another will do if that one is taken."""
    interface, port = binding.interface, binding.port
    try:
        return Endpoint(seed, interface, port)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            mine = ", ".join(addresses.own_hosts(None))
            cure = f"{interface} is not an address of this laptop: give --interface one of {mine}."
        elif port and error.errno in (errno.EADDRINUSE, errno.EACCES):
            if any_port:
                return _listen(seed, replace(binding, port=None))
            cure = f"Port {port} is taken or not allowed: choose another, or leave --port out."
        else:
            cure = f"The network cannot be opened ({error.strerror}): run `p2pdoubt doctor`."
        raise Problem(cure) from None
