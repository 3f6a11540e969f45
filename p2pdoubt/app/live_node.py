"""One node in the real world, with its disk and its links.

A front end is given its table at once, while finding the table may take seconds. So `LiveNode`
exists from the start, and keeps what it is asked until there is a `_RunningNode` to hand it to.
Commands go from any thread, through the network thread, to the protocol thread. Updates come back
from there to each viewer's listener.
"""

import asyncio
import random
import threading
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from p2pdoubt.api import clock
from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Problem, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.app.planner import Plan
from p2pdoubt.app.protocol_thread import ProtocolThread
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.net.table_links import TableLinks
from p2pdoubt.node.effects import JournalEntry, Report, Storage
from p2pdoubt.node.node import Node, Outgoing
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.node.viewers import OWN_PLAYER, Viewer
from p2pdoubt.protocol.crypto.entropy import SYSTEM
from p2pdoubt.store.files import StoreError

# An action is done to the node on the protocol thread, and is given the time.
_Action = Callable[["_RunningNode", float], object]


@dataclass(frozen=True)
class ViewerTable:
    """The `Table` of one viewer, such as the laptop's own player, a phone or a big screen."""

    node: "LiveNode"
    handle: str

    def send(self, command: Command) -> None:
        self.node.command(self.handle, command)


class LiveNode:
    """A node as its viewers see it, from the search for its table until it ends.

    `run` belongs to the network thread. The other methods may be called from any thread.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.ending: Closed | None = None
        self.own_player_has_left = asyncio.Event()
        self._loop = loop
        self._running: _RunningNode | None = None
        self._planning: asyncio.Future[Plan] | None = None
        self._early: list[_Action] = []  # what was asked before the node was running
        self._listeners: dict[str, Listener] = {}
        self._latest: dict[str, Update] = {}  # by handle, for each viewer who has arrived
        self._lock = threading.Lock()
        self._ended = threading.Event()

    @property
    def has_finished_a_game(self) -> bool:
        participant = self._running.node.participant if self._running else None
        return bool(participant and participant.lobby and participant.live_game)

    def attach(self, handle: str, listener: Listener, viewer: Viewer | None = None) -> ViewerTable:
        """Brings a viewer to the node, under a handle that names them from then on.

        The laptop's own player needs no `viewer`, since they arrive with the node.
        """

        def arrive(running: _RunningNode, now: float) -> None:
            self._latest[handle] = Update(TableView())
            if viewer:
                running.node.participant.arrive(handle, viewer, now)

        with self._lock:
            if self.ending:
                listener(Update(TableView(), self.ending))
            self._listeners[handle] = listener
        if viewer:
            self._post(arrive)
        else:
            self._latest[handle] = Update(TableView())
        return ViewerTable(self, handle)

    def command(self, handle: str, command: Command) -> None:
        gives_up = handle == OWN_PLAYER and isinstance(command, Leave)
        self._post(
            lambda running, now: running.node.participant.command(handle, command, now),
            ends_the_search=gives_up,
        )

    def label_viewer(self, handle: str, label: bytes) -> None:
        def set_label(running: _RunningNode, now: float) -> None:
            if viewer := running.node.participant.viewers.get(handle):
                viewer.label = label

        self._post(set_label)

    def label(self, entry: JournalEntry) -> None:
        """Puts this in the node's journal, and in each of its later ones."""
        self._post(lambda running, now: running.plan.writer.label(entry))

    def shut_down(self, *, keep_seats: bool) -> None:
        self._post(
            lambda running, now: running.node.participant.shut_down(keep_seats=keep_seats),
            ends_the_search=True,
        )

    def wait(self, seconds: float) -> bool:
        """Waits at most that long for the node to end, and says whether it has."""
        return self._ended.wait(seconds)

    async def run(
        self, plan: Awaitable[Plan], protocol_thread: ProtocolThread, pace: float
    ) -> None:
        """Waits for the plan and runs the node. Whatever happens, each viewer hears its end."""
        try:
            self._planning = asyncio.ensure_future(plan)
            running = _RunningNode(await self._planning, self._show, protocol_thread, pace)
            self._running = running
            for action in self._early:
                self._hand_over(action, ends_the_search=False)
            ending = await running.run()
        except asyncio.CancelledError:  # The player left while the table was being looked for.
            ending = Closed()
        except Exception as error:
            ending = _closed_by(error)
        self.end(ending)

    def end(self, ending: Closed) -> None:
        with self._lock:
            if self.ending:
                return
            self.ending = ending
            listeners = self._listeners
            self._listeners = {}
        for handle, listener in listeners.items():
            last = self._latest.get(handle, Update(TableView()))
            if isinstance(last.event, Closed):
                listener(last)  # This is the update that `_show` held back.
            else:
                listener(Update(last.view, ending))
        self._ended.set()

    def _show(self, handle: str, update: Update) -> None:
        """Passes one of the node's updates to a viewer, unless they have not yet arrived."""
        if handle not in self._latest:
            return
        self._latest[handle] = update
        if not isinstance(update.event, Closed):
            self._listeners[handle](update)
        elif self._running and not self._running.node.participant.closed:
            # Only this viewer is leaving, so they hear at once. If the whole node is closing,
            # `end` tells them instead, once the node's last frames have gone out.
            del self._latest[handle]
            self._listeners.pop(handle)(update)
            if handle == OWN_PLAYER:
                self._loop.call_soon_threadsafe(self.own_player_has_left.set)

    def _post(self, action: _Action, *, ends_the_search: bool = False) -> None:
        """Sends an action to the node. With `ends_the_search`, no table is looked for any more."""
        if not self.ending:
            self._loop.call_soon_threadsafe(self._hand_over, action, ends_the_search)

    def _hand_over(self, action: _Action, ends_the_search: bool) -> None:
        if running := self._running:
            running.node.post(lambda now: action(running, now))
            return
        self._early.append(action)
        if ends_the_search and self._planning:
            self._planning.cancel()


