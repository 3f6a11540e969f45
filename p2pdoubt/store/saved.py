"""What a journal's entries say about the laptop that wrote them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from ipaddress import IPv4Address
from typing import Self

from p2pdoubt.api.ports import PhoneKeys
from p2pdoubt.node.effects import Credentials, JournalEntry
from p2pdoubt.node.lobby.plan import LobbyPlan
from p2pdoubt.node.role import Role
from p2pdoubt.node.viewers import OWN_PLAYER, Viewer, Viewers
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address, read_addresses
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.store import old_journals
from p2pdoubt.store.labels import DoorLabel, read_phone


@dataclass(frozen=True)
class Binding:
    """What `--interface` and `--port` asked for."""

    interface: str | None = None
    port: int | None = None

    def entry(self) -> JournalEntry:
        return JournalEntry("binding", codec.pack(astuple(self)), sync=True)


ANYWHERE = Binding()


@dataclass(frozen=True)
class Saved:
    """A whole journal, read into memory."""

    credentials: Credentials
    entries: list[JournalEntry]

    @classmethod
    def read(cls, head: bytes, entries: Iterable[bytes], *, is_old: bool) -> Self:
        """Reads a journal's frames, and raises Malformed if any part of them is."""
        credentials = _read_credentials(head)
        found = list(map(_read_entry, entries))
        if is_old:
            found = old_journals.upgraded(credentials, found)
        saved = cls(credentials, found)
        # Each property is read now, so that none can fail later.
        _ = saved.board, saved.plan, saved.addresses, saved.binding, saved.door, saved.phones
        return saved

    @property
    def next_credentials(self) -> Credentials:
        resumes = 1 + len(self._all("resumed"))
        return replace(self.credentials, incarnation=self.credentials.incarnation + resumes)

    @property
    def board(self) -> Board | None:
        return next(map(Board.read, self._all("board")), None)

    @property
    def addresses(self) -> dict[bytes, tuple[Address, ...]]:
        books = map(codec.unpack, self._all("addresses"))
        pairs = (codec.fields(pair, 2) for book in books for pair in codec.items(book))
        return {codec.blob(key, 32): read_addresses(addresses) for key, addresses in pairs}

    @property
    def binding(self) -> Binding:
        if bindings := self._all("binding"):
            return _read_binding(bindings[-1])
        # Version 1 does not say. But if everyone was on this laptop, the game stays on it.
        hosts = [host for places in self.addresses.values() for host, _ in places]
        local = hosts and all(IPv4Address(host).is_loopback for host in hosts)
        return Binding("127.0.0.1") if local else ANYWHERE

    @property
    def plan(self) -> LobbyPlan | None:
        packed = self._latest("plan")
        return LobbyPlan.unpack(packed) if packed else None

    @property
    def door(self) -> DoorLabel | None:
        packed = self._latest("door")
        return DoorLabel.read(packed) if packed else None

    @property
    def has_own_player(self) -> bool:
        return OWN_PLAYER in self._viewers()

    @property
    def is_deserted(self) -> bool:
        """Whether this is a party that nobody ever came to."""
        return self.credentials.number == 1 and not (
            self.board or self.addresses or self.phones or self.has_own_player
        )

    @property
    def phones(self) -> dict[str, tuple[Viewer, PhoneKeys]]:
        """Each phone's viewer and keys, by the viewer's handle."""
        viewers = self._viewers().items()
        return {handle: (each, read_phone(each.label)) for handle, each in viewers if each.label}

    def _viewers(self) -> Viewers:
        packed = self._latest("people")
        return Viewers.unpack(packed, Role()) if packed else Viewers()

    def _latest(self, kind: str) -> bytes:
        return next(reversed(self._all(kind)), b"")

    def _all(self, kind: str) -> list[bytes]:
        return [entry.data for entry in self.entries if entry.kind == kind]


def _read_credentials(entry: bytes) -> Credentials:
    identity, cards, table_id, number, table, name, offline, incarnation = codec.fields(
        codec.unpack(entry), 8
    )
    return Credentials(
        codec.blob(identity, 32),
        codec.blob(cards, 32),
        codec.blob(table_id, 16),
        codec.number(number),
        codec.text(table),
        codec.text(name),
        codec.flag(offline),
        codec.number(incarnation),
    )


def _read_entry(entry: bytes) -> JournalEntry:
    kind, data = codec.fields(codec.unpack(entry), 2)
    return JournalEntry(codec.text(kind), codec.blob(data))


def _read_binding(data: bytes) -> Binding:
    interface, port = codec.fields(codec.unpack(data), 2)
    if interface is not None:
        # The interface is checked as a peer's address would be, with any port.
        ((interface, _),) = read_addresses([[interface, 1]])
    return Binding(interface, None if port is None else codec.number(port, 2**16))
