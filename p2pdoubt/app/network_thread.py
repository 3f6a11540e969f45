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
from p2pdoubt.app.protocol_thread import ProtocolThread
from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.node.viewers import OWN_PLAYER

_LEAVE_WITHIN_S = 3
_STOP_WITHIN_S = 2

log = logging.getLogger(__name__)


class NetworkThread:
    """The thread that looks for tables, opens nodes and runs their links.

    Its methods may be called from any thread.
    """

    def __init__(self, planner: TablePlanner, pace: float) -> None:
        self._planner = planner
        self._pace = pace
        self._nodes: list[LiveNode] = []
        self._label: JournalEntry | None = None
        self._protocol_thread = ProtocolThread()
        self._at_a_table = asyncio.Lock()
        # This gets a result only if a fault ends the thread. Every node is then closed with it.
        self._death: Future[Closed] = Future()
        # Every system uses this one kind of loop, so that Windows runs the code that is tested.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda loop, context: log.info("asyncio: %s", context))
        threading.Thread(target=self._run_network, name="network", daemon=True).start()

    def tables(self) -> tuple[Listing, ...]:
        finder = self._planner.finder
        if finder is None:
            # If the search fails to start, the list stays empty, and joining says why.
            self._submit(self._start_listing(None))
            return ()
        return finder.listings

    def hints(self) -> tuple[str, ...] | None:
        """Gives the advice of the search for tables, or None if no search is running."""
        finder = self._planner.finder
        return finder.hints() if finder else None

    def start_listing(self, port: int) -> None:
        self._submit(self._start_listing(port)).result()

    @property
    def node(self) -> LiveNode | None:
        """The oldest node that is still running, which is the one that phones and screens join."""
        return next((node for node in list(self._nodes) if not node.ending), None)

    def open(
        self, plan: Callable[[TablePlanner], Awaitable[Plan]], listener: Listener | None
    ) -> LiveNode:
        """Returns a new node at once, which starts to run when `plan` has found its table.

        `listener` hears the updates of the laptop's own player, and is None at a party. That
        player is at one table at a time, so their node waits until they have left the last one.
        """
        node = LiveNode(self._loop)
        self._nodes = [*(each for each in self._nodes if not each.ending), node]
        if listener:
            node.attach(OWN_PLAYER, listener)
        if self._label:
            node.label(self._label)
        if self._death.done():
            node.end(self._death.result())

        async def run() -> None:
            one_at_a_time = self._at_a_table if listener else contextlib.nullcontext()
            async with one_at_a_time:
                running = asyncio.create_task(
                    node.run(plan(self._planner), self._protocol_thread, self._pace)
                )
                running.add_done_callback(lambda _: node.own_player_has_left.set())
                await node.own_player_has_left.wait()
            await running  # The node may go on without that player, for its phones.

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
