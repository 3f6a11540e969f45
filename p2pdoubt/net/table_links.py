"""The network's side of a node: redialling, its mDNS record, and frames to its switchboard."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from p2pdoubt.api import clock
from p2pdoubt.api.ports import Problem
from p2pdoubt.net.advert import KEY_PREFIX_SIZE, Advert
from p2pdoubt.net.endpoint import REDIAL_S, Endpoint, TableInfo
from p2pdoubt.net.link import Link
from p2pdoubt.net.tasks import wait
from p2pdoubt.node.effects import Report
from p2pdoubt.node.node import Outgoing
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.protocol.wire import codec, notices

MAX_FRAMES_WAITING = 32  # for the node, from one link
_STALE_S = 2.0
_DIAL_BACK_AFTER_S = 1.5
_DIAL_BACK_LASTS_S = 3.0
_UNREACHABLE_AFTER_S = 15.0
_SLOW_REDIAL_S = 5.0
_FLUSH_S = 1.5


class TableLinks:
    """Keeps a node linked to each laptop of its table, and hands it the frames that come."""

    def __init__(self, endpoint: Endpoint, switchboard: Switchboard) -> None:
        self._endpoint = endpoint
        self._switchboard = switchboard
        self._room: dict[Link, asyncio.Semaphore] = {}
        self._missing_since: dict[bytes, float] = {}
        self._answered: dict[bytes, asyncio.Event] = {}
        self._wake = endpoint.changed
        self._loop = asyncio.get_running_loop()
        endpoint.mesh.handler = self
        endpoint.mesh.members = switchboard.report.wanted
        endpoint.mesh.on_turned_away = switchboard.turned_away
        switchboard.listen_at(endpoint.addresses)
        for link in endpoint.mesh.links.values():
            self.link_up(link)
        self._task = endpoint.tasks.spawn(self._run())
        self._task.add_done_callback(self._end_if_failed)

    def deliver(self, report: Report, frames: Outgoing) -> None:
        before = self._switchboard.report
        if (report.wanted, report.board) != (before.wanted, before.board):
            self._wake.set()
        self._endpoint.mesh.members = report.status.members
        self._switchboard.deliver(report, frames, clock.now())

    async def say_goodbye(self) -> None:
        """Waits a moment for each peer to have read my last frames, such as a farewell."""
        self._task.cancel()
        mesh = self._endpoint.mesh
        self._answered = {key: asyncio.Event() for key in mesh.links}
        for key in self._answered:
            mesh.links[key].send(codec.pack(["ping"]))
        give_up_at = clock.now() + _FLUSH_S
        for answered in self._answered.values():
            await wait(answered, give_up_at - clock.now())

    def link_up(self, link: Link) -> None:
        self._room[link] = asyncio.Semaphore(MAX_FRAMES_WAITING)
        self._switchboard.link_up(link, clock.now())
        self._wake.set()

    def link_down(self, link: Link) -> None:
        self._room.pop(link, None)
        self._switchboard.link_down(link)
        if link.key in self._answered:
            self._answered[link.key].set()
        self._wake.set()

    async def frame(self, link: Link, frame: Sequence[Any]) -> None:
        kind = frame[0]
        if kind == "ask":
            self._answer_ask(link)
        elif kind == "pong" and link.key in self._answered:
            self._answered[link.key].set()
        elif kind == "beat":
            self._switchboard.receive(link, frame, clock.now())
        elif kind not in ("pong", "info") and not self._task.done() and not self._answered:
            room = self._room[link]
            await room.acquire()
            self._switchboard.receive(
                link, frame, clock.now(), lambda: self._loop.call_soon_threadsafe(room.release)
            )

    async def _run(self) -> None:
        while True:
            now = clock.now()
            self._switchboard.listen_at(self._endpoint.addresses)
            due = self._switchboard.tick(now)
            missing = self._redial(now)
            self._check_version(missing)
            self._advertise(missing, now)
            until = min(due, now + (REDIAL_S / 2 if missing else 1))
            await wait(self._wake, until - clock.now())

    def _end_if_failed(self, task: asyncio.Task[None]) -> None:
        """Raises a failure in the node, since with no heartbeats its player is as good as gone."""

        def fail(now: float) -> None:
            task.result()

        if not task.cancelled():
            self._switchboard.node.post(fail)

    def _redial(self, now: float) -> dict[bytes, float]:
        """Dials each laptop that has no live link. Gives their keys, each with when it was lost."""
        endpoint = self._endpoint
        links = self._endpoint.mesh.links
        switchboard = self._switchboard
        missing = {
            key: self._missing_since.get(key, now)
            for key in switchboard.report.wanted
            if key not in links or now > links[key].heard_at + _STALE_S
        }
        self._missing_since = missing
        endpoint.discovery.searching = False
        for key, since in missing.items():
            # One that is heard through others is probably behind a firewall for good.
            relayed = key not in switchboard.presence.away and now > since + _UNREACHABLE_AFTER_S
            if not relayed:
                endpoint.discovery.searching = True
            every_s = _SLOW_REDIAL_S if relayed else REDIAL_S
            endpoint.dial(key, switchboard.known.get(key, ()), every_s)
        for advert in endpoint.discovery.adverts.values():
            asks = endpoint.signer.key[:KEY_PREFIX_SIZE] in advert.dial_backs
            if asks and advert.key not in links and now < advert.seen_at + _DIAL_BACK_LASTS_S:
                endpoint.dial(advert.key)
        return missing

    def _check_version(self, missing: Collection[bytes]) -> None:
        """Raises Problem if the host, or in a game every other laptop, has another version.

        That can happen to a table that is resumed after an upgrade.
        """
        report = self._switchboard.report
        board = report.board
        deciders = {board.host} if board and board.status == notices.OPEN else report.wanted
        mismatches = [
            self._endpoint.other_version(key) if key in missing else None for key in deciders
        ]
        if mismatches and all(mismatches):
            raise Problem(mismatches[0])

    def _advertise(self, missing: Mapping[bytes, float], now: float) -> None:
        me = self._endpoint.signer.key
        board = self._switchboard.report.board
        if board and me in board.laptops:
            advert = Advert(me, board.roster.table_id, board.roster.table, board.host == me)
            self._endpoint.discovery.advertise(advert)
        else:
            # Members dial each other anyway; an outsider must ask to be dialled back.
            stuck = (key for key, since in missing.items() if now > since + _DIAL_BACK_AFTER_S)
            dial_backs = tuple(sorted(key[:KEY_PREFIX_SIZE] for key in stuck))
            self._endpoint.discovery.advertise(
                Advert(me, dial_backs=dial_backs) if dial_backs else None
            )

    def _answer_ask(self, link: Link) -> None:
        board = self._switchboard.report.board
        mesh = self._endpoint.mesh
        if board and mesh.signer.key in board.laptops:
            roster = board.roster
            started = board.status == notices.STARTED
            about = roster.table_id, roster.number, roster.table, len(roster.chairs)
            link.send(TableInfo(*about, started, roster.private, mesh.port).pack())
