"""What the table sees of a bot's turn before its play: the cards that it lifts, and its time."""

import random

from p2pdoubt.api.characters import BotTell
from p2pdoubt.api.commands import Lift

_TELL_IS_RIGHT = 0.75
_FEINTS = 0.2
# From and to, in paces.
_THINKING = {None: (0.5, 1.5), BotTell.DAWDLES: (2.5, 3.5), BotTell.SNATCHES: (0.15, 0.25)}
_FUMBLING = (1.2, 1.8)  # long enough to be seen


def shows_tell(level: str, lying: bool, rng: random.Random) -> bool:
    """The expert only feints: it shows its tell at random."""
    if level == "expert":
        return rng.random() < _FEINTS
    return lying == (rng.random() < _TELL_IS_RIGHT)


def thinking(tell: BotTell | None, rng: random.Random) -> float:
    return rng.uniform(*_THINKING.get(tell, _FUMBLING))


def lifts(count: int, tell: BotTell | None) -> list[Lift]:
    """In picking out so many cards, a number that the play is about to make public."""
    counts = {
        BotTell.PUTS_BACK: [count, count - 1, count],
        BotTell.REPICKS: [count, 0, count, 0, count],
        BotTell.SNATCHES: [count],
    }
    one_by_one = sorted({(count + 1) // 2, count})
    return [Lift(lifted) for lifted in (counts.get(tell, one_by_one) if tell else one_by_one)]
