"""The built-in bots, and how one plays a seat at a real table.

Imports `rules` and `api`.
"""

import random
from collections.abc import Callable

from p2pdoubt.api.characters import Style
from p2pdoubt.api.ports import Problem
from p2pdoubt.bots.bot import Bot
from p2pdoubt.bots.easy import EasyBot
from p2pdoubt.bots.expert.bot import ExpertBot
from p2pdoubt.bots.normal import NormalBot
from p2pdoubt.bots.tiring import Tiring

_BOTS: dict[str, Callable[[random.Random, Style], Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
}


def make_bot(level: str, rng: random.Random, style: Style = Style.PLAIN) -> Bot:
    """A bot for one seat in one game. All its chance comes from `rng`."""
    if level not in _BOTS:
        raise Problem(f"There is no level {level[:20]!r}: use {', '.join(_BOTS)}.")
    return Tiring(_BOTS[level](rng, style), rng)
