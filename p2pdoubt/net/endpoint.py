"""One identity on the network: its mesh, its mDNS record, and its dials to others."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from p2pdoubt.api import clock
from p2pdoubt.net import addresses
from p2pdoubt.net.diagnosis import FailedDial
from p2pdoubt.net.discovery import MAX_RECORDS, Discovery
from p2pdoubt.net.link import LinkError, OtherVersion
from p2pdoubt.net.mesh import Mesh
from p2pdoubt.net.tasks import Tasks
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.roster import MOST_GAMES
from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name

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
class _Dial:
    """A dial in progress, which has a socket open for each address that it tries."""

    member: bytes | None  # all who are not members share one allowance
    sockets: int
    started: float


class Endpoint:
    """One key's presence on the network. It listens, announces itself, and dials others."""

    def __init__(self, seed: bytes, interface: str | None, port: int | None) -> None:
        """Starts to listen, or raises OSError if that address or port cannot be had."""
        self.seed = seed
        self.signer = Signer(seed)
        self.mesh = Mesh(self.signer, interface, port)
        self.changed = asyncio.Event()  # set when mDNS has news
        self.discovery = Discovery(interface, self.mesh.port)
        self.discovery.on_change = self.changed.set
        self.tasks = Tasks()
        self.failures: dict[bytes, FailedDial] = {}  # by key, if the last dial failed
        self._next_dial_at: dict[bytes, float] = {}  # by key
        self._dials: dict[asyncio.Task[None], _Dial] = {}

    @property
    def addresses(self) -> tuple[Address, ...]:
        return tuple((host, self.mesh.port) for host in self.discovery.hosts)

    def dial(self, key: bytes, known: Iterable[Address] = (), every_s: float = REDIAL_S) -> None:
        """Dials a laptop in the background, unless it was dialled too lately.

        Dials to one laptop may overlap, because TCP retries an old one ever more slowly.
        """
        now = clock.now()
        if now < self._next_dial_at.get(key, now):
            return
        hints = dict.fromkeys([*known, *self.discovery.addresses_of(key)])
        nearby = [at for at in hints if addresses.is_nearby(at[0], self.mesh.interface)]
        places = nearby[:MAX_DIALS_TO_A_MEMBER]
        member = key if key in self.mesh.members else None
        dial = _Dial(member, len(places), now)
        if places and self._make_room(dial):
            self._next_dial_at = {peer: at for peer, at in self._next_dial_at.items() if at > now}
            self._next_dial_at[key] = now + every_s
            task = self.tasks.spawn(self._dial(key, places))
            self._dials[task] = dial
            task.add_done_callback(lambda done: self._dials.pop(done, None))

    def other_version(self, key: bytes) -> str | None:
        """Who must upgrade, if that is why the last dial failed."""
        failure = self.failures.get(key)
        return str(failure.error) if failure and isinstance(failure.error, OtherVersion) else None

    async def close(self) -> None:
        await self.tasks.close()
        await self.mesh.close()
        await self.discovery.close()

    def _make_room(self, new: _Dial) -> bool:
        """Whether a new dial fits its allowance of sockets, once the oldest dials are ended.

        No dial is ended before it has had its chance.
        """
        sharing = {task: dial for task, dial in self._dials.items() if dial.member == new.member}
        room = MAX_DIALS_TO_A_MEMBER if new.member else MAX_DIALS_TO_OTHERS
        room -= sum(dial.sockets for dial in sharing.values())
        for task, dial in sharing.items():
            if room < new.sockets and new.started >= dial.started + REDIAL_S:
                task.cancel()
                room += self._dials.pop(task).sockets
        return room >= new.sockets

    async def _dial(self, key: bytes, places: list[Address]) -> None:
        def still_needed() -> bool:
            link = self.mesh.links.get(key)
            return link is None or link.heard_at < started

        started = clock.now()
        try:
            await self.mesh.connect(places, key, still_needed)
            self.failures.pop(key, None)
        except LinkError as error:
            self.failures[key] = FailedDial(places[0][0], error.with_traceback(None))
            if len(self.failures) > MAX_RECORDS:
                del self.failures[next(iter(self.failures))]
