"""A runner estimates how soon another player is likely to go out."""

from typing import Final

from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.hands import CYCLE
from p2pdoubt.rules.cards import WILD, Rank

_DISCOUNT: Final = 0.8  # A threat shrinks by this factor for each turn that it must wait.


class Runner:
    def __init__(self, memory: Memory, seat: int, size: int, with_pile: bool = False) -> None:
        self.seat = seat
        self.size = size
        self.boldness = memory.liars[seat].boldness
        self.blunders = memory.habits.wrong_doubts[seat].guess(0.02, 10)
        self._hunch = memory.habits.hunch
        self._means, self.blanks = memory.cards.expected(seat, with_pile)

    def played_its(self, rank: Rank) -> None:
        """Allows for a claim that the memory has yet to take in."""
        self._means[rank] = 0.0
        self.blanks[rank] = 1.0

    @property
    def ranks_held(self) -> float:
        held = float(CYCLE)
        for rank in range(CYCLE):
            held -= self.blanks[rank]
        return min(held, float(self.size))

    def exits(self, rank: Rank, step: int) -> list[float]:
        """Lists its chance to go out on each of its turns, from one on which `rank` is due."""
        exits = []
        shed = 0.0
        safe = 1.0
        reached = 0.0
        pace = 0.0 if step else self.size / max(1.0, self.ranks_held)
        for turn in range(CYCLE):
            blank = self.blanks[rank] * self.blanks[WILD] if step else 0.5
            shed += (self._means[rank] + blank if step else pace) + 0.4 * self.boldness
            # The further ahead, the less sure it is just when the hand will be empty.
            empty = min(1.0, max(reached, 0.8 + (shed - self.size) / (1.5 + 0.3 * turn)))
            exits.append(safe * (empty - reached) * (1 - blank))
            reached = empty
            safe *= (1 - blank * (0.1 + self._hunch + 0.3 * blank * blank)) * (1 - self.blunders)
            rank = (rank + step) % CYCLE
        return exits


def threat(exits: list[float]) -> float:
    total = 0.0
    worth = 1.0
    for chance in exits:
        total += chance * worth
        worth *= _DISCOUNT
    return total
