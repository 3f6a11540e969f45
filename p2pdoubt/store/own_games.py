"""What this laptop knows of the games that it played, beyond what their records prove.

A record holds no farewell, and does not say whose copy it is.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from p2pdoubt.store import files

VERSION = 1


@dataclass(frozen=True)
class OwnGame:
    """This laptop's note on one game that it played."""

    head: str  # where my own record of it ends
    quitters: tuple[int, ...] = ()


def save(home: Path, game_id: str, game: OwnGame) -> None:
    note = {"version": VERSION, "head": game.head, "quitters": game.quitters}
    files.replace_file(_path(home, game_id), [json.dumps(note).encode()])


def load(home: Path, game_id: str) -> OwnGame | None:
    """The note on that game. It is None if damaged, or if the game was another laptop's."""
    try:
        note = json.loads(_path(home, game_id).read_bytes())
        return OwnGame(str(note["head"]), tuple(map(int, note["quitters"])))
    except (OSError, ValueError, TypeError, KeyError):
        return None


def _path(home: Path, game_id: str) -> Path:
    return home / "played" / f"{game_id[:32]}.json"
