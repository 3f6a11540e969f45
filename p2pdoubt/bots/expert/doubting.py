"""How readily each opponent doubts, learnt from every play that it answers.

A doubt comes from proof or from a hunch. One game gives little evidence, so each estimate
leans on the rest of the table, and on claims of other sizes, until it has its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pdoubt.bots.odds import NEARLY_OUT, normalised

# What a player proves lies with: nothing, its hand, or its hand and its memory.
_PROOF_PRIOR = (0.06, 0.47, 0.47)
_HUNCH_PRIOR = 0.045
_NEARLY_OUT_PRIOR = 0.11
_LAST_PLAY_PRIOR = 0.9
_SIZES = 3  # claims of one card, of two, and of more


@dataclass(frozen=True)
class Doubter:
    hunches: tuple[float, ...]  # by the size of the claim
    nearly_out: float  # in their place, if the play leaves few cards
    last_play: float
    uses_hand: float
    uses_memory: float

    def hunch(self, count: int, left: int | None = None) -> float:
        usual = self.hunches[min(count, _SIZES) - 1]
        return usual if left is None or left > NEARLY_OUT else max(usual, self.nearly_out)


@dataclass
class _Tally:
    doubts: float = 0.0
    chances: float = 0.0

    def add(self, doubts: float, chances: float) -> None:
        self.doubts += doubts
        self.chances += chances


def _rate(tallies: Sequence[_Tally], prior: float, weight: float) -> float:
    """The rate observed, after `weight` imagined chances at the prior rate."""
    doubts = sum(tally.doubts for tally in tallies)
    return (doubts + prior * weight) / (sum(tally.chances for tally in tallies) + weight)


@dataclass
class _Record:
    hunches: list[_Tally] = field(default_factory=lambda: [_Tally() for _ in range(_SIZES)])
    nearly_out: _Tally = field(default_factory=_Tally)
    last_plays: _Tally = field(default_factory=_Tally)
    proof: list[float] = field(default_factory=lambda: [1.0] * len(_PROOF_PRIOR))

    def tally(self, count: int, left: int) -> _Tally:
        return self.hunches[min(count, _SIZES) - 1] if left > NEARLY_OUT else self.nearly_out


class Doubters:
    def __init__(self, seats: int) -> None:
        self._records = [_Record() for _ in range(seats)]

    def estimate(self) -> list[Doubter]:
        """One for each seat."""
        records = self._records
        table = _rate([tally for record in records for tally in record.hunches], _HUNCH_PRIOR, 12)
        lasts = _rate([record.last_plays for record in records], _LAST_PLAY_PRIOR, 1)
        near = _rate([record.nearly_out for record in records], max(table, _NEARLY_OUT_PRIOR), 1.2)
        by_size = [_rate([r.hunches[size] for r in records], table, 8) for size in range(_SIZES)]
        # A seat's own evidence counts in full, half here and half below; the others' by half.
        kinds = list(_PROOF_PRIOR)
        for record in records:
            kinds = [k * fit**0.5 for k, fit in zip(kinds, record.proof, strict=True)]
        doubters = []
        for record in records:
            keenness = _rate(record.hunches, table, 25) / table
            hunches = (
                _rate([tally], min(1.0, keenness * rate), 15)
                for tally, rate in zip(record.hunches, by_size, strict=True)
            )
            _, hand, memory = normalised(
                kind * fit**0.5 + 1e-12 for kind, fit in zip(kinds, record.proof, strict=True)
            )
            last_play = _rate([record.last_plays], lasts, 1)
            nearly_out = _rate([record.nearly_out], near, 4)
            doubters.append(Doubter(tuple(hunches), nearly_out, last_play, hand, memory))
        return doubters

    def answered_last_play(self, seat: int, doubted: bool) -> None:
        self._records[seat].last_plays.add(doubted, 1)

    def answered_without_proof(self, seat: int, count: int, left: int, doubted: bool) -> None:
        self._records[seat].tally(count, left).add(doubted, 1)

    def answered_lie(
        self, seat: int, count: int, left: int, doubted: bool, by_hand: float, by_memory: float
    ) -> None:
        """`by_hand` and `by_memory` are the chances that the seat could prove the lie so."""
        record, doubter = self._records[seat], self.estimate()[seat]
        hunch = doubter.hunch(count, left)
        chances = [0.98 * (p + (1 - p) * hunch) + 0.01 for p in (0.0, by_hand, by_memory)]
        record.proof = normalised(
            fit * (chance if doubted else 1 - chance)
            for fit, chance in zip(record.proof, chances, strict=True)
        )
        proof = doubter.uses_hand * by_hand + doubter.uses_memory * by_memory
        share = hunch * (1 - proof) / (proof + hunch * (1 - proof)) if doubted else 1.0
        record.tally(count, left).add(share * doubted, share)
