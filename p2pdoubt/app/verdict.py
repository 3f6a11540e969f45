"""`p2pdoubt.verify`, and the words in which the `verify` command tells what it found."""

import os
from dataclasses import dataclass
from pathlib import Path

from p2pdoubt.api.views import Ending, Replay


class RecordError(Exception):
    """The file cannot be read, is no record, or is damaged or forged."""


@dataclass(frozen=True)
class Verdict:
    """What a sound record says of its game. Seats count from 0. Later releases may add fields."""

    table: str
    players: tuple[str, ...]
    ending: str  # "finished", "abandoned", "cheat" or "unfinished"
    places: tuple[int, ...]  # all seats, best first
    head: str  # the hash at which the record ends
    plays: int
    words: str  # the game's check words
    removed: tuple[int, ...]
    confirmed: tuple[int, ...]  # who countersigned the head
    cheat: int | None
    reason: str  # what the cheat did


def verify(path: str | os.PathLike[str]) -> Verdict:
    """Checks every signature, proof and move of a game record. A bad file raises RecordError."""
    from p2pdoubt.store import records
    from p2pdoubt.store.files import StoreError

    try:
        return of_replay(records.load(Path(path)))
    except StoreError as error:
        raise RecordError(str(error)) from None


def of_replay(replay: Replay) -> Verdict:
    result = replay.result
    return Verdict(
        replay.table,
        tuple(player.name for player in replay.players),
        result.ending.value,
        result.places,
        result.head,
        len(result.plays),
        replay.words,
        replay.moments[-1].game.removed if replay.moments else (),
        result.confirmed,
        result.cheat,
        result.reason,
    )


def describe(verdict: Verdict) -> str:
    def names(seats: tuple[int, ...] | list[int]) -> str:
        return ", ".join(verdict.players[seat] for seat in seats)

    lines = [
        f"{verdict.table}: {len(verdict.players)} seats, {verdict.plays} plays  {verdict.words}"
    ]
    if verdict.cheat is not None:
        return f"{lines[0]}\nProven: {verdict.players[verdict.cheat]} {verdict.reason}."
    lines.append("Every signature, proof and move is sound.")
    if verdict.ending != Ending.UNFINISHED.value:
        lines.append("Places: " + names(verdict.places))
    if verdict.removed:
        lines.append("Removed, and so not vouching for the rest: " + names(verdict.removed))
    lines.append(f"Head {verdict.head}")
    accounted_for = verdict.confirmed + verdict.removed
    silent = [seat for seat in sorted(verdict.places) if seat not in accounted_for]
    clauses = []
    if verdict.confirmed:
        clauses.append(f"countersigned by {names(verdict.confirmed)}, whose laptops vouch for it")
    if silent:
        clauses.append(f"unconfirmed by {names(silent)}")
    lines.append(f"The result is {'; '.join(clauses)}.")
    return "\n".join(lines)


def why_unfinished(verdict: Verdict) -> str | None:
    """Says why this is not the record of a finished game, or gives None if it is."""
    if verdict.cheat is not None:
        return f"The game was not finished: {verdict.players[verdict.cheat]} {verdict.reason}."
    if verdict.ending == Ending.ABANDONED.value:
        return "The game was not finished: it was abandoned, with one seat left."
    if verdict.ending != Ending.FINISHED.value:
        return "The record stops before the game's end: ask a player who stayed for theirs."
    return None
