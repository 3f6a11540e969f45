"""Gets a node's keys, journal and socket ready. All of this runs on the network thread."""

import contextlib
import errno
from dataclasses import dataclass, replace
from pathlib import Path

from p2pdoubt.api.people import Person
from p2pdoubt.api.ports import Listing, Problem, TableOptions
from p2pdoubt.net import addresses
from p2pdoubt.net.endpoint import Endpoint
from p2pdoubt.net.finder import Finder
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto.entropy import SYSTEM
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.roster import NONCE_SIZE
from p2pdoubt.store import files
from p2pdoubt.store.journal import Journal
from p2pdoubt.store.saved import Binding, Saved
from p2pdoubt.store.writer import Writer

_SEED_SIZE = 32


@dataclass(frozen=True)
class Plan:
    """All that a node needs in order to start."""

    arrival: Arrival
    writer: Writer
    endpoint: Endpoint | None  # None for a solo game, which opens no socket to the network


class TablePlanner:
    """Makes the `Plan` to host, join or resume a table, or raises Problem or StoreError."""

    def __init__(self, home: Path, interface: str | None) -> None:
        self.finder: Finder | None = None  # while tables are looked for; any thread may read it
        self._home = home
        self._interface = interface
        # A party from an old journal is several nodes, which must find each other in this process.
        self._resumed_here: dict[bytes, tuple[Address, ...]] = {}

    def start_listing(self, port: int | None = None) -> Finder:
        if self.finder is None:
            self.finder = Finder(self._listen(SYSTEM(_SEED_SIZE), Binding(self._interface, port)))
        return self.finder

    async def stop_listing(self) -> None:
        finder = self.finder
        self.finder = None
        if finder:
            await finder.endpoint.close()

    async def host(
        self, name: str, person: Person | None, options: TableOptions, role: Role, *, offline: bool
    ) -> Plan:
        """Plans a new table. `name` is the laptop's owner's, and at a party `person` is None."""
        await self.stop_listing()
        usual_table = "Practice" if offline else f"{name}'s table"
        seed = SYSTEM(_SEED_SIZE)
        binding = Binding(self._interface, options.port)
        mine = Credentials(
            identity_seed=seed,
            card_seed=SYSTEM(_SEED_SIZE),
            table_id=SYSTEM(NONCE_SIZE),
            number=1,
            table=options.table or usual_table,
            name=name,
            offline=offline,
        )
        endpoint = None if offline else self._listen(seed, binding)
        return self._plan(Arrival.hosting(mine, person, role, options), binding, endpoint)

    async def join(self, person: Person, target: Listing | str | None, role: Role) -> Plan:
        finder = self.start_listing()
        contact = await finder.find(target)
        finder.stop(contact)
        self.finder = None
        mine = Credentials(
            identity_seed=finder.endpoint.seed,
            card_seed=SYSTEM(_SEED_SIZE),
            table_id=contact.info.table_id,
            number=contact.info.number,
            table=contact.info.name,
            name=person.name,
            offline=False,
        )
        arrival = Arrival(mine, person, role, {contact.link.key: [contact.address]})
        return self._plan(arrival, Binding(self._interface), finder.endpoint)

    async def resume(self, journal: Journal, saved: Saved, role: Role, port: int | None) -> Plan:
        """Plans a return to a saved table, on its old interface and port unless given others."""
        mine = saved.next_credentials
        kept = saved.binding
        self._interface = self._interface or kept.interface
        binding = Binding(self._interface, kept.port if port is None else port)
        async with contextlib.AsyncExitStack() as on_failure:
            on_failure.callback(journal.close)
            await self.stop_listing()
            endpoint = None
            if not mine.offline:
                endpoint = self._listen(mine.identity_seed, binding, any_port=port is None)
                on_failure.push_async_callback(endpoint.close)
            try:
                journal.resume(saved, binding)
            except OSError as error:
                raise files.cannot_write(error, self._home) from None
            on_failure.pop_all()
        contacts = {**saved.addresses, **self._resumed_here}
        if endpoint and saved.phones:
            self._resumed_here[endpoint.signer.key] = endpoint.addresses
        arrival = Arrival(mine, None, role, contacts, saved.entries)
        return self._plan(arrival, binding, endpoint, journal)

    def _plan(
        self,
        arrival: Arrival,
        binding: Binding,
        endpoint: Endpoint | None,
        journal: Journal | None = None,
    ) -> Plan:
        laptop = Signer(arrival.credentials.identity_seed).key
        writer = Writer(self._home, laptop, journal, binding)
        return Plan(arrival, writer, endpoint)

    def _listen(self, seed: bytes, binding: Binding, *, any_port: bool = False) -> Endpoint:
        """Opens the node's socket. With `any_port`, another port will do if its own is taken."""
        interface = binding.interface
        port = binding.port
        try:
            return Endpoint(seed, interface, port)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                cure = addresses.not_mine(interface)
            elif port and error.errno in (errno.EADDRINUSE, errno.EACCES):
                if any_port:
                    return self._listen(seed, replace(binding, port=None))
                cure = f"Port {port} is taken or not allowed: choose another, or leave --port out."
            else:
                cure = f"The network cannot be opened ({error.strerror}): run `p2pdoubt doctor`."
            raise Problem(cure) from None
