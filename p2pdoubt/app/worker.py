"""The thread that runs the protocol, so that proofs and disks never hold up keys or heartbeats."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from p2pdoubt.api.commands import Command
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Problem, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.app.step import Stepper
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.net.link import Link
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.writer import Writer
from p2pdoubt.table.effects import JournalEntry, Report, Storage
from p2pdoubt.table.participant import Participant
from p2pdoubt.table.presence import Presence
from p2pdoubt.wire.codec import Malformed, Send

_LONGEST_SLEEP_S = 60.0
_MOST_INPUTS_AT_ONCE = 32

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outlet:
    """Where the worker's output goes. Each is called on the worker's thread."""

    deliver: Callable[[Report, list[tuple[Link, bytes | None]]], None]  # None cuts the link
    listener: Listener
    finished: Callable[[Update], None]


class Worker:
    """Inputs may come from any thread, and take effect in order."""

    def __init__(
        self, laptop: Participant, writer: Writer, autopilots: Autopilots, outlet: Outlet
    ) -> None:
        self._laptop = laptop
        self._writer = writer
        self._stepper = Stepper(laptop, autopilots, self, time.monotonic)
        self._outlet = outlet
        self._inbox: queue.SimpleQueue[Callable[[float], None]] = queue.SimpleQueue()
        self._links: dict[bytes, Link] = {}
        self._cut: list[Link] = []
        self._report: Report | None = None
        self._last = Update(TableView())

    def start(self, journal: Sequence[JournalEntry] = ()) -> None:
        threading.Thread(target=self._run, args=(journal,), name="protocol", daemon=True).start()

    def command(self, command: Command) -> None:
        self._inbox.put(lambda now: self._laptop.command(command, now))

    def hear(self, presence: Presence) -> None:
        self._inbox.put(lambda now: self._laptop.peers.hear(presence, now))

    def set_address(self, address: str) -> None:
        self._inbox.put(lambda now: self._laptop.peers.set_address(address))

    def turned_away(self, address: str) -> None:
        self._inbox.put(lambda now: self._laptop.peers.turned_away(address, now))

    def fail(self, error: BaseException) -> None:
        def run(now: float) -> None:
            raise error

        self._inbox.put(run)

    def link_up(self, link: Link) -> None:
        def run(now: float) -> None:
            # What was meant for an older link must not slip into this one's stream.
            self._stepper.flush()
            self._links[link.key] = link
            self._laptop.peers.link_up(link.key, link.features)

        self._inbox.put(run)

    def link_down(self, link: Link) -> None:
        self._inbox.put(lambda now: self._forget(link))

    def receive(self, link: Link, frame: Sequence[Any], done: Callable[[], None]) -> None:
        def run(now: float) -> None:
            try:
                if self._links.get(link.key) is link:
                    self._laptop.peers.receive(link.key, frame, now)
            except Malformed as error:
                log.info("a link was cut: %s", error)
                self._forget(link)
                self._cut.append(link)
            done()

        self._inbox.put(run)

    # The stepper's surroundings, on the worker's thread.

    def store(self, effects: Sequence[Storage]) -> str | None:
        record = self._writer.keep(effects)
        return str(record) if record else None

    def send_frames(self, sends: Sequence[Send], report: Report) -> None:
        frames: list[tuple[Link, bytes | None]] = [
            (self._links[send.peer], send.frame) for send in sends if send.peer in self._links
        ]
        frames += ((link, None) for link in self._cut)
        self._cut = []
        if frames or report != self._report:
            self._report = report
            self._outlet.deliver(report, frames)

    def show(self, update: Update) -> None:
        self._last = update
        if not isinstance(update.event, Closed):
            self._outlet.listener(update)

    def _forget(self, link: Link) -> None:
        if self._links.get(link.key) is link:
            del self._links[link.key]
            self._laptop.peers.link_down(link.key)

    def _run(self, journal: Sequence[JournalEntry]) -> None:
        try:
            self._stepper.restore(journal)
            due = 0.0
            while not self._laptop.closed:
                self._take_inputs(min(max(0.0, due - time.monotonic()), _LONGEST_SLEEP_S))
                due = self._stepper.step()
                # Only now, when what the others are waiting for has been sent.
                if self._writer.unsaved_record:
                    raise self._writer.unsaved_record
        except (StoreError, Problem) as error:
            self._last = replace(self._last, event=Closed(str(error)))
        except Exception as error:
            self._last = replace(self._last, event=Closed(report_fault(error)))
        finally:
            self._writer.close()
            self._outlet.finished(self._last)

    def _take_inputs(self, sleep: float) -> None:
        for _ in range(_MOST_INPUTS_AT_ONCE):
            if self._laptop.closed:
                break
            try:
                self._inbox.get(timeout=sleep)(time.monotonic())
            except queue.Empty:
                break
            sleep = 0.0
