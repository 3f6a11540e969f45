"""When a laptop's journal is opened and dropped, and the notes that it holds beside messages."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from p2pdoubt.node.effects import Credentials, DropJournal, JournalEntry, OpenJournal, Storage
from p2pdoubt.node.peers import Peers
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.viewers import Viewers
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.people import read_settings

# Each kind of note has this limit, or a peer could fill my disk by changing its address again and
# again. If the addresses then go stale, mDNS finds the others.
MOST_NOTES = 200
# These are what an evening is resumed from, so each is synced, and none is ever left out.
_ESSENTIAL = ("people", "plan", "board", "watched")
_OUTLAST_A_GAME = ("people", "addresses")


class Journalling:
    """Decides what goes into the journal. Its methods give the effects that do the writing."""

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

    def take_notes(self, viewers: Viewers, peers: Peers, *, gives_a_party: bool) -> list[Storage]:
        """Notes whatever has changed, and keeps a journal only if there is something to resume."""
        notes = self.note("people", viewers.pack())
        notes += self.note("pauses", peers.memory())
        notes += self._note_addresses(peers.presence, peers.members)
        if peers.lobby:
            notes += self.note("plan", peers.lobby.packed_plan)
        has_seats = bool(peers.live_game and peers.live_game.seats and not peers.lobby)
        is_needed = has_seats or gives_a_party or viewers.have_something_to_resume
        if not is_needed:
            notes += self.drop()
        elif not self._is_open:
            notes += self._begin_again()
        return notes

    def drop(self) -> list[Storage]:
        was_open = self._is_open
        self._is_open = False
        return [DropJournal()] if was_open else []

    def turn_to(self, number: int, card_seed: bytes, plan: bytes) -> list[Storage]:
        """Begins the next game's journal, with a new seed. The last game's secrets are wiped."""
        self.credentials = replace(self.credentials, number=number, card_seed=card_seed)
        kept = {kind: data for kind, data in self._latest.items() if kind in _OUTLAST_A_GAME}
        self._latest = {**kept, "plan": plan}
        return self._begin_again() if self._is_open else []

    def note(self, kind: str, data: bytes) -> list[Storage]:
        """Writes a note, unless it is the same as the last of its kind."""
        if self._latest.get(kind, b"") == data:
            return []
        self._latest[kind] = data
        self._notes[kind] += 1
        if not self._is_open:
            return []
        if self._notes[kind] > MOST_NOTES and "board" not in self._latest:
            # The journal holds no message yet, so only the latest notes matter.
            return self._begin_again()
        if self._notes[kind] > MOST_NOTES and kind not in _ESSENTIAL:
            return []
        return [JournalEntry(kind, data, sync=kind in _ESSENTIAL)]

    def _note_addresses(self, presence: Presence, members: Collection[bytes]) -> list[Storage]:
        known = {**self._addresses, **presence.addresses}
        self._addresses = {key: known[key] for key in sorted(members) if key in known}
        book = list(self._addresses.items())
        return self.note("addresses", codec.pack(book)) if book else []

    def _begin_again(self) -> list[Storage]:
        self._is_open = True
        self._notes.clear()
        entries = (JournalEntry(kind, data) for kind, data in self._latest.items() if data)
        return [OpenJournal(self.credentials, tuple(entries))]


def started_board(notes: Mapping[str, bytes]) -> Board | None:
    """The board that started a journal's game, whether this laptop played in it or watched."""
    signed = notes.get("board") or notes.get("watched")
    if not signed:
        return None
    board = Board.read(signed)
    if "customs" in notes:
        # An old journal keeps the settings under this name, since its board has none.
        settings = read_settings(codec.unpack(notes["customs"]))
        board = replace(board, evening=replace(board.evening, settings=settings))
    return board
