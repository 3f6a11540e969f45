"""The network's side of a table: heartbeats, redialling, and frames to and from the worker."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from p2pdoubt.api.ports import Problem
from p2pdoubt.net import addresses
from p2pdoubt.net.advert import KEY_PREFIX_SIZE, Advert
from p2pdoubt.net.endpoint import REDIAL_S, Endpoint, TableInfo
from p2pdoubt.net.link import Link
from p2pdoubt.net.tasks import wait
from p2pdoubt.table.effects import Report
from p2pdoubt.table.presence import Heartbeats, Presence, Status
from p2pdoubt.wire import codec, notices
from p2pdoubt.wire.addresses import Address
from p2pdoubt.wire.codec import Send

MAX_FRAMES_WAITING = 32  # for the worker, from one link
_MAX_KNOWN = 64
_STALE_S = 2.0
_DIAL_BACK_AFTER_S = 1.5
_DIAL_BACK_LASTS_S = 3.0
_UNREACHABLE_AFTER_S = 15.0
_SLOW_REDIAL_S = 5.0
_FLUSH_S = 1.5


class Inbox(Protocol):
    """Whoever runs the table. Each call returns at once, and they take effect in order."""

    def link_up(self, link: Link) -> None: ...

    def link_down(self, link: Link) -> None: ...

    def receive(self, link: Link, frame: Sequence[Any], done: Callable[[], None]) -> None: ...

    def hear(self, presence: Presence) -> None: ...

    def set_address(self, address: str) -> None: ...

    def turned_away(self, address: str) -> None: ...

    def fail(self, error: BaseException) -> None: ...


class TableLinks:
    def __init__(
        self, endpoint: Endpoint, worker: Inbox, known: Mapping[bytes, Sequence[Address]]
    ) -> None:
        self._endpoint = endpoint
        self._worker = worker
        self._known = {key: tuple(places) for key, places in known.items()}
        self._heartbeats = Heartbeats(endpoint.signer, time.monotonic())
        self._report = Report(Status(), frozenset(known), None)
        self._presence: Presence | None = None
        self._room: dict[Link, asyncio.Semaphore] = {}
        self._missing_since: dict[bytes, float] = {}
        self._answered: dict[bytes, asyncio.Event] = {}
        self._wake = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        endpoint.mesh.handler = self
        endpoint.mesh.members = frozenset(known)
        endpoint.mesh.on_turned_away = worker.turned_away
        endpoint.discovery.on_change = self._wake.set
        self._notice_address()
        for link in endpoint.mesh.links.values():
            self.link_up(link)
        self._task = endpoint.tasks.spawn(self._run())
        self._task.add_done_callback(self._end_if_failed)

    def deliver(self, report: Report, frames: Iterable[tuple[Link, bytes | None]]) -> None:
        if report != self._report:
            if (report.wanted, report.board) != (self._report.wanted, self._report.board):
                self._wake.set()
            self._report = report
            self._endpoint.mesh.members = report.status.members
            self._heartbeats.set_status(report.status, time.monotonic())
        for link, frame in frames:
            if frame is None:
                link.abort()
            else:
                link.send(frame)
        # Last, so that a laptop which is about to be cut off still hears why.
        self._endpoint.mesh.require(report.needs)

    async def say_goodbye(self) -> None:
        """Waits a moment for each peer to have read my last frames, such as a farewell."""
        self._task.cancel()
        mesh = self._endpoint.mesh
        self._answered = {key: asyncio.Event() for key in mesh.links}
        for key in self._answered:
            mesh.links[key].send(codec.pack(["ping"]))
        give_up_at = time.monotonic() + _FLUSH_S
        for answered in self._answered.values():
            await wait(answered, give_up_at - time.monotonic())

    def link_up(self, link: Link) -> None:
        self._room[link] = asyncio.Semaphore(MAX_FRAMES_WAITING)
        self._heartbeats.link_up(link.key, time.monotonic())
        self._worker.link_up(link)
        self._wake.set()

    def link_down(self, link: Link) -> None:
        self._room.pop(link, None)
        self._heartbeats.link_down(link.key, time.monotonic())
        self._worker.link_down(link)
        if link.key in self._answered:
            self._answered[link.key].set()
        self._wake.set()

    async def frame(self, link: Link, frame: Sequence[Any]) -> None:
        kind = frame[0]
        if kind == "beat":
            signed = codec.blob(codec.fields(frame, 2)[1])
            self._send(self._heartbeats.receive(link.key, signed, time.monotonic()))
            self._tell_worker()
        elif kind == "ask":
            self._answer_ask(link)
        elif kind == "pong" and link.key in self._answered:
            self._answered[link.key].set()
        elif kind not in ("pong", "info") and not self._task.done() and not self._answered:
            room = self._room[link]
            await room.acquire()
            self._worker.receive(link, frame, lambda: self._from_worker(room))

    def _from_worker(self, room: asyncio.Semaphore) -> None:
        self._loop.call_soon_threadsafe(room.release)

    async def _run(self) -> None:
        while True:
            now = time.monotonic()
            self._notice_address()
            self._send(self._heartbeats.tick(now))
            self._tell_worker()
            missing = self._redial(now)
            self._check_version(missing)
            self._advertise(missing, now)
            until = min(self._heartbeats.deadline(), now + (REDIAL_S / 2 if missing else 1))
            await wait(self._wake, until - time.monotonic())

    def _end_if_failed(self, task: asyncio.Task[None]) -> None:
        """With no heartbeats the seat is as good as gone, and its player must be told."""
        if not task.cancelled() and (error := task.exception()):
            self._worker.fail(error)

    def _notice_address(self) -> None:
        if self._heartbeats.addresses != self._endpoint.addresses:
            self._heartbeats.addresses = self._endpoint.addresses
            self._worker.set_address(addresses.show(self._endpoint.addresses[0]))

    def _send(self, sends: Iterable[Send]) -> None:
        for send in sends:
            if link := self._endpoint.mesh.links.get(send.peer):
                link.send(send.frame)

    def _tell_worker(self) -> None:
        if self._heartbeats.changed or self._presence is None:
            presence = self._heartbeats.presence()
            self._known |= presence.addresses
            if len(self._known) > _MAX_KNOWN:
                members = self._report.status.members
                self._known = {key: at for key, at in self._known.items() if key in members}
            presence = replace(presence, addresses=dict(self._known))
            if presence != self._presence:
                self._presence = presence
                self._worker.hear(presence)

    def _redial(self, now: float) -> dict[bytes, float]:
        """Gives the laptops with no live link, and since when."""
        endpoint, links = self._endpoint, self._endpoint.mesh.links
        missing = self._missing_since = {
            key: self._missing_since.get(key, now)
            for key in self._report.wanted
            if key not in links or now > links[key].heard_at + _STALE_S
        }
        away = self._presence.away if self._presence else {}
        urgent = False
        for key, since in missing.items():
            # One that is heard through others is probably behind a firewall for good.
            relayed = key not in away and now > since + _UNREACHABLE_AFTER_S
            urgent = urgent or not relayed
            endpoint.dial(key, self._known.get(key, ()), _SLOW_REDIAL_S if relayed else REDIAL_S)
        endpoint.discovery.searching = urgent
        for advert in endpoint.discovery.adverts.values():
            dial_backs = endpoint.signer.key[:KEY_PREFIX_SIZE] in advert.dial_backs
            if dial_backs and advert.key not in links and now < advert.seen_at + _DIAL_BACK_LASTS_S:
                endpoint.dial(advert.key)
        return missing

    def _check_version(self, missing: Collection[bytes]) -> None:
        """The table may have moved on to rules that this release does not know."""
        board = self._report.board
        deciders = {board.host} if board and board.status == notices.OPEN else self._report.wanted
        verdicts = [key in missing and self._endpoint.other_version(key) for key in deciders]
        if verdicts and all(verdicts):
            raise Problem(verdicts[0])

    def _advertise(self, missing: Mapping[bytes, float], now: float) -> None:
        me, board = self._endpoint.signer.key, self._report.board
        if board and me in board.roster.laptops:
            advert = Advert(me, board.roster.table_id, board.roster.table, board.host == me)
            self._endpoint.discovery.advertise(advert)
        else:
            # Members dial each other anyway; an outsider must ask to be called back.
            stuck = (key for key, since in missing.items() if now > since + _DIAL_BACK_AFTER_S)
            dial_backs = tuple(sorted(key[:KEY_PREFIX_SIZE] for key in stuck))
            self._endpoint.discovery.advertise(
                Advert(me, dial_backs=dial_backs) if dial_backs else None
            )

    def _answer_ask(self, link: Link) -> None:
        board, mesh = self._report.board, self._endpoint.mesh
        if board and mesh.signer.key in board.roster.laptops:
            roster, started = board.roster, board.status == notices.STARTED
            about = roster.table_id, roster.number, roster.table, len(roster.chairs)
            link.send(TableInfo(*about, started, roster.private, mesh.port).pack())