class _RunningNode:
    """A node that has its plan, and is stepped as a `Job` on the protocol thread.

    It is also the node's surroundings: the node calls `wake`, `store`, `deliver` and `show`.
    """

    def __init__(
        self,
        plan: Plan,
        show: Callable[[str, Update], None],
        protocol_thread: ProtocolThread,
        pace: float,
    ) -> None:
        self.plan = plan
        self._show = show
        self._protocol_thread = protocol_thread
        self._loop = asyncio.get_running_loop()
        self._finished: asyncio.Future[Closed] = self._loop.create_future()
        self._due_at = 0.0
        bots = Autopilots(pace, random.SystemRandom())
        self.node = Node(plan.arrival, self, bots, SYSTEM, clock.now)
        switchboard = Switchboard(self.node, plan.arrival, clock.now())
        self._links = TableLinks(plan.endpoint, switchboard) if plan.endpoint else None

    async def run(self) -> Closed:
        self._protocol_thread.add(self)
        ending = await self._finished
        if self._links and self.plan.endpoint:
            await self._links.say_goodbye()
            await self.plan.endpoint.close()
        return ending

    @property
    def due_at(self) -> float:
        return 0.0 if self.node.has_input else self._due_at

    def step(self) -> bool:
        try:
            self._due_at = self.node.step()
            # A record that could not be saved ends the node only after the step, which has sent
            # what the other laptops are waiting for.
            if self.plan.writer.unsaved_record:
                raise self.plan.writer.unsaved_record
            ending = self.node.participant.ending
        except Exception as error:
            ending = _closed_by(error)
        if ending:
            self.plan.writer.close()
            self._loop.call_soon_threadsafe(self._finished.set_result, ending)
        return ending is None

    def wake(self) -> None:
        self._protocol_thread.wake()

    def store(self, effects: Sequence[Storage]) -> str | None:
        record = self.plan.writer.keep(effects)
        return str(record) if record else None

    def deliver(self, report: Report, frames: Outgoing) -> None:
        if self._links:
            self._loop.call_soon_threadsafe(self._links.deliver, report, frames)

    def show(self, handle: str, update: Update) -> None:
        self._show(handle, update)


def _closed_by(error: Exception) -> Closed:
    problem = str(error) if isinstance(error, Problem | StoreError) else report_fault(error)
    return Closed(problem, is_kept=True)
