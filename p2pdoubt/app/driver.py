"""The network thread, on which this process stays at one table at a time.

The screen has the main thread, and may block there without silencing the seat.
"""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from typing import Any

from p2pdoubt.api.events import Closed
from p2pdoubt.api.ports import Listener, Listing, report_fault
from p2pdoubt.app.live_node import LiveNode
from p2pdoubt.app.planner import Plan, TablePlanner
from p2pdoubt.app.worker import Worker
from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.node.viewers import OWN_PLAYER

_LEAVE_WITHIN_S = 3
_STOP_WITHIN_S = 2

log = logging.getLogger(__name__)


class Driver:
    """Its methods may be called from any thread."""

    def __init__(self, planner: TablePlanner, pace: float) -> None:
        self._planner = planner
        self._pace = pace
        self._nodes: list[LiveNode] = []
        self._label: JournalEntry | None = None
        self._worker = Worker()
        self._at_a_table = asyncio.Lock()
        self._death: Future[Closed] = Future()  # of the network thread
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
    def node(self) -> LiveNode | None:
        """The one that phones and big screens join."""
        return next((node for node in list(self._nodes) if not node.ending), None)

    def open(
        self, plan: Callable[[TablePlanner], Awaitable[Plan]], listener: Listener | None
    ) -> LiveNode:
        """`listener` is the laptop's own player's, who waits until their last table has closed."""
        node = LiveNode(self._loop)
        self._nodes = [*(each for each in self._nodes if not each.ending), node]
        if listener:
            node.attach(OWN_PLAYER, listener)
        if self._label:
            node.label(self._label)
        if self._death.done():
            node.end(self._death.result())

        async def run() -> None:
            async with self._at_a_table if listener else contextlib.nullcontext():
                running = asyncio.create_task(
                    node.run(plan(self._planner), self._worker, self._pace)
                )
                running.add_done_callback(lambda _: node.is_free_of_its_player.set())
                await node.is_free_of_its_player.wait()
            await running

        self._submit(run())
        return node

    def label(self, entry: JournalEntry) -> None:
        """Puts this in the journal of every node, now and later."""
        self._label = entry
        for node in list(self._nodes):
            node.label(entry)

    def close(self, *, keep_seats: bool) -> None:
        """Has every node leave, and stops announcing."""
        nodes = list(self._nodes)
        for node in nodes:
            node.shut_down(keep_seats=keep_seats)
        for node in nodes:
            node.wait(_LEAVE_WITHIN_S)
        with contextlib.suppress(TimeoutError):
            self._submit(self._planner.stop_listing()).result(_STOP_WITHIN_S)

    async def _start_listing(self, port: int | None) -> None:
        if not self._at_a_table.locked():
            self._planner.start_listing(port)

    def _run_network(self) -> None:
        try:
            self._loop.run_forever()
        except Exception as error:
            self._death.set_result(Closed(report_fault(error), is_kept=True))
            for node in list(self._nodes):
                node.end(self._death.result())

    def _submit(self, work: Coroutine[Any, Any, None]) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)
