"""A laptop's secrets and every message that it accepted or signed, so that it can resume."""

import contextlib
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple, Self

from filelock import FileLock, Timeout

from p2pdoubt.node.effects import Credentials, JournalEntry
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.store import files, frames
from p2pdoubt.store.files import BadFile, StoreError
from p2pdoubt.store.frames import Damaged
from p2pdoubt.store.saved import ANYWHERE, Binding, Saved

VERSION = 3

# An evening can be taken up again for this long. A game that was dealt is kept until it is ended.
EVENING_KEEPS_S = 12 * 3600
_MARK_EVERY_S = 30
_DELETE_PATIENCE_S = 0.5
_DAMAGED = "is damaged, so that seat cannot safely play on: delete it."


class InUse(StoreError):
    """Another process holds the journal's lock."""


class Journal:
    """One journal file, locked for this process. The system frees the lock if the process dies."""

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
    def create(cls, home: Path, credentials: Credentials, entries: Sequence[JournalEntry]) -> Self:
        folder = home / "journals"
        key = Signer(credentials.identity_seed).key
        files.make_folder(folder)
        journal = cls(folder / f"{key.hex()[:16]}.journal")
        try:
            journal.rewrite(credentials, entries)
        except OSError:
            journal.delete()
            raise
        return journal

    def rewrite(self, credentials: Credentials, entries: Sequence[JournalEntry]) -> None:
        """Replaces the whole journal. A crash leaves either all that it held, or all of this."""
        self._close_file()  # Windows cannot replace a file that is open
        head = frames.frame(codec.pack(astuple(credentials)))
        parts = [frames.first_line("journal", VERSION), head, _framed(entries)]
        files.replace_file(self.path, parts)
        self._handle = os.open(self.path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))

    def read(self) -> Saved | None:
        """What the journal holds, or None if a crash came before its first entry was whole.

        A journal that is damaged, or too new, raises BadFile.
        """
        if _ends_within_first_line(self.path):
            return None
        found: list[bytes] = []
        with self.path.open("rb") as file:
            version = frames.read_first_line(file, "journal", VERSION, self.path)
            size = file.tell()
            try:
                for entry in frames.read_frames(file):
                    found.append(entry)
                    size = file.tell()
            except Damaged:
                # A torn tail was never sent. Damage before sound entries may hide what was.
                file.seek(size + 1)
                if frames.holds_a_frame(file.read(2 * codec.MAX_FRAME)):
                    raise BadFile(self.path, _DAMAGED) from None
        if not found:
            return None
        try:
            return Saved.read(found[0], found[1:], is_old=version < VERSION)
        except Malformed:
            raise BadFile(self.path, _DAMAGED) from None

    def resume(self, saved: Saved, binding: Binding = ANYWHERE) -> None:
        """Writes the journal anew, without any torn tail, and in this release's version."""
        self.rewrite(
            saved.credentials, [*saved.entries, JournalEntry("resumed", b""), binding.entry()]
        )

    def append(self, entries: Sequence[JournalEntry]) -> None:
        self._write(_framed(entries))
        if self._handle is not None and any(entry.sync for entry in entries):
            files.sync(self._handle)

    def mark_in_use(self) -> None:
        """Touches the file now and then, so that even a quiet lobby's age counts from a crash."""
        if time.monotonic() >= self._marked_at + _MARK_EVERY_S:
            self._marked_at = time.monotonic()
            with contextlib.suppress(OSError):
                os.utime(self.path)

    def close(self) -> None:
        self._close_file()
        self._lock.release()

    def delete(self) -> None:
        """Deletes the journal, and never fails.

        If the file will not go, it is left empty, and a later run clears it.
        """
        with contextlib.suppress(OSError):
            os.truncate(self.path if self._handle is None else self._handle, 0)
        self._close_file()
        with contextlib.suppress(OSError):
            files.patiently(self.path.unlink, _DELETE_PATIENCE_S)
        self._lock.release()
        with contextlib.suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def _write(self, data: bytes) -> None:
        while data and self._handle is not None:
            data = data[os.write(self._handle, data) :]

    def _close_file(self) -> None:
        handle = self._handle
        self._handle = None
        if handle is not None:
            os.close(handle)


