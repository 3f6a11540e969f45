"""What each record in the home folder says, in a few numbers.

Checking a record takes a second or two, so the summaries are cached. The records stay the only
truth: the cache is rebuilt whenever it is missing, damaged or of another version.
"""

import contextlib
import hashlib
import json
import time
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from p2pdoubt.api.views import Replay
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.store import files, frames, records
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.frames import Damaged

VERSION = 3
_CACHE = "league.cache"
_SAVE_EVERY_S = 10


@dataclass(frozen=True)
class SeatSummary:
    """How one seat played in one game."""

    name: str
    bot: bool
    won: bool
    plays: int
    known_plays: int
    lies: int
    doubts: int
    right_doubts: int
    caught_by: list[int]  # the doubter's seat, for each lie that was caught
    opened: bool
    person: str  # their id, in hex
    counts: bool = True  # False if the record stops before this seat's result


@dataclass(frozen=True)
class GameSummary:
    """What the league needs to know of one game."""

    game_id: str
    head: str
    countersigned: int  # how many people did, not counting bots
    plays: int
    seats: list[SeatSummary]

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.won)


@dataclass(frozen=True)
class CheckedRecord:
    """One file's summary, or why it has none."""

    stamp: str  # changes with the file
    digest: str  # finds the same bytes under another name
    summary: GameSummary | None
    fault: str = ""  # worded to follow the file's name


def check_all(home: Path, progress: Callable[[int, int], None]) -> dict[Path, CheckedRecord]:
    """Checks the records that are new. `progress` hears how many are done, and may raise."""
    cache = _read_cache(home)
    paths = records.paths(home)
    found = _unchanged(paths, cache)
    by_digest = {entry.digest: entry for entry in cache}
    new = [path for path in paths if path not in found]
    save_at = time.monotonic() + _SAVE_EVERY_S
    try:
        for done, path in enumerate(new):
            progress(done, len(new))
            found[path] = _check(path, by_digest)
            if time.monotonic() > save_at:
                _write_cache(home, found.values())
                save_at = time.monotonic() + _SAVE_EVERY_S
    finally:
        if any(found[path].digest for path in new if path in found):
            _write_cache(home, found.values())
    return found


def cached(home: Path) -> dict[Path, CheckedRecord]:
    """The records that have not changed since they were checked."""
    return _unchanged(records.paths(home), _read_cache(home))


def _unchanged(paths: list[Path], cache: list[CheckedRecord]) -> dict[Path, CheckedRecord]:
    by_stamp = {entry.stamp: entry for entry in cache}
    stamps = {path: _stamp(path) for path in paths}
    return {path: by_stamp[stamp] for path, stamp in stamps.items() if stamp in by_stamp}


def _check(path: Path, by_digest: dict[str, CheckedRecord]) -> CheckedRecord:
    stamp = _stamp(path)
    digest = ""
    try:
        with files.opened(path) as file:
            roster, entries, version = records.split(file, path)
        digest = hashlib.sha256(b"".join(records.encode(roster, entries, version))).hexdigest()
        if digest not in by_digest:
            replay = records.check(roster, entries, version, path)
            by_digest[digest] = CheckedRecord(
                "", digest, _summarise(records.game_of(roster), replay)
            )
    except records.Forged as error:
        by_digest[digest] = CheckedRecord("", digest, None, error.fault)
    except files.BadFile as error:
        # This fault is not cached: it is cheap to find, and an upgrade or a permission may mend it.
        return CheckedRecord(stamp, "", None, error.fault)
    return replace(by_digest[digest], stamp=stamp)


def _summarise(game_id: str, replay: Replay) -> GameSummary:
    result = replay.result
    seats = []
    lies = [play for play in result.plays if play.cards and is_lie(play.cards, play.rank)]
    for seat, player in enumerate(replay.players):
        plays = [play for play in result.plays if play.seat == seat]
        own_lies = [play for play in lies if play.seat == seat]
        seats.append(
            SeatSummary(
                player.person.name if player.person else player.name,
                bot=player.level is not None,
                won=seat in result.winners,
                plays=len(plays),
                known_plays=sum(play.cards is not None for play in plays),
                lies=len(own_lies),
                doubts=sum(play.doubter == seat for play in result.plays),
                right_doubts=sum(play.doubter == seat for play in lies),
                caught_by=[play.doubter for play in own_lies if play.doubter is not None],
                opened=seat in result.opened,
                person=player.person.id.hex() if player.person else "",
            )
        )
    people = sum(not seats[seat].bot for seat in result.confirmed)
    return GameSummary(game_id, result.head, people, len(result.plays), seats)


def _stamp(path: Path) -> str:
    with contextlib.suppress(OSError):
        facts = path.stat()
        return f"{facts.st_size} {facts.st_mtime_ns} {path.name}"
    return ""


def _read_cache(home: Path) -> list[CheckedRecord]:
    try:
        with (home / _CACHE).open("rb") as file:
            if frames.read_first_line(file, "league", VERSION, home / _CACHE) != VERSION:
                return []
            return [_read_entry(entry) for entry in frames.read_frames(file)]
    except (OSError, StoreError, Damaged, ValueError, TypeError):
        return []


def _read_entry(entry: bytes) -> CheckedRecord:
    stamp, digest, game, fault = json.loads(entry)
    if game is not None:
        game_id, head, signed, plays, seats = game
        game = GameSummary(game_id, head, signed, plays, [SeatSummary(*seat) for seat in seats])
    return CheckedRecord(stamp, digest, game, fault)


def _write_cache(home: Path, entries: Iterable[CheckedRecord]) -> None:
    rows = (json.dumps(astuple(entry)).encode() for entry in entries if entry.digest)
    parts = [frames.first_line("league", VERSION), *map(frames.frame, rows)]
    with contextlib.suppress(OSError):  # the league is only slower without it
        files.replace_file(home / _CACHE, parts)
