"""Before a bot plays, the table sees the cards that it lifts and the time that it takes."""

import random

from p2pdoubt.api.characters import BotTell
from p2pdoubt.api.commands import Lift

_TELL_IS_RIGHT = 0.75
_FEINTS = 0.2
# Each pair is the least and the most time that a bot thinks, in paces.
_THINKING = {None: (0.5, 1.5), BotTell.DAWDLES: (2.5, 3.5), BotTell.SNATCHES: (0.15, 0.25)}
_FUMBLING = (1.2, 1.8)  # Any other tell takes long enough to be seen.


def shows_tell(level: str, lying: bool, rng: random.Random) -> bool:
    """The expert only feints: it shows its tell at random."""
    if level == "expert":
        return rng.random() < _FEINTS
    return lying == (rng.random() < _TELL_IS_RIGHT)


def thinking(tell: BotTell | None, rng: random.Random) -> float:
    return rng.uniform(*_THINKING.get(tell, _FUMBLING))


def lifts(count: int, tell: BotTell | None) -> list[Lift]:
    """Returns the lifts that pick out `count` cards, a number that the play will make public."""
    match tell:
        case BotTell.PUTS_BACK:
            counts = [count, count - 1, count]
        case BotTell.REPICKS:
            counts = [count, 0, count, 0, count]
        case BotTell.SNATCHES:
            counts = [count]
        case _:
            counts = sorted({(count + 1) // 2, count})
    return [Lift(lifted) for lifted in counts]
