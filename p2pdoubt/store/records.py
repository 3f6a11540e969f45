"""Game records: the roster and the signed messages, which anyone can check offline."""

import contextlib
import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from p2pdoubt.api.views import Replay
from p2pdoubt.node.game.record import RECORD_VERSION, read_record
from p2pdoubt.protocol.wire.codec import Malformed, Newer
from p2pdoubt.protocol.wire.roster import Roster, game_id
from p2pdoubt.rules.house import BadRules
from p2pdoubt.store import files, frames
from p2pdoubt.store.files import BadFile, StoreError
from p2pdoubt.store.frames import Damaged

VERSION = RECORD_VERSION
SUFFIX = ".p2pdoubt"
MAX_BYTES = 128 * 1024 * 1024
_DATE_IN_NAME = "%Y-%m-%d-%H%M"
_LINE_ADDED = (
    "has had a newline or spaces added at its end, as an editor or a chat may do:"
    " take them off, or send the original as an attachment."
)


class Forged(BadFile):
    """The file is whole, but the referee refuses the game in it."""


def encode(roster: bytes, messages: Iterable[bytes], version: int = VERSION) -> Iterator[bytes]:
    yield frames.first_line("record", version)
    # The empty frame marks the end, so that a record cut between entries is noticed.
    yield from map(frames.frame, itertools.chain([roster], messages, [b""]))


def save(home: Path, laptop: bytes, roster: bytes, messages: Iterable[bytes]) -> Path:
    """Writes a game's record, over any that this laptop saved for it before.

    Two copies of p2pdoubt may share a home, so the name has the laptop's key too.
    """
    folder = home / "records"
    ending = f"-{game_of(roster)[:8]}-{laptop.hex()[:4]}{SUFFIX}"
    saved_before = next(folder.glob("[!.]*" + ending), None)
    path = saved_before or folder / (time.strftime(_DATE_IN_NAME) + ending)
    files.replace_file(path, encode(roster, messages))
    return files.findable(path)


def load(path: Path) -> Replay:
    """Reads a record and checks every signature, proof and move. A bad one raises StoreError."""
    with files.opened(path) as file:
        return read(file, path)


def read(file: BinaryIO, path: Path) -> Replay:
    return check(*split(file, path), path)


def split(file: BinaryIO, path: Path) -> tuple[bytes, list[bytes], int]:
    """The roster, the entries after it, and the format's version. Checks only the checksums."""
    version = frames.read_first_line(file, "record", VERSION, path)
    try:
        found = list(_entries(file))
    except Damaged as error:
        file.seek(0)
        # An editor puts this character in place of each byte that is no text.
        as_text = file.read(1024).count("\ufffd".encode()) > 20
        raise BadFile(path, frames.SAVED_AS_TEXT if as_text else _damaged(error)) from None
    if tail := file.read(64):
        raise BadFile(path, _damaged("something follows its end") if tail.strip() else _LINE_ADDED)
    roster = found[0] if found else b""
    return roster, found[1:], version


def check(roster: bytes, entries: Sequence[bytes], version: int, path: Path) -> Replay:
    try:
        return read_record(roster, entries, version)
    except Newer:
        raise BadFile(path, files.NEWER) from None
    except (Malformed, BadRules) as error:
        raise Forged(path, _damaged(error)) from None


def game_of(roster: bytes) -> str:
    return game_id(roster).hex()


def paths(home: Path) -> list[Path]:
    """The record files, but no hidden one, such as the `._` twin that macOS leaves on a stick."""
    found = (home / "records").glob("[!.]*")
    return sorted((path for path in found if path.suffix.lower() == SUFFIX), key=str)


def ended_at(path: Path) -> float:
    """When a game ended. Copying a file may change its time, but the minute in its name stays."""
    try:
        written = path.stat().st_mtime
    except OSError:
        return 0.0
    with contextlib.suppress(ValueError, OSError, OverflowError):
        named = datetime.fromisoformat(path.name[: len("2000-01-01-0000")])
        return min(written, named.timestamp() + 60)
    return written


def listed(home: Path, most: int = 200) -> Iterator[tuple[Path, Roster, str]]:
    """Each record's path, roster and game id, newest first. Nothing past the roster is checked."""
    for path in sorted(paths(home), key=ended_at, reverse=True)[:most]:
        with contextlib.suppress(StoreError, Damaged, Malformed), files.opened(path) as file:
            frames.read_first_line(file, "record", VERSION, path)
            roster = next(frames.read_frames(file), b"")
            yield path, Roster.unpack(roster), game_of(roster)


def _entries(file: BinaryIO) -> Iterator[bytes]:
    for entry in frames.read_frames(file):
        if file.tell() > MAX_BYTES:
            raise Damaged("it is longer than any game")
        if not entry:
            return
        yield entry
    raise Damaged("it is cut short")


def _damaged(cause: Exception | str) -> str:
    return f"is damaged or forged ({str(cause).rstrip('.')}): ask a player for theirs."
