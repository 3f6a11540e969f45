"""When a laptop's journal is opened and dropped, and the notes that it holds beside messages."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from p2pdoubt.node.effects import Credentials, DropJournal, JournalEntry, OpenJournal, Storage
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address

# Of each kind, or a peer could fill my disk by moving. After that, mDNS finds the others.
MOST_NOTES = 200
# These are what an evening is resumed from, so each is synced, and none is ever left out.
_ESSENTIAL = ("people", "plan", "board", "watched")
_OUTLAST_A_GAME = ("people", "addresses")


class Journalling:
    def __init__(self, credentials: Credentials) -> None:
        self.credentials = credentials
        self._is_open = credentials.incarnation > 0
        self._addresses: dict[bytes, tuple[Address, ...]] = {}
        self._latest: dict[str, bytes] = {}
        self._notes = Counter[str]()

    def restore(self, entries: Sequence[JournalEntry]) -> dict[str, bytes]:
        """Gives the latest note of each kind."""
        notes = (entry for entry in entries if entry.kind not in ("message", "resumed"))
        self._latest = {entry.kind: entry.data for entry in notes}
        return dict(self._latest)

    def keep(self, *, is_needed: bool) -> list[Storage]:
        if is_needed == self._is_open:
            return []
        return self._begin_again() if is_needed else self.drop()

    def drop(self) -> list[Storage]:
        was_open = self._is_open
        self._is_open = False
        return [DropJournal()] if was_open else []

    def turn_to(self, number: int, card_seed: bytes, plan: bytes) -> list[Storage]:
        """Each game has a seed of its own, and the secrets of the last one are wiped."""
        self.credentials = replace(self.credentials, number=number, card_seed=card_seed)
        kept = {kind: data for kind, data in self._latest.items() if kind in _OUTLAST_A_GAME}
        self._latest = {**kept, "plan": plan}
        return self._begin_again() if self._is_open else []

    def note(self, kind: str, data: bytes) -> list[Storage]:
        """Unless it is the same as the last of its kind."""
        if self._latest.get(kind, b"") == data:
            return []
        self._latest[kind] = data
        self._notes[kind] += 1
        if not self._is_open:
            return []
        if self._notes[kind] > MOST_NOTES and "board" not in self._latest:
            return self._begin_again()  # it holds no message yet, so only the latest notes matter
        if self._notes[kind] > MOST_NOTES and kind not in _ESSENTIAL:
            return []
        return [JournalEntry(kind, data, sync=kind in _ESSENTIAL)]

    def note_addresses(self, presence: Presence, members: Collection[bytes]) -> list[Storage]:
        known = {**self._addresses, **presence.addresses}
        self._addresses = {key: known[key] for key in sorted(members) if key in known}
        book = list(self._addresses.items())
        return self.note("addresses", codec.pack(book)) if book else []

    def _begin_again(self) -> list[Storage]:
        self._is_open = True
        self._notes.clear()
        entries = (JournalEntry(kind, data) for kind, data in self._latest.items() if data)
        return [OpenJournal(self.credentials, tuple(entries))]
