"""One stay at a table: joins its worker to its links, and is the Table that the player holds."""

import asyncio
import random
import threading
from collections.abc import Awaitable, Callable

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Problem, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.app.planner import Plan
from p2pdoubt.app.worker import Outlet, Worker
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.net.table_links import TableLinks
from p2pdoubt.store.files import StoreError


class LiveTable:
    """`run` belongs to the network thread. The other methods may be called from any."""

    def __init__(self, loop: asyncio.AbstractEventLoop, pace: float, listener: Listener) -> None:
        self._loop = loop
        self._pace = pace
        self._listener = listener
        self._ended = threading.Event()
        self._planning: asyncio.Future[Plan] | None = None
        self._worker: Worker | None = None
        self._early: list[Command] = []  # sent while there was no worker yet

    def send(self, command: Command) -> None:
        if not self._ended.is_set():
            self._later(self._send, command)

    def wait(self, seconds: float) -> None:
        self._ended.wait(seconds)

    def end(self, last: Update) -> None:
        if not self._ended.is_set():
            self._ended.set()
            self._listener(last)

    async def run(self, plan: Awaitable[Plan]) -> Update:
        """Gives the last update, whatever happens."""
        problem = None
        try:
            self._planning = asyncio.ensure_future(plan)
            return await self._sit(await self._planning)
        except (Problem, StoreError) as error:
            problem = str(error)
        except asyncio.CancelledError:
            pass  # the player left while the table was being looked for
        except Exception as error:
            problem = report_fault(error)
        return Update(TableView(), Closed(problem))

    async def _sit(self, plan: Plan) -> Update:
        links = None
        finished: asyncio.Future[Update] = self._loop.create_future()
        outlet = Outlet(
            lambda report, frames: self._later(links.deliver, report, frames) if links else None,
            self._listener,
            lambda last: self._later(finished.set_result, last),
        )
        autopilots = Autopilots(self._pace, random.SystemRandom())
        worker = self._worker = Worker(plan.laptop, plan.writer, autopilots, outlet)
        if plan.endpoint:
            links = TableLinks(plan.endpoint, worker, plan.known)
        for command in self._early:
            worker.command(command)
        worker.start(plan.history)
        last = await finished
        if links and plan.endpoint:
            await links.say_goodbye()
            await plan.endpoint.close()
        return last

    def _send(self, command: Command) -> None:
        if self._worker:
            self._worker.command(command)
        else:
            self._early.append(command)
            if isinstance(command, Leave) and self._planning:
                self._planning.cancel()

    def _later(self, callback: Callable[..., object], *values: object) -> None:
        self._loop.call_soon_threadsafe(callback, *values)
