"""When a seat's journal is opened and dropped, and the notes that go in it beside the messages."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from p2pdoubt.node.effects import Credentials, DropJournal, JournalEntry, OpenJournal, Storage
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address

# Of each kind, or a peer could fill my disk by moving. After that, mDNS finds the others.
MOST_NOTES = 200


class Journalling:
    def __init__(self, credentials: Credentials) -> None:
        self.credentials = credentials
        self._is_open = credentials.incarnation > 0
        self._addresses: dict[bytes, tuple[Address, ...]] = {}
        self._latest: dict[str, bytes] = {}
        self._notes = Counter[str]()

    def open(self) -> list[Storage]:
        if self._is_open:
            return []
        self._is_open, self._latest, self._notes = True, {}, Counter()
        return [OpenJournal(self.credentials)]

    def drop(self) -> list[Storage]:
        was_open, self._is_open = self._is_open, False
        return [DropJournal()] if was_open else []

    def turn_to(self, number: int, card_seed: bytes) -> list[Storage]:
        """Each game has a seed and a journal of its own."""
        self.credentials = replace(self.credentials, number=number, card_seed=card_seed)
        return self.drop()

    def rename(self, name: str) -> list[Storage]:
        """Only before the deal, while the journal holds nothing that cannot be written again."""
        self.credentials = replace(self.credentials, name=name)
        return [*self.drop(), *self.open()] if self._is_open else []

    def note(self, kind: str, data: bytes) -> list[Storage]:
        """Unless it is the same as the last of its kind."""
        if (
            not self._is_open
            or self._latest.get(kind, b"") == data
            or self._notes[kind] >= MOST_NOTES
        ):
            return []
        self._latest[kind] = data
        self._notes[kind] += 1
        return [JournalEntry(kind, data)]

    def note_addresses(self, presence: Presence, members: Collection[bytes]) -> list[Storage]:
        known = {**self._addresses, **presence.addresses}
        self._addresses = {key: known[key] for key in sorted(members) if key in known}
        book = list(self._addresses.items())
        return self.note("addresses", codec.pack(book)) if book else []
