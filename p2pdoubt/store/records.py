"""Game records: the roster and the signed messages, which anyone can check offline."""

import itertools
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from p2pdoubt.api.views import Replay
from p2pdoubt.rules.house import BadRules
from p2pdoubt.store import files
from p2pdoubt.store.files import Damaged, StoreError
from p2pdoubt.table.record import read_record
from p2pdoubt.wire.codec import Malformed
from p2pdoubt.wire.roster import Roster, game_id

VERSION = 1
SUFFIX = ".p2pdoubt"
MAX_BYTES = 128 * 1024 * 1024


def encode(roster: bytes, messages: Iterable[bytes]) -> Iterator[bytes]:
    yield files.first_line("record", VERSION)
    # The empty frame marks the end, so that a record cut between entries is noticed.
    yield from map(files.frame, itertools.chain([roster], messages, [b""]))


def save(home: Path, laptop: bytes, roster: bytes, messages: Iterable[bytes]) -> Path:
    """Two copies of the game may share a home, so the name has the laptop's key too."""
    folder, ending = home / "records", f"-{game_id(roster).hex()[:8]}-{laptop.hex()[:4]}{SUFFIX}"
    path = next(folder.glob("*" + ending), folder / (time.strftime("%Y-%m-%d-%H%M") + ending))
    files.replace_file(path, encode(roster, messages))
    return path


def load(path: Path) -> Replay:
    """Checks every signature, proof and move. Raises StoreError."""
    try:
        if path.exists() and not path.is_file():
            raise StoreError(f"{path} is not a file: name a game record.")
        with path.open("rb") as file:
            return read(file, path)
    except OSError as error:
        raise StoreError(f"Cannot read {path} ({error.strerror}): check the name.") from None


def read(file: BinaryIO, path: Path) -> Replay:
    files.read_first_line(file, "record", VERSION, path)
    try:
        entries = _entries(file)
        return read_record(next(entries, b""), entries)
    except (Damaged, Malformed, BadRules) as error:
        cause = str(error).rstrip(".")
        raise StoreError(
            f"{path} is damaged or forged ({cause}): ask a player for theirs."
        ) from None


def listed(home: Path, most: int = 200) -> Iterator[tuple[Path, Roster, float]]:
    """Newest first, each with when it was written. Unchecked: only the roster is read."""
    for path in sorted((home / "records").glob("*" + SUFFIX), reverse=True)[:most]:
        try:
            with path.open("rb") as file:
                files.read_first_line(file, "record", VERSION, path)
                yield path, Roster.unpack(next(files.read_frames(file), b"")), path.stat().st_mtime
        except (OSError, StoreError, Damaged, Malformed):
            continue


def _entries(file: BinaryIO) -> Iterator[bytes]:
    for entry in files.read_frames(file):
        if file.tell() > MAX_BYTES:
            raise Damaged("it is longer than any game")
        if not entry:
            if file.read(1):
                raise Damaged("something follows its end")
            return
        yield entry
    raise Damaged("it is cut short")
