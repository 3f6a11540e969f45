"""A course is a whole training run: rounds of play, each followed by study."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean

from p2pdoubt.bots.expert.bot import Brain
from p2pdoubt.training.experience import Episode, play
from p2pdoubt.training.model import FastNetwork, Weights, blend
from p2pdoubt.training.ppo import School
from p2pdoubt.training.recipes import Search
from p2pdoubt.training.stages import TrainingStage
from p2pdoubt.training.tables import LEARNER, Fixture, draw_table

_FADING = 0.985  # A search's results fade by this factor in each round.

Outcome = tuple[list[Episode], tuple[int, ...]]


class _Novice:
    """The novice plays the first round, which shows the networks how wide their inputs are."""

    def judge(self, rows: Sequence[Sequence[float]]) -> list[list[float]]:
        return [[-2.0, 0.0] for _ in rows]


class Course:
    def __init__(self, seed: int) -> None:
        self.round = 0
        self._rng = random.Random(f"training {seed}")
        self._school = School(seed)
        self._searches = {sequence: Search(self._rng) for sequence in ("strict", "flexible")}
        self._shares: defaultdict[str, list[float]] = defaultdict(list)
        # Each stage that goes into the blend has its share and its latest weights here.
        self._ingredients: dict[str, tuple[float, Weights]] = {}

    def weights(self) -> Weights:
        """Returns the weights to ship, if training stopped now."""
        if not self._ingredients:
            return blend([(1.0, self._school.weights())])
        return blend([*self._ingredients.values()])

    def train(
        self, stage: TrainingStage, heat: float, mapper: Callable[..., Iterable[Outcome]] = map
    ) -> None:
        """Plays one more round of games, and studies them."""
        judges = {name: FastNetwork(layers) for name, layers in self._school.weights().items()}
        brain = Brain(judges.get("moves", _Novice()), judges.get("doubts", _Novice()), 1.0)
        tables = [draw_table(self._rng, stage, self._searches) for _ in range(stage.games)]
        episodes = []
        outcomes = mapper(partial(play, brain=brain), tables)
        for table, (some, winners) in zip(tables, outcomes, strict=True):
            episodes += some
            self._record(table, 0 in winners)
        cooled = replace(stage, rate=stage.rate * heat, bonus=stage.bonus * (1 + heat) / 2)
        self._school.study(episodes, cooled)
        if stage.share:
            self._ingredients[stage.name] = stage.share, self._school.weights()
        self.round += 1
        sequence = "strict" if self.round % 2 else "flexible"
        self._searches[sequence].breed(_FADING)

    def report(self) -> str:
        """Reports the wins since the last report, as a multiple of a fair share."""
        shares = (f"{name} {mean(wins):.2f}" for name, wins in sorted(self._shares.items()))
        line = f"round {self.round}: {', '.join(shares)}"
        self._shares.clear()
        return line

    def _record(self, table: Fixture, won: bool) -> None:
        sides = table.rules.teams if table.rules.teams else len(table.players)
        share = won * sides
        if table.challenger is not None:
            self._searches[table.rules.sequence].record(table.challenger, won)
            self._shares[f"{table.rules.sequence} challengers"].append(share)
        elif table.players.count(LEARNER) == 1:
            self._shares[table.company].append(share)
