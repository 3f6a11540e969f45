"""A node's work, one step at a time: take inputs, work, journal, sync, send, tell."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from p2pdoubt.api.commands import Command
from p2pdoubt.api.events import Update
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import Notify, Report, Storage
from p2pdoubt.node.participant import Participant
from p2pdoubt.node.viewers import OWN_PLAYER
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.wire.codec import Malformed, Send

_MOST_INPUTS_AT_ONCE = 32


class PeerLink(Protocol):
    """A connection to another laptop, whose key is known."""

    key: bytes

    def send(self, frame: bytes) -> None: ...

    def abort(self) -> None: ...


# These are frames to go out, each with its link. None in place of a frame cuts the link.
Outgoing = list[tuple[PeerLink, bytes | None]]


class Surroundings(Protocol):
    """The world outside a node, which is a real laptop or the simulator."""

    def wake(self) -> None:
        """Asks for a step, since an input waits."""

    def store(self, effects: Sequence[Storage]) -> str | None:
        """Returns once the effects are on the disk, with the path of any record that it wrote."""

    def deliver(self, report: Report, frames: Outgoing) -> None:
        """Hands the report and the frames to the switchboard."""

    def show(self, handle: str, update: Update) -> None:
        """Shows an update to the viewer with that handle."""


class Node:
    """Runs a `Participant`. Inputs come from any thread, and take effect in order, in `step`."""

    def __init__(
        self,
        arrival: Arrival,
        outside: Surroundings,
        bots: Autopilots,
        entropy: Entropy,
        clock: Callable[[], float],
    ) -> None:
        self.participant = Participant(arrival, entropy, clock())
        self._outside = outside
        self._bots = bots
        self._clock = clock
        self._links: dict[bytes, PeerLink] = {}
        self._cut: list[PeerLink] = []
        self._report: Report | None = None
        self._inbox: deque[Callable[[float], object]] = deque(
            [lambda now: self.participant.restore(arrival, now, self._flush)]
        )

    @property
    def has_input(self) -> bool:
        return bool(self._inbox)

    def post(self, action: Callable[[float], object]) -> None:
        """Queues an action, which is called with the time of the step that takes it."""
        self._inbox.append(action)
        self._outside.wake()

    def command(self, command: Command, handle: str = OWN_PLAYER) -> None:
        self.post(lambda now: self.participant.command(handle, command, now))

    def link_up(self, link: PeerLink) -> None:
        def take(now: float) -> None:
            self._flush()  # What was meant for an older link must not slip into this one's stream.
            self._links[link.key] = link
            self.participant.peers.link_up(link.key)

        self.post(take)

    def link_down(self, link: PeerLink) -> None:
        self.post(lambda now: self._forget(link))

    def receive(self, link: PeerLink, frame: Sequence[Any], done: Callable[[], object]) -> None:
        def take(now: float) -> None:
            try:
                if self._links.get(link.key) is link:
                    self.participant.peers.receive(link.key, frame, now)
            except Malformed:
                self._forget(link)
                self._cut.append(link)
            done()

        self.post(take)

    def step(self) -> float:
        """Takes inputs and works. It gives when the next step is due if no input comes sooner."""
        participant = self.participant
        clock = self._clock
        for _ in range(min(len(self._inbox), _MOST_INPUTS_AT_ONCE)):
            if not participant.closed:
                self._inbox.popleft()(clock())
        self._flush()
        busy = participant.work(clock())
        self._flush()
        # A bot moves only once all is told, or a quick one would move before its turn is announced.
        if not busy and not participant.closed and (due := self._bots.take(clock())):
            participant.bot_command(*due, clock())
            busy = True
        if busy or self._inbox:
            return clock()
        return min(participant.deadline(clock()), self._bots.deadline)

    def _flush(self) -> None:
        participant = self.participant
        outside = self._outside
        effects = participant.take(self._clock())
        # The disk comes first: a seat that forgot a message it had sent could contradict it.
        record = outside.store([effect for effect in effects if isinstance(effect, Storage)])
        self._send([effect for effect in effects if isinstance(effect, Send)])
        if record and participant.live_game:
            participant.live_game.saved(record)
        notices = [effect for effect in effects if isinstance(effect, Notify)]
        for notice in notices:
            if notice.to is not None:
                outside.show(notice.to, notice.update)
        # The bots hear last, so that no person waits while one thinks.
        for notice in notices:
            self._bots.hear(notice.update, notice.bot_level, self._clock())

    def _send(self, sends: list[Send]) -> None:
        links = self._links
        report = self.participant.report()
        frames: Outgoing = [(links[send.peer], send.frame) for send in sends if send.peer in links]
        frames += ((link, None) for link in self._cut)
        if frames or report != self._report:
            self._report = report
            self._cut = []
            self._outside.deliver(report, frames)

    def _forget(self, link: PeerLink) -> None:
        if self._links.get(link.key) is link:
            del self._links[link.key]
            self.participant.peers.link_down(link.key)
