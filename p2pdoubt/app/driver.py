"""Opens tables: starts the network thread, finds the table, and sets the worker going.

The screen has the main thread, and may block there without silencing the seat.
"""

import asyncio
import contextlib
import errno
import logging
import random
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Listing, Problem, TableOptions, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.app.worker import Outlet, Worker
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.crypto.entropy import SYSTEM
from p2pdoubt.crypto.signing import Signer
from p2pdoubt.net import addresses
from p2pdoubt.net.endpoint import Endpoint
from p2pdoubt.net.finder import Finder
from p2pdoubt.net.table_links import TableLinks
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.store import files, journal
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.journal import Journal
from p2pdoubt.store.writer import Writer
from p2pdoubt.table.effects import Credentials, JournalEntry
from p2pdoubt.table.laptop import Laptop, Role
from p2pdoubt.table.lobby.gathering import Succession
from p2pdoubt.wire.addresses import Address
from p2pdoubt.wire.roster import NONCE_SIZE, Roster

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    """A table that is ready to be sat at."""

    laptop: Laptop
    endpoint: Endpoint | None  # None for a solo game, which opens no socket to the network
    known: Mapping[bytes, Sequence[Address]] = field(default_factory=dict)
    journal: Journal | None = None
    notes: Sequence[JournalEntry] = ()


class TableHandle:
    """The handle of one stay at a table."""

    def __init__(self, loop: asyncio.AbstractEventLoop, listener: Listener) -> None:
        self.done = threading.Event()
        self.planning: asyncio.Future[Plan] | None = None
        self.worker: Worker | None = None
        self.early: list[Command] = []
        self._loop = loop
        self._listener = listener

    def end(self, last: Update) -> None:
        if not self.done.is_set():
            self.done.set()
            self._listener(last)

    def send(self, command: Command) -> None:
        self._loop.call_soon_threadsafe(self._send, command)

    def _send(self, command: Command) -> None:
        if self.worker:
            self.worker.command(command)
        else:
            self.early.append(command)
            if isinstance(command, Leave) and self.planning:
                self.planning.cancel()


