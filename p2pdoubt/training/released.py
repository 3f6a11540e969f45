"""The expert of release 0.1.0, read from the repository's history: a yardstick and an opponent."""

import importlib
import random
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import ModuleType

from p2pdoubt.bots.bot import Bot

COMMIT = "c5a388e"
_FOLDER = "p2pdoubt/players"
_PACKAGE = "released_players"
_RENAMED = {
    "p2pdoubt.players.ports": "p2pdoubt.api.ports",
    "p2pdoubt.players": _PACKAGE,
    "Shouted": "DoubtRaised",
}


def released_expert(rng: random.Random) -> Bot:
    """It knows only the rules of its release."""
    bot: Bot = _bots().make_bot("expert", rng)
    return bot


def write_package(folder: Path) -> None:
    """Under a name of its own, so that it plays on today's rules beside today's bots."""
    bots = _git("ls-tree", "--full-tree", "-r", "--name-only", COMMIT, f"{_FOLDER}/bots").split()
    (folder / _PACKAGE / "bots").mkdir(parents=True)
    for name in (f"{_FOLDER}/bot.py", *bots):
        source = _git("show", f"{COMMIT}:{name}")
        for then, now in _RENAMED.items():
            source = source.replace(then, now)
        (folder / name.replace(_FOLDER, _PACKAGE)).write_text(source, "utf-8")


@cache
def _bots() -> ModuleType:
    with tempfile.TemporaryDirectory() as folder:
        write_package(Path(folder))
        sys.path.append(folder)
        bots = importlib.import_module(f"{_PACKAGE}.bots")
        sys.path.remove(folder)
    return bots


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parent, encoding="utf-8")
