"""This package holds the built-in bots, and lets one play a seat at a real table.

Read `bot.py` first: it says what a bot is. The levels are `easy.py`, `normal.py` and `expert/`,
and `autopilot.py` seats one at a table.

Imports `rules` and `api`.
"""

import random

from p2pdoubt.api.characters import Style
from p2pdoubt.api.ports import Problem
from p2pdoubt.bots.bot import Bot
from p2pdoubt.bots.easy import EasyBot
from p2pdoubt.bots.expert.bot import ExpertBot
from p2pdoubt.bots.normal import NormalBot
from p2pdoubt.bots.tiring import Tiring
from p2pdoubt.rules.house import LEVELS


def make_bot(
    level: str, rng: random.Random, style: Style = Style.PLAIN, *, manners: bool = True
) -> Bot:
    """Makes a bot for one seat in one game. All its chance comes from `rng`.

    With `manners` an expert gives up some wins to let the piles grow. The arena has none.
    """
    match level:
        case "easy":
            return Tiring(EasyBot(rng, style), rng)
        case "normal":
            return Tiring(NormalBot(rng, style), rng)
        case "expert":
            return Tiring(ExpertBot(rng, style, manners=manners), rng)
    raise Problem(f"There is no level {level[:20]!r}: use {', '.join(LEVELS)}.")
