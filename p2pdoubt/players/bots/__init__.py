"""The built-in bots."""

import random
from collections.abc import Callable

from p2pdoubt.players.bot import Bot
from p2pdoubt.players.bots.easy import EasyBot
from p2pdoubt.players.bots.expert import ExpertBot
from p2pdoubt.players.bots.normal import NormalBot
from p2pdoubt.players.bots.tiring import Tiring
from p2pdoubt.players.ports import Problem

_BOTS: dict[str, Callable[[random.Random], Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
}


def make_bot(level: str, rng: random.Random) -> Bot:
    """A bot for one seat in one game. All its chance comes from `rng`."""
    if level not in _BOTS:
        raise Problem(f"There is no level {level[:20]!r}: use {', '.join(_BOTS)}.")
    return Tiring(_BOTS[level](rng), rng)
