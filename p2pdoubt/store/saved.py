"""What a journal's entries say about the seat that wrote them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from ipaddress import IPv4Address
from typing import Self

from p2pdoubt.api.ports import PhoneKeys
from p2pdoubt.node.effects import Credentials, JournalEntry
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address, read_addresses
from p2pdoubt.protocol.wire.notices import Board


@dataclass(frozen=True)
class Binding:
    """What `--interface` and `--port` asked for."""

    interface: str | None = None
    port: int | None = None

    def entry(self) -> JournalEntry:
        return JournalEntry("binding", codec.pack(astuple(self)), sync=True)


ANYWHERE = Binding()


@dataclass(frozen=True)
class PhoneLabel:
    """How a phone finds its seat again."""

    keys: PhoneKeys
    web_port: int
    carried_by: str
    keeps_closed: bool
    door_code: str

    def entry(self) -> JournalEntry:
        keys = self.keys
        fields = [keys.token, self.web_port, self.carried_by, self.keeps_closed]
        secrets = [self.door_code, keys.knows_code, keys.seat_words]
        return JournalEntry("phone", codec.pack(fields + secrets), sync=True)

    @classmethod
    def read(cls, data: bytes) -> Self:
        fields = codec.items(codec.unpack(data))
        if len(fields) == 4:  # version 2 has no door code and no seat words
            fields = [*fields, "", False, []]
        token, port, carrier, closed, code, knows_code, words = codec.fields(fields, 7)
        seat_words = tuple(map(codec.text, codec.items(words)))
        return cls(
            PhoneKeys(codec.text(token), seat_words, codec.flag(knows_code)),
            codec.number(port, 2**16),
            codec.text(carrier),
            codec.flag(closed),
            codec.text(code),
        )


@dataclass(frozen=True)
class Saved:
    """A whole journal."""

    credentials: Credentials
    entries: list[JournalEntry]
    size: int  # up to any torn tail

    @classmethod
    def read(cls, head: bytes, entries: Iterable[bytes], size: int) -> Self:
        """Raises Malformed."""
        saved = cls(_read_credentials(head), list(map(_read_entry, entries)), size)
        _ = saved.board, saved.addresses, saved.binding, saved.phone  # so that none fails later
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
    def phone(self) -> PhoneLabel | None:
        return next(map(PhoneLabel.read, reversed(self._all("phone"))), None)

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
    return Binding(
        None if interface is None else read_addresses([[interface, 1]])[0][0],
        None if port is None else codec.number(port, 2**16),
    )
