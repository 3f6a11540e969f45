"""The two stages of training."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrainingStage:
    games: int  # in a round
    company: dict[str, int]  # how often each sort of table comes
    sequences: tuple[str, ...]  # those that challengers play, in proportion
    rate: float
    bonus: float  # for keeping its choices open
    patience: float  # how far a choice answers for what comes after the next one: GAE's lambda


# Among strong players it learns to doubt, and to be hard to exploit.
SPARRING = TrainingStage(
    games=96,
    company={"own kind": 14, "challenger": 24, "alike": 40, "mixed": 10, "released": 12},
    sequences=("strict", "flexible"),
    rate=6e-4,
    bonus=0.02,
    patience=0.8,
)
SPARRING_ROUNDS = 120

# That leaves it too wary of mild players, against whom the plain race wins. At their tables it
# now also copies the expert of 0.1.0, which plans that race well.
POLISHING = TrainingStage(
    games=200,
    company={"own kind": 2, "challenger": 13, "alike": 44, "mixed": 3, "released": 11, "mild": 27},
    sequences=("strict", "strict", "strict", "flexible"),
    rate=4e-4,
    bonus=0.008,
    patience=0.87,
)
