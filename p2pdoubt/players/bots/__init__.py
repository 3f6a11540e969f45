"""The built-in bots."""

import random

from p2pdoubt.players.bot import Bot
from p2pdoubt.players.bots.casual import CasualBot
from p2pdoubt.players.ports import Problem
from p2pdoubt.rules.house import LEVELS

_WHIMS = {"easy": 0.2, "normal": 0.08, "expert": 0.02}


def make_bot(level: str, rng: random.Random) -> Bot:
    """A bot for one seat in one game. All its chance comes from `rng`."""
    if level not in LEVELS:
        raise Problem(f"There is no level {level[:20]!r}: use {', '.join(LEVELS)}.")
    return CasualBot(rng, _WHIMS[level])
