"""The network thread, on which this process stays at one table at a time, with all its nodes.

The screen has the main thread, and may block there without silencing the seat.
"""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from typing import Any

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Listing, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.app.live_table import LiveTable
from p2pdoubt.app.planner import Plan, TablePlanner
from p2pdoubt.app.worker import Worker
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.protocol.ledger.checks import Checks

_LEAVE_WITHIN_S = 3
_STOP_WITHIN_S = 2

log = logging.getLogger(__name__)


class Driver:
    """Its methods may be called from any thread."""

    def __init__(self, planner: TablePlanner, pace: float) -> None:
        self._planner = planner
        self._pace = pace
        self._tables: list[LiveTable] = []
        self._worker = Worker()
        self._checks = Checks()
        self._at_a_table = asyncio.Lock()
        self._death: Future[Update] = Future()  # of the network thread
        # One kind of loop on every system, so that Windows runs the code that is tested.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda loop, context: log.info("asyncio: %s", context))
        threading.Thread(target=self._run_network, name="network", daemon=True).start()

    def tables(self) -> tuple[Listing, ...]:
        finder = self._planner.finder
        if finder is None:
            # If it fails, the list stays empty, and joining says why.
            self._submit(self._start_listing(None))
        return finder.listings if finder else ()

    def hints(self) -> tuple[str, ...] | None:
        """What the search for tables suggests, if there is one."""
        finder = self._planner.finder
        return finder.hints() if finder else None

    def start_listing(self, port: int) -> None:
        self._submit(self._start_listing(port)).result()

    @property
    def at_the_table(self) -> Switchboard | None:
        """Of a node that can tell another the way to the table."""
        nodes = (table.running for table in list(self._tables))
        return next((n.switchboard for n in nodes if n and n.plan.endpoint and n.is_open), None)

    def open(
        self,
        plan: Callable[[TablePlanner], Awaitable[Plan]],
        listener: Listener,
        *,
        carried: bool = False,
    ) -> LiveTable:
        """My own node waits for my last to close. A `carried` one runs beside the others."""
        table = LiveTable(self._loop, listener)
        self._tables.append(table)
        self._checks.shared |= carried
        if self._death.done():
            table.end(self._death.result())

        async def run() -> None:
            async with contextlib.nullcontext() if carried else self._at_a_table:
                last = await table.run(plan(self._planner), self._worker, self._checks, self._pace)
            self._tables.remove(table)
            table.end(last)

        self._submit(run())
        return table

    def close(self, command: Leave) -> None:
        """Has every node leave, and stops announcing."""
        tables = list(self._tables)
        for table in tables:
            table.send(command)
        for table in tables:
            table.wait(_LEAVE_WITHIN_S)
        with contextlib.suppress(TimeoutError):
            self._submit(self._planner.stop_listing()).result(_STOP_WITHIN_S)

    async def _start_listing(self, port: int | None) -> None:
        if not self._at_a_table.locked():
            self._planner.start_listing(port)

    def _run_network(self) -> None:
        try:
            self._loop.run_forever()
        except Exception as error:
            self._death.set_result(Update(TableView(), Closed(report_fault(error))))
            for table in list(self._tables):
                table.end(self._death.result())

    def _submit(self, work: Coroutine[Any, Any, None]) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)
