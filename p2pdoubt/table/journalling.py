"""When a seat's journal is opened and dropped, and the addresses that go in it."""

from collections.abc import Collection
from dataclasses import replace

from p2pdoubt.table.effects import Credentials, DropJournal, JournalEntry, OpenJournal, Storage
from p2pdoubt.table.presence import Presence
from p2pdoubt.wire import codec
from p2pdoubt.wire.addresses import Address

# Or a peer could fill my disk by moving. After that, `resume` finds the others by mDNS.
MAX_ADDRESS_ENTRIES = 200


class Journalling:
    def __init__(self, credentials: Credentials) -> None:
        self.credentials = credentials
        self._is_open = credentials.incarnation > 0
        self._addresses: dict[bytes, tuple[Address, ...]] = {}
        self._address_entries = 0

    def open(self) -> list[Storage]:
        if self._is_open:
            return []
        self._is_open, self._addresses, self._address_entries = True, {}, 0
        return [OpenJournal(self.credentials)]

    def drop(self) -> list[Storage]:
        was_open, self._is_open = self._is_open, False
        return [DropJournal()] if was_open else []

    def turn_to(self, number: int, card_seed: bytes) -> list[Storage]:
        """Each game has a seed and a journal of its own."""
        self.credentials = replace(self.credentials, number=number, card_seed=card_seed)
        return self.drop()

    def note_addresses(self, presence: Presence, members: Collection[bytes]) -> list[Storage]:
        known = {**self._addresses, **presence.addresses}
        addresses = {key: known[key] for key in sorted(members) if key in known}
        has_room = self._is_open and self._address_entries < MAX_ADDRESS_ENTRIES
        if not has_room or addresses == self._addresses:
            return []
        self._address_entries += 1
        self._addresses = addresses
        return [JournalEntry("addresses", codec.pack(list(addresses.items())))]
