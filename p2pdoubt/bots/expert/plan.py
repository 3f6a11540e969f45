"""The planner finds the ways out of a hand.

Everyone doubts a last play, so it must be true. Where the ranks go up or down, each is due to a
seat once in 13 turns. So a way out is a turn on which to play the last true cards, with a lie for
every gap before it, and the cards that are due later slipped into plays on the way.
"""

from typing import Final

from p2pdoubt.bots.hands import CYCLE, copies, round_step
from p2pdoubt.rules.cards import WILD, Rank
from p2pdoubt.rules.game import Game

_FURTHER_PADS: Final = 0.6  # Each pad after the two safest gets by with this chance.
_EACH_RANK: Final = 0.85  # Where the ranks to come are unknown, a turn goes well with this chance.


class Planner:
    def __init__(self, game: Game, known: list[float], hunch: float) -> None:
        """`known` is how many cards of each rank a rival can account for."""
        self.step = round_step(game)
        self._copies = copies(game.rules) + copies(game.rules, WILD) // 2
        self._most = game.rules.largest_play
        self._skip = game.rules.skip
        self._known = known
        self._hunch = hunch

    def gets_by(self, rank: Rank, count: int) -> float:
        """Returns the rough chance that a false claim is let go."""
        to_disprove = self._copies - count + 1
        evidence = min(1.0, self._known[rank] / to_disprove) if to_disprove > 0 else 1.0
        return (1 - self._hunch) * (1 - 0.75 * evidence * evidence * evidence * evidence)

    def exits(self, hand: list[int], rank: Rank) -> list[float]:
        """Lists my chance to go out on each of my turns, from one on which `rank` is due."""
        exits = [0.0] * CYCLE
        if not self.step:
            turns = max(1, ranks_held(hand))
            exits[turns - 1] = _EACH_RANK**turns
            return exits
        size = sum(hand)
        left = size
        safe = 1.0
        safest_pad = 0.0
        next_pad = 0.0
        for turn in range(CYCLE if self._skip else min(size, CYCLE)):
            held = min(hand[rank], self._most)
            over = left - held - hand[WILD]
            if (held or hand[WILD]) and size <= (turn + 1) * self._most:
                pads = 1.0 if over <= 0 else safest_pad
                if over > 1:
                    pads *= next_pad * _FURTHER_PADS ** (over - 2)
                exits[turn] = safe * pads
            if held or self._skip:
                pad = self.gets_by(rank, held + 1)
                left -= held
            else:
                lie = self.gets_by(rank, 1)
                pad = self.gets_by(rank, 2) / lie
                safe *= lie
                left -= 1
            next_pad = max(min(pad, safest_pad), next_pad)
            safest_pad = max(pad, safest_pad)
            rank = (rank + self.step) % CYCLE
        return exits


def best_exit(exits: list[float], worth: list[float]) -> tuple[int, float]:
    """Returns the best turn to aim for and its value, given the worth of going out on each."""
    best = CYCLE - 1
    value = 0.0
    for turn, chance in enumerate(exits):
        if chance * worth[turn] > value:
            best = turn
            value = chance * worth[turn]
    return best, value


def ranks_held(hand: list[int]) -> int:
    return CYCLE - hand.count(0) + (0 if hand[WILD] else 1)


HASTY: Final = [0.65**turn for turn in range(CYCLE)]
PATIENT: Final = [0.88**turn for turn in range(CYCLE)]
