"""How likely a lie of mine is to be doubted, now and on each coming turn."""

from collections.abc import Sequence
from functools import cache
from math import comb, prod

from p2pdoubt.bots.expert.doubting import Doubter
from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.expert.plan import Turn
from p2pdoubt.bots.expert.schedule import Schedule
from p2pdoubt.bots.odds import CYCLE

_STALE = 0.05
# A pick-up moves only some of the cards, so what I know outlasts it in part.
_FADING = 0.65
# By a later turn I can choose my moment, so an even spread overstates the risk.
_BLIND_WEIGHT = 0.7
_LEAST_RISK = 0.02
_CARDS_PER_PLAY = 1.5


class Danger:
    def __init__(
        self, memory: Memory, doubters: Sequence[Doubter], schedule: Schedule, most: int
    ) -> None:
        self._cards = memory.cards
        self._schedule = schedule
        self._most = most
        self._rivals = {seat: doubters[seat] for seat in schedule.rivals}
        self._usual_pile = _CARDS_PER_PLAY / memory.doubt_rate
        self.last_risk = 1 - prod(1 - rival.last_play for rival in self._rivals.values())
        self._hunches = [0.0] + [
            1 - prod(1 - rival.hunch(count) for rival in self._rivals.values())
            for count in range(1, most + 1)
        ]
        watchful = 1 - prod(1 - rival.hunch(1, left=1) for rival in self._rivals.values())
        self.nearly_out_risk = (watchful - self._hunches[1]) / max(1e-9, 1 - self._hunches[1])
        # What I know of the cards and the pile holds only until someone picks up.
        self._undisturbed = [
            (1 - memory.doubt_rate) ** schedule.plays_before(turn) for turn in range(CYCLE)
        ]
        self._risks: dict[tuple[int, int], list[float]] = {}
        self._proofs: dict[int, list[float]] = {}

    def turns(self, hand: Sequence[int], pile: int) -> list[Turn]:
        """`hand` counts my cards of each rank."""
        turns = []
        for number, rank in enumerate(self._schedule.my_ranks):
            key = number, hand[rank]
            if key not in self._risks:
                self._risks[key] = self._lie_risks(*key)
            size = self._usual_pile + (pile - self._usual_pile) * self._undisturbed[number]
            turns.append(Turn(hand[rank], self._risks[key], size))
        return turns

    def _lie_risks(self, turn: int, held: int) -> list[float]:
        fresh = self._undisturbed[turn] ** _FADING
        blind = _blind_proof_chances(self._cards.copies, held, len(self._rivals), self._most)
        if turn not in self._proofs and fresh > _STALE:
            self._proofs[turn] = self._proof_chances(turn)
        proofs = (
            min(1.0, fresh * known + (1 - fresh) * (_BLIND_WEIGHT * guess + _LEAST_RISK))
            for known, guess in zip(self._proofs.get(turn, blind), blind, strict=True)
        )
        return [1 - (1 - h) * (1 - p) for h, p in zip(self._hunches, proofs, strict=True)]

    def _proof_chances(self, turn: int) -> list[float]:
        """By its size, the chance that a lie on this turn is disproved, if nobody picks up."""
        rank = self._schedule.my_ranks[turn]
        chances = [0.0] * (self._most + 1)
        for seat, rival in self._rivals.items():
            shed = self._schedule.due_before(seat, rank, turn)
            holding = [1.0] if shed else self._cards.holding(seat, rank)
            knowing = self._cards.knowing(seat, rank)
            for count in range(1, len(chances)):
                enough = max(0, self._cards.copies - count + 1)
                chances[count] += rival.uses_hand * sum(holding[enough:])
                chances[count] += rival.uses_memory * sum(knowing[enough:])
        # Two seats can seldom both hold enough, so their chances add up.
        return [min(1.0, chance) for chance in chances]


@cache
def _blind_proof_chances(copies: int, held: int, rivals: int, most: int) -> list[float]:
    """The same, with the cards that I do not hold spread evenly over my rivals."""
    others, share = copies - held, 1 / rivals
    odds = [comb(others, n) * share**n * (1 - share) ** (others - n) for n in range(others + 1)]
    return [min(1.0, rivals * sum(odds[max(0, copies - n + 1) :])) for n in range(most + 1)]