def _framed(entries: Sequence[JournalEntry]) -> bytes:
    return b"".join(frames.frame(codec.pack([entry.kind, entry.data])) for entry in entries)


def take_unfinished(
    home: Path,
    bad: list[str] | None = None,
    is_wanted: Callable[[Saved], bool] = lambda saved: True,
) -> tuple[Journal, Saved]:
    """Locks the newest journal that can be resumed. Raises StoreError if there is none.

    Each file that cannot be used is left as it is, and `bad` gains a sentence that names it.
    """
    if bad is None:
        bad = []
    in_use = None
    paths = sorted((home / "journals").glob("*.journal"), key=_changed_at, reverse=True)
    readable = [path for path in paths if _starts_well(path, bad)]
    for path in readable:
        try:
            if found := _take(path):
                journal, saved = found
                if is_wanted(saved):
                    return journal, saved
                journal.close()
        except InUse as error:
            in_use = error
        except BadFile as error:
            bad.append(str(error))
        except OSError as error:
            bad.append(str(files.cannot_write(error, path)))
    if in_use:
        raise in_use
    nothing = "There is no unfinished game here"
    if bad:
        raise StoreError(f"{nothing} that can be resumed. {' '.join(bad)}")
    raise StoreError(f"{nothing}: run `p2pdoubt` to find a table.")


def take_latest(home: Path) -> tuple[Journal, Saved]:
    """Locks the newest journal, but prefers one that people came to.

    A party that was started again by mistake must not hide the one that people wait at.
    """
    try:
        return take_unfinished(home, None, lambda saved: not saved.is_deserted)
    except StoreError:
        return take_unfinished(home)


def take_all_unfinished(home: Path, table_id: bytes) -> list[tuple[Journal, Saved]]:
    """Locks every journal of that table."""

    def is_of_that_table(saved: Saved) -> bool:
        return saved.credentials.table_id == table_id

    taken = []
    with contextlib.suppress(StoreError):
        while True:
            taken.append(take_unfinished(home, None, is_of_that_table))
    return taken


class LastUse(NamedTuple):
    """The table that this home folder was last used for, and when."""

    id: bytes  # of the table
    at: float
    has_own_player: bool


def newest_table(home: Path) -> LastUse | None:
    try:
        journal, saved = take_latest(home)
    except StoreError:
        return None
    journal.close()
    return LastUse(saved.credentials.table_id, _changed_at(journal.path), saved.has_own_player)


def _starts_well(path: Path, bad: list[str]) -> bool:
    """Whether the file starts as a journal does. If not, `bad` gains a sentence on it.

    This is asked before locking, so that no lock file appears beside a stranger such as macOS's
    `._` twin.
    """
    try:
        with files.opened(path) as file:
            if path.name.startswith(".") or not _ends_within_first_line(path):
                frames.read_first_line(file, "journal", VERSION, path)
    except BadFile as error:
        # A file that has vanished belonged to a game that just ended, which is no fault.
        if os.path.lexists(path):
            bad.append(str(error))
        return False
    return True


def _ends_within_first_line(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(64)
    first_lines = (frames.first_line("journal", version) for version in range(1, VERSION + 1))
    return any(line.startswith(start) for line in first_lines)


def _take(path: Path) -> tuple[Journal, Saved] | None:
    """Locks and reads a journal. One that is not worth resuming is deleted."""
    journal = Journal(path)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(journal.close)
        saved = journal.read() if path.exists() else None
        if saved and _is_worth_resuming(saved, path):
            on_failure.pop_all()
            return journal, saved
        journal.delete()
    return None


def _is_worth_resuming(saved: Saved, path: Path) -> bool:
    """A dealt game always is. A lobby is while it is recent, and there is a table to go back to."""
    if saved.board:
        return True
    is_recent = time.time() < _changed_at(path) + EVENING_KEEPS_S
    return is_recent and bool(saved.plan or saved.addresses or saved.credentials.number > 1)


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
