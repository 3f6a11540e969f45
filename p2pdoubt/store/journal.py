"""A seat's secrets and every message that it accepted or signed, so that it can resume."""

import contextlib
import os
import time
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from p2pdoubt.crypto.signing import Signer
from p2pdoubt.store import files
from p2pdoubt.store.files import Damaged, StoreError
from p2pdoubt.table.effects import Credentials, JournalEntry
from p2pdoubt.wire import codec
from p2pdoubt.wire.addresses import Address, read_addresses
from p2pdoubt.wire.codec import Malformed
from p2pdoubt.wire.notices import Board

VERSION = 1

# A lobby does not wait for anyone, so the secrets of a game never dealt soon serve no purpose.
_UNDEALT_KEEPS_S = 300
_MARK_EVERY_S = 30


class InUse(StoreError):
    pass


@dataclass(frozen=True)
class Saved:
    credentials: Credentials
    notes: list[JournalEntry]
    size: int  # up to any torn tail

    @property
    def next_credentials(self) -> Credentials:
        resumes = 1 + sum(note.kind == "resumed" for note in self.notes)
        return replace(self.credentials, incarnation=self.credentials.incarnation + resumes)

    @property
    def board(self) -> Board | None:
        return next((Board.read(note.data) for note in self.notes if note.kind == "board"), None)

    @property
    def addresses(self) -> dict[bytes, tuple[Address, ...]]:
        books = (codec.unpack(note.data) for note in self.notes if note.kind == "addresses")
        pairs = (codec.fields(pair, 2) for book in books for pair in codec.items(book))
        return {codec.blob(key, 32): read_addresses(addresses) for key, addresses in pairs}


class Journal:
    """Holding one holds its lock, which the system frees when the process dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._handle: int | None = None
        self._marked_at = time.monotonic()
        self._lock = FileLock(path.with_suffix(".lock"), mode=0o600, thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise InUse(
                "That seat is in use by another p2pdoubt on this laptop: play there."
            ) from None

    @classmethod
    def create(cls, home: Path, credentials: Credentials) -> Self:
        folder = home / "journals"
        files.make_folder(folder)
        journal = cls(
            folder
            / f"{Signer(credentials.identity_seed).key.hex()[:16]}-{credentials.number}.journal"
        )
        try:
            journal._open(os.O_CREAT | os.O_EXCL)
            journal._write(
                files.first_line("journal", VERSION) + files.frame(codec.pack(astuple(credentials)))
            )
            journal.sync()
        except OSError:
            journal.delete()
            raise
        files.sync_folder(folder)
        return journal

    def read(self) -> Saved | None:
        """None if a crash came before the first entry was whole."""
        entries: list[bytes] = []
        with self.path.open("rb") as file:
            if files.first_line("journal", VERSION).startswith(file.read(64)):
                return None
            file.seek(0)
            files.read_first_line(file, "journal", VERSION, self.path)
            size = file.tell()
            try:
                for entry in files.read_frames(file):
                    entries.append(entry)
                    size = file.tell()
            except Damaged:
                # A torn tail was never sent. Damage before sound entries may hide what was.
                file.seek(size + 1)
                if files.holds_a_frame(file.read(2 * codec.MAX_FRAME)):
                    raise self.damaged() from None
        try:
            return (
                Saved(_read_credentials(entries[0]), list(map(_read_note, entries[1:])), size)
                if entries
                else None
            )
        except Malformed:
            raise self.damaged() from None

    def damaged(self) -> StoreError:
        return StoreError(f"{self.path} is damaged, so that seat cannot safely play on: delete it.")

    def resume(self, saved: Saved) -> None:
        os.truncate(self.path, saved.size)
        self._open(0)
        self.append([JournalEntry("resumed", b"", sync=True)])

    def append(self, notes: list[JournalEntry]) -> None:
        self._write(b"".join(files.frame(codec.pack([note.kind, note.data])) for note in notes))
        if any(note.sync for note in notes):
            self.sync()

    def mark_in_use(self) -> None:
        """A quiet lobby writes nothing, and the file's age must count from a crash."""
        if time.monotonic() >= self._marked_at + _MARK_EVERY_S:
            self._marked_at = time.monotonic()
            with contextlib.suppress(OSError):
                os.utime(self.path)

    def sync(self) -> None:
        if self._handle is not None:
            os.fsync(self._handle)

    def close(self) -> None:
        self._close_file()
        self._lock.release()

    def delete(self) -> None:
        self._close_file()
        self.path.unlink(missing_ok=True)
        self._lock.release()
        with contextlib.suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def _open(self, flags: int) -> None:
        flags |= os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
        self._handle = os.open(self.path, flags, 0o600)

    def _write(self, data: bytes) -> None:
        while data and self._handle is not None:
            data = data[os.write(self._handle, data) :]

    def _close_file(self) -> None:
        handle, self._handle = self._handle, None
        if handle is not None:
            os.close(handle)


def take_unfinished(home: Path) -> tuple[Journal, Saved]:
    """Locks the newest journal that can be resumed. Raises StoreError if there is none."""
    problem = StoreError("There is no unfinished game here: run `p2pdoubt` to find a table.")
    try:
        paths = sorted((home / "journals").glob("*.journal"), key=_changed_at, reverse=True)
        for path in paths:
            try:
                if found := _take(path):
                    return found
            except InUse as error:
                problem = error
    except OSError as error:
        raise files.cannot_write(error, home) from None
    raise problem


def _take(path: Path) -> tuple[Journal, Saved] | None:
    journal = Journal(path)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(journal.close)
        saved = journal.read() if path.exists() else None
        try:
            fresh = time.time() < _changed_at(path) + _UNDEALT_KEEPS_S
            worth_resuming = saved and (saved.board or (saved.addresses and fresh))
        except Malformed:
            raise journal.damaged() from None
        if saved and worth_resuming:
            on_failure.pop_all()
            return journal, saved
        journal.delete()
    return None


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:
        return 0.0


def _read_credentials(entry: bytes) -> Credentials:
    identity, cards, table_id, number, table, name, offline, life = codec.fields(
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
        codec.number(life),
    )


def _read_note(entry: bytes) -> JournalEntry:
    kind, data = codec.fields(codec.unpack(entry), 2)
    return JournalEntry(codec.text(kind), codec.blob(data))