class Driver:
    def __init__(self, home: Path, interface: str | None, pace: float) -> None:
        self._home = home
        self._interface = interface
        self._pace = pace
        self._finder: Finder | None = None
        self._handle: TableHandle | None = None
        self._one_at_a_time = asyncio.Lock()
        self._death: Future[Update] = Future()  # of the network thread
        # One kind of loop on every system, so that Windows runs the code that is tested.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda loop, context: log.info("asyncio: %s", context))
        threading.Thread(target=self._run_network, name="network", daemon=True).start()

    def tables(self) -> tuple[Listing, ...]:
        finder = self._finder
        if finder is None and not self._one_at_a_time.locked():
            # If it fails, the list stays empty, and joining says why.
            self._submit(self._start_listing(None))
        return finder.listings if finder else ()

    def start_listing(self, port: int) -> None:
        self._submit(self._start_listing(port)).result()

    def host(
        self, name: str, options: TableOptions, role: Role, listener: Listener, *, offline: bool
    ) -> TableHandle:
        async def plan() -> Plan:
            await self._stop_listing()
            table = options.table or ("Practice" if offline else f"{name}'s table")
            credentials = Credentials(
                SYSTEM(32), SYSTEM(32), SYSTEM(NONCE_SIZE), 1, table, name, offline
            )
            roster = Roster(
                credentials.table_id, 1, table, options.private, options.rules or HouseRules(), ()
            )
            heirs, bots = (Signer(credentials.identity_seed).key,), (options.level,) * options.bots
            start = Succession(roster, heirs, (), options.seats, bots)
            laptop = Laptop(credentials, role, SYSTEM, time.monotonic(), start=start)
            return Plan(
                laptop, None if offline else self._endpoint(credentials.identity_seed, options.port)
            )

        return self._begin(plan, listener)

    def join(
        self, name: str, target: Listing | str | None, role: Role, listener: Listener
    ) -> TableHandle:
        async def plan() -> Plan:
            finder = self._finder = self._finder or Finder(self._endpoint(SYSTEM(32), None))
            contact = await finder.find(target)
            finder.stop(contact)
            self._finder = None
            info, key = contact.info, contact.link.key
            credentials = Credentials(
                finder.endpoint.seed, SYSTEM(32), info.table_id, info.number, info.name, name, False
            )
            laptop = Laptop(credentials, role, SYSTEM, time.monotonic(), contacts=[key])
            return Plan(laptop, finder.endpoint, {key: [contact.address]})

        return self._begin(plan, listener)

    def resume(self, role: Role, listener: Listener) -> TableHandle:
        async def plan() -> Plan:
            await self._stop_listing()
            held, saved = journal.take_unfinished(self._home)
            with contextlib.ExitStack() as on_failure:
                on_failure.callback(held.close)
                try:
                    held.resume(saved)
                except OSError as error:
                    raise files.cannot_write(error, self._home) from None
                credentials, known = saved.next_credentials, saved.addresses
                laptop = Laptop(credentials, role, SYSTEM, time.monotonic(), contacts=list(known))
                endpoint = (
                    None if credentials.offline else self._endpoint(credentials.identity_seed, None)
                )
                on_failure.pop_all()
            return Plan(laptop, endpoint, known, held, saved.notes)

        return self._begin(plan, listener)

    def close(self, command: Leave) -> None:
        """Leaves any table that is still open, and stops announcing."""
        if self._handle and not self._handle.done.is_set():
            self._handle.send(command)
            self._handle.done.wait(3)
        with contextlib.suppress(TimeoutError):
            self._submit(self._stop_listing()).result(2)

    def _run_network(self) -> None:
        try:
            self._loop.run_forever()
        except Exception as error:
            self._death.set_result(Update(TableView(), Closed(report_fault(error))))

    def _submit(self, work: Coroutine[Any, Any, None]) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def _endpoint(self, seed: bytes, port: int | None) -> Endpoint:
        interface = self._interface
        try:
            return Endpoint(seed, interface, port)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                mine = ", ".join(addresses.own_hosts(None))
                cure = (
                    f"{interface} is not an address of this laptop: give --interface one of {mine}."
                )
            elif port and error.errno in (errno.EADDRINUSE, errno.EACCES):
                cure = f"Port {port} is taken or not allowed: choose another, or leave --port out."
            else:
                cure = f"The network cannot be opened ({error.strerror}): run `p2pdoubt doctor`."
            raise Problem(cure) from None

    async def _start_listing(self, port: int | None) -> None:
        if self._finder is None and not self._one_at_a_time.locked():
            self._finder = Finder(self._endpoint(SYSTEM(32), port))

    async def _stop_listing(self) -> None:
        finder, self._finder = self._finder, None
        if finder:
            await finder.endpoint.close()

    def _begin(self, plan: Callable[[], Awaitable[Plan]], listener: Listener) -> TableHandle:
        handle = self._handle = TableHandle(self._loop, listener)
        self._death.add_done_callback(lambda death: handle.end(death.result()))

        async def stay() -> None:
            last = Update(TableView(), Closed())
            async with self._one_at_a_time:
                try:
                    handle.planning = asyncio.ensure_future(plan())
                    last = await self._sit(await handle.planning, handle, listener)
                except (Problem, StoreError) as problem:
                    last = replace(last, event=Closed(str(problem)))
                except asyncio.CancelledError:
                    pass  # the player left while the table was being looked for
                except Exception as error:
                    last = replace(last, event=Closed(report_fault(error)))
            handle.end(last)

        self._submit(stay())
        return handle

    async def _sit(self, plan: Plan, handle: TableHandle, listener: Listener) -> Update:
        loop, links = self._loop, None
        finished: asyncio.Future[Update] = loop.create_future()

        def later(callback: Callable[..., object], *values: object) -> None:
            loop.call_soon_threadsafe(callback, *values)

        outlet = Outlet(
            lambda report, frames: later(links.deliver, report, frames) if links else None,
            listener,
            lambda last: later(finished.set_result, last),
        )
        writer = Writer(self._home, plan.laptop.key, plan.journal)
        worker = Worker(plan.laptop, writer, Autopilots(self._pace, random.SystemRandom()), outlet)
        if plan.endpoint:
            links = TableLinks(plan.endpoint, worker, plan.known)
        handle.worker = worker
        for command in handle.early:
            worker.command(command)
        worker.start(plan.notes)
        last = await finished
        if links and plan.endpoint:
            await links.say_goodbye()
            await plan.endpoint.close()
        return last
