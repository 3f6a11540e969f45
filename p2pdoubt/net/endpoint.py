"""One identity on the network: its mesh, its mDNS record, and its calls to others."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from p2pdoubt.crypto.signing import Signer
from p2pdoubt.net import addresses
from p2pdoubt.net.diagnosis import FailedCall
from p2pdoubt.net.discovery import MAX_RECORDS, Discovery
from p2pdoubt.net.link import LinkError, OtherVersion
from p2pdoubt.net.mesh import Mesh
from p2pdoubt.net.tasks import Tasks
from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name
from p2pdoubt.wire import codec
from p2pdoubt.wire.addresses import Address
from p2pdoubt.wire.roster import MOST_GAMES

REDIAL_S = 0.8
# Each address dialled is a socket, and macOS gives a process 256 files in all.
MAX_DIALS_TO_A_MEMBER = 10
MAX_DIALS_TO_OTHERS = 32


@dataclass(frozen=True)
class TableInfo:
    """A laptop's answer to `ask`."""

    table_id: bytes
    number: int
    name: str
    players: int
    started: bool
    private: bool
    port: int

    def pack(self) -> bytes:
        about = [self.table_id, self.number, self.name, self.players]
        return codec.pack(["info", *about, self.started, self.private, self.port])

    @classmethod
    def read(cls, frame: Sequence[Any]) -> Self:
        _, table_id, number, name, players, started, private, port = codec.fields(frame, 8)
        return cls(
            codec.blob(table_id, 16),
            codec.number(number, MOST_GAMES + 1),
            clean_name(codec.text(name), TABLE_NAME_LIMIT) or "Table",
            codec.number(players, MAX_SEATS + 1),
            codec.flag(started),
            codec.flag(private),
            codec.number(port, 2**16),
        )


@dataclass(frozen=True)
class _Call:
    member: bytes | None  # all who are not members share one allowance
    dials: int
    started: float


class Endpoint:
    def __init__(self, seed: bytes, interface: str | None, port: int | None) -> None:
        """Raises OSError if it cannot listen."""
        self.seed = seed
        self.signer = Signer(seed)
        self.mesh = Mesh(self.signer, interface, port)
        self.discovery = Discovery(interface, self.mesh.port)
        self.tasks = Tasks()
        self.failures: dict[bytes, FailedCall] = {}  # by key, if the last call failed
        self._called_at: dict[bytes, float] = {}
        self._calls: dict[asyncio.Task[None], _Call] = {}

    @property
    def addresses(self) -> tuple[Address, ...]:
        return tuple((host, self.mesh.port) for host in self.discovery.hosts)

    def call(self, key: bytes, known: Iterable[Address] = (), every_s: float = REDIAL_S) -> None:
        """Dials in the background. Calls overlap, as TCP retries an old one ever more slowly."""
        now = time.monotonic()
        if now < self._called_at.get(key, now):
            return
        hints = dict.fromkeys([*known, *self.discovery.addresses_of(key)])
        nearby = [at for at in hints if addresses.is_nearby(at[0], self.mesh.interface)]
        places = nearby[:MAX_DIALS_TO_A_MEMBER]
        call = _Call(key if key in self.mesh.members else None, len(places), now)
        if places and self._make_room(call):
            self._called_at = {k: at for k, at in self._called_at.items() if at > now}
            self._called_at[key] = now + every_s
            task = self.tasks.spawn(self._call(key, places))
            self._calls[task] = call
            task.add_done_callback(lambda done: self._calls.pop(done, None))

    def other_version(self, key: bytes) -> str | None:
        """Who must upgrade, if that is why the last call failed."""
        failure = self.failures.get(key)
        return str(failure.error) if failure and isinstance(failure.error, OtherVersion) else None

    async def close(self) -> None:
        await self.tasks.close()
        await self.mesh.close()
        await self.discovery.close()

    def _make_room(self, new: _Call) -> bool:
        """Ends the oldest calls that share its allowance, but none before it has had its chance."""
        sharing = {task: call for task, call in self._calls.items() if call.member == new.member}
        room = MAX_DIALS_TO_A_MEMBER if new.member else MAX_DIALS_TO_OTHERS
        room -= sum(call.dials for call in sharing.values())
        for task, call in sharing.items():
            if room < new.dials and new.started >= call.started + REDIAL_S:
                task.cancel()
                room += self._calls.pop(task).dials
        return room >= new.dials

    async def _call(self, key: bytes, places: list[Address]) -> None:
        def still_needed() -> bool:
            link = self.mesh.links.get(key)
            return link is None or link.heard_at < started

        started = time.monotonic()
        try:
            await self.mesh.connect(places, key, still_needed)
            self.failures.pop(key, None)
        except LinkError as error:
            self.failures[key] = FailedCall(places[0][0], error.with_traceback(None))
            if len(self.failures) > MAX_RECORDS:
                del self.failures[next(iter(self.failures))]
