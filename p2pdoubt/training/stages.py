"""Training goes through these stages, each with its own company and pace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrainingStage:
    name: str
    rounds: int
    cooling: int  # In the last so many rounds, the rate and the bonus fall away.
    games: int  # Each round has so many games.
    company: dict[str, int]  # Each sort of table comes this often.
    sequences: tuple[str, ...]  # Challengers play these sequences, in this proportion.
    rate: float
    bonus: float  # The learner earns this bonus for keeping its choices open.
    patience: float  # This is GAE's lambda: how far a choice answers for what follows the next.
    share: float = 0.0  # The weights that the stage ends with make this share of those shipped.


# Among strong players it learns to doubt, and to be hard to exploit.
SPARRING = TrainingStage(
    name="sparring",
    rounds=120,
    cooling=1,
    games=96,
    company={"own kind": 14, "challenger": 24, "alike": 40, "mixed": 10, "experts": 12},
    sequences=("strict", "flexible"),
    rate=6e-4,
    bonus=0.02,
    patience=0.8,
)

# That leaves it too wary of mild players, against whom the plain race wins. At their tables it
# now also copies the shipped expert, which plans that race well.
POLISHING = TrainingStage(
    name="polishing",
    rounds=140,
    cooling=78,
    games=200,
    company={
        "own kind": 2,
        "challenger": 13,
        "alike": 44,
        "mixed": 3,
        "experts": 11,
        "coached": 27,
    },
    sequences=("strict", "strict", "strict", "flexible"),
    rate=4e-4,
    bonus=0.008,
    patience=0.87,
)

# A game with a limit on plays is another race, and is too short to have had its share of study.
SPRINTING = TrainingStage(
    name="sprinting",
    rounds=40,
    cooling=30,
    games=320,
    company={
        "own kind": 1,
        "challenger": 5,
        "alike": 22,
        "experts": 7,
        "coached": 7,
        "limited": 58,
    },
    sequences=POLISHING.sequences,
    rate=3e-4,
    bonus=0.006,
    patience=0.87,
)

# To outgrow its coach it stops copying, and plays alone against those who beat it most often.
GRADUATING = TrainingStage(
    name="graduating",
    rounds=100,
    cooling=80,
    games=480,
    company={
        "challenger": 5,
        "alike": 15,
        "veterans": 24,
        "mild": 16,
        "watchful": 20,
        "limited": 20,
    },
    sequences=POLISHING.sequences,
    rate=4e-4,
    bonus=0.005,
    patience=0.85,
    share=0.25,
)

# That again costs it the plain race, so the coach returns, for the mild tables alone.
REVISING = TrainingStage(
    name="revising",
    rounds=60,
    cooling=45,
    games=480,
    company={
        "challenger": 3,
        "alike": 9,
        "veterans": 27,
        "coached": 22,
        "mild": 24,
        "watchful": 7,
        "limited": 8,
    },
    sequences=POLISHING.sequences,
    rate=3.5e-4,
    bonus=0.004,
    patience=0.87,
    share=0.75,
)

STAGES = (SPARRING, POLISHING, SPRINTING, GRADUATING, REVISING)

# The schedule gives each round's stage, and how far that has yet to cool.
SCHEDULE = [
    (stage, min(1.0, left / stage.cooling))
    for stage in STAGES
    for left in range(stage.rounds, 0, -1)
]
