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
from p2pdoubt.api.ports import Listener, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.net.link import Link
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.writer import Writer
from p2pdoubt.table.effects import JournalEntry, Report, Storage, Tell
from p2pdoubt.table.laptop import Laptop
from p2pdoubt.table.presence import Hearing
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
    """Its public methods may be called from any thread, and take effect in order."""

    def __init__(
        self, laptop: Laptop, writer: Writer, autopilots: Autopilots, outlet: Outlet
    ) -> None:
        self._laptop = laptop
        self._writer = writer
        self._autopilots = autopilots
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

    def hear(self, hearing: Hearing) -> None:
        self._inbox.put(lambda now: self._laptop.hear(hearing, now))

    def set_address(self, address: str) -> None:
        self._inbox.put(lambda now: setattr(self._laptop, "address", address))

    def turned_away(self, address: str) -> None:
        pass

    def fail(self, error: BaseException) -> None:
        def run(now: float) -> None:
            raise error

        self._inbox.put(run)

    def link_up(self, link: Link) -> None:
        def run(now: float) -> None:
            # What was meant for an older link must not slip into this one's stream.
            self._flush()
            self._links[link.key] = link
            self._laptop.link_up(link.key)

        self._inbox.put(run)

    def link_down(self, link: Link) -> None:
        self._inbox.put(lambda now: self._forget(link))

    def receive(self, link: Link, frame: Sequence[Any], done: Callable[[], None]) -> None:
        def run(now: float) -> None:
            try:
                if self._links.get(link.key) is link:
                    self._laptop.receive(link.key, frame, now)
            except Malformed as error:
                log.info("a link was cut: %s", error)
                self._forget(link)
                self._cut.append(link)
            done()

        self._inbox.put(run)

    def _forget(self, link: Link) -> None:
        if self._links.get(link.key) is link:
            del self._links[link.key]
            self._laptop.link_down(link.key)

    def _run(self, journal: Sequence[JournalEntry]) -> None:
        try:
            self._laptop.restore(journal, time.monotonic(), self._flush)
            sleep = 0.0
            while not self._laptop.closed:
                self._take_inputs(sleep)
                sleep = self._step()
        except StoreError as error:
            self._last = replace(self._last, event=Closed(str(error)))
        except Exception as error:
            self._last = replace(self._last, event=Closed(report_fault(error)))
        finally:
            self._writer.close()
            self._outlet.finished(self._last)

    def _step(self) -> float:
        """Gives how long nothing more is due."""
        laptop = self._laptop
        busy = laptop.work(time.monotonic())
        self._flush()
        # Only once all is told, or a quick bot would move before its turn was announced.
        due = None if busy or laptop.closed else self._autopilots.take(time.monotonic())
        if due:
            laptop.command(due[1], time.monotonic(), due[0])
        now = time.monotonic()
        until = min(laptop.deadline(now), self._autopilots.deadline, now + _LONGEST_SLEEP_S)
        return 0.0 if busy or due else max(0.0, until - now)

    def _take_inputs(self, sleep: float) -> None:
        for _ in range(_MOST_INPUTS_AT_ONCE):
            if self._laptop.closed:
                break
            try:
                self._inbox.get(timeout=sleep)(time.monotonic())
            except queue.Empty:
                break
            sleep = 0.0
        self._flush()

    def _flush(self) -> None:
        laptop = self._laptop
        effects = laptop.take()
        # The disk comes first: if it fails, nothing of this step is sent.
        if record := self._writer.keep([e for e in effects if isinstance(e, Storage)]):
            laptop.saved(str(record))
        sends = (effect for effect in effects if isinstance(effect, Send))
        frames: list[tuple[Link, bytes | None]] = [
            (self._links[send.peer], send.frame) for send in sends if send.peer in self._links
        ]
        frames += ((link, None) for link in self._cut)
        self._cut = []
        report = Report(laptop.status(), laptop.wanted, laptop.board)
        if frames or report != self._report:
            self._report = report
            self._outlet.deliver(report, frames)
        tells = [effect for effect in effects if isinstance(effect, Tell)]
        for tell in (tell for tell in tells if tell.bot is None):
            self._last = tell.update
            if not isinstance(tell.update.event, Closed):
                self._outlet.listener(tell.update)
        for tell in tells:
            self._autopilots.hear(tell.update, tell.bot, laptop.role.bot_level, time.monotonic())
        if self._writer.unsaved_record:
            raise self._writer.unsaved_record
