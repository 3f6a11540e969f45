"""One node in the real world: its disk, its links and its thread. A player holds it as a Table."""

import asyncio
import random
import threading
import time
from collections.abc import Awaitable, Sequence
from dataclasses import replace

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Problem, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.app.planner import Plan
from p2pdoubt.app.worker import Worker
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.net.table_links import TableLinks
from p2pdoubt.node.effects import JournalEntry, Report, Storage
from p2pdoubt.node.node import Node, Outgoing
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.protocol.crypto.entropy import SYSTEM
from p2pdoubt.protocol.ledger.checks import Checks
from p2pdoubt.store.files import StoreError


class LiveTable:
    """`run` belongs to the network thread. The other methods may be called from any."""

    def __init__(self, loop: asyncio.AbstractEventLoop, listener: Listener) -> None:
        self.running: _RunningNode | None = None
        self._loop = loop
        self._listener = listener
        self._ended = threading.Event()
        self._planning: asyncio.Future[Plan] | None = None
        self._label: JournalEntry | None = None
        self._early: list[Command] = []  # sent while there was no node yet

    def send(self, command: Command) -> None:
        if not self._ended.is_set():
            self._loop.call_soon_threadsafe(self._send, command)

    def label(self, entry: JournalEntry) -> None:
        """Puts this in the node's journal, and in each of its later ones."""
        self._loop.call_soon_threadsafe(self._set_label, entry)

    def wait(self, seconds: float) -> None:
        self._ended.wait(seconds)

    def end(self, last: Update) -> None:
        self.running = None
        if not self._ended.is_set():
            self._ended.set()
            self._listener(last)

    async def run(
        self, plan: Awaitable[Plan], worker: Worker, checks: Checks, pace: float
    ) -> Update:
        """Gives the last update, whatever happens."""
        try:
            self._planning = asyncio.ensure_future(plan)
            self.running = _RunningNode(await self._planning, self._listener, worker, checks, pace)
            if self._label:
                self.running.plan.writer.label(self._label)
            for command in self._early:
                self.running.node.command(command)
            return await self.running.run()
        except asyncio.CancelledError:  # the player left while the table was being looked for
            return Update(TableView(), Closed())
        except Exception as error:
            return Update(TableView(), _closed_by(error))

    def _set_label(self, entry: JournalEntry) -> None:
        self._label = entry
        if running := self.running:
            running.node.post(lambda now: running.plan.writer.label(entry))

    def _send(self, command: Command) -> None:
        if self.running:
            self.running.node.command(command)
        else:
            self._early.append(command)
            if isinstance(command, Leave) and self._planning:
                self._planning.cancel()


class _RunningNode:
    """A job for the worker, and the node's surroundings there."""

    def __init__(
        self, plan: Plan, listener: Listener, worker: Worker, checks: Checks, pace: float
    ) -> None:
        self.plan = plan
        self._worker = worker
        self._listener = listener
        self._loop = asyncio.get_running_loop()
        self._finished: asyncio.Future[Update] = self._loop.create_future()
        self._last = Update(TableView())
        self._due_at = 0.0
        bots = Autopilots(pace, random.SystemRandom())
        self.node = Node(plan.arrival, self, bots, SYSTEM, time.monotonic, checks)
        self.switchboard = Switchboard(self.node, plan.arrival, time.monotonic())
        self._links = TableLinks(plan.endpoint, self.switchboard) if plan.endpoint else None

    async def run(self) -> Update:
        self._worker.add(self)
        last = await self._finished
        if self._links and self.plan.endpoint:
            await self._links.say_goodbye()
            await self.plan.endpoint.close()
        return last

    @property
    def is_open(self) -> bool:
        return not isinstance(self._last.event, Closed)

    @property
    def due_at(self) -> float:
        return 0.0 if self.node.has_input else self._due_at

    def step(self) -> bool:
        try:
            self._due_at = self.node.step()
            # Only now, when what the others are waiting for has been sent.
            if self.plan.writer.unsaved_record:
                raise self.plan.writer.unsaved_record
        except Exception as error:
            self._last = replace(self._last, event=_closed_by(error))
        if not self.is_open:
            self.plan.writer.close()
            self._loop.call_soon_threadsafe(self._finished.set_result, self._last)
        return self.is_open

    def wake(self) -> None:
        self._worker.wake()

    def store(self, effects: Sequence[Storage]) -> str | None:
        record = self.plan.writer.keep(effects)
        return str(record) if record else None

    def deliver(self, report: Report, frames: Outgoing) -> None:
        if self._links:
            self._loop.call_soon_threadsafe(self._links.deliver, report, frames)

    def show(self, update: Update) -> None:
        self._last = update
        if self.is_open:
            self._listener(update)


def _closed_by(error: Exception) -> Closed:
    return Closed(str(error) if isinstance(error, Problem | StoreError) else report_fault(error))
