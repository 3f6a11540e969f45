"""Proximal policy optimisation makes the choices that turned out well a little likelier.

A critic that sees every card estimates the chance of winning at each decision, and a choice is
judged by how that chance moved after it. The networks that play also learn to foresee lies and
doubts, which teaches them far sooner than wins alone could.
"""

from collections.abc import Sequence

import numpy as np

from p2pdoubt.training.experience import Decision, Episode
from p2pdoubt.training.model import Array, Model, Weights
from p2pdoubt.training.stages import TrainingStage

_ACTOR = (80, 48, 2)
_CRITIC = (128, 64, 1)
_CLIP = 0.2
_EPOCHS = 3
_BATCH = 512
# Foresight and imitation are two further losses, with these weights.
_FORESIGHT = 0.5
_IMITATION = 0.25
# A new network is reluctant to doubt, since a table that doubts half of all plays never finishes.
_RELUCTANCE = 2.0


class Lessons:
    """Lessons are decisions of one kind as arrays, padded to as many options as the richest."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self.rows = np.array([row for d in decisions for row in d.rows], np.float32)
        places = np.arange(max(len(d.scores) for d in decisions))
        self.legal = places < np.array([len(d.scores) for d in decisions])[:, None]
        self.has_row = places < np.array([len(d.rows) for d in decisions])[:, None]
        self.row_of = self.has_row.cumsum().reshape(self.legal.shape) - 1
        self.chosen = places == np.array([d.chosen for d in decisions])[:, None]
        self.advised = places == np.array([d.advised for d in decisions])[:, None]
        self.outcomes = np.array([d.outcome for d in decisions], np.float32)
        scores = np.zeros(self.legal.shape, np.float32)
        scores[self.legal] = [score for d in decisions for score in d.scores]
        chances = _softmax(scores, self.legal)
        self.chance_then = chances[self.chosen]
        # The critic must not know the choice, so it sees the options blended by their chances.
        shares = (chances / (chances * self.has_row).sum(1, keepdims=True))[self.has_row]
        blend = np.add.reduceat(self.rows * shares[:, None], self.row_of[:, 0])
        self.states = np.hstack([blend, np.array([d.secrets for d in decisions], np.float32)])


class Pupil:
    """A pupil is the actor and the critic for one kind of decision."""

    def __init__(self, sample: Lessons, rng: np.random.Generator) -> None:
        self.actor = Model(sample.rows, _ACTOR, rng)
        self.actor.biases[-1][0] = -_RELUCTANCE
        self._critic = Model(sample.states, _CRITIC, rng)
        self._rng = rng

    def values(self, lessons: Lessons) -> Array:
        return _sigmoid(self._critic.forward(lessons.states)[:, 0])

    def study(self, lessons: Lessons, values: Array, gains: Array, stage: TrainingStage) -> None:
        advantages = (gains - gains.mean()) / (gains.std() + 1e-6)
        for _ in range(_EPOCHS):
            order = self._rng.permutation(len(gains))
            for batch in np.array_split(order, max(1, len(order) // _BATCH)):
                errors = _sigmoid(self._critic.forward(lessons.states[batch]))
                errors -= (values + gains)[batch, None]
                self._critic.learn(errors / len(batch), stage.rate)
                slopes = self._slopes(lessons, batch, advantages[batch], stage.bonus)
                self.actor.learn(slopes / len(batch), stage.rate)

    def _slopes(self, lessons: Lessons, batch: Array, advantages: Array, bonus: float) -> Array:
        has_row = lessons.has_row[batch]
        chosen = lessons.chosen[batch]
        outputs = np.zeros((*has_row.shape, 2), np.float32)
        outputs[has_row] = self.actor.forward(lessons.rows[lessons.row_of[batch][has_row]])
        chances = _softmax(outputs[..., 0], lessons.legal[batch])
        ratios = chances[chosen] / lessons.chance_then[batch]
        moved_enough = np.where(advantages > 0, ratios > 1 + _CLIP, ratios < 1 - _CLIP)
        pull = np.where(moved_enough, 0, advantages * np.minimum(ratios, 3))
        logs = np.log(chances + 1e-12)
        entropy = -(chances * logs).sum(1, keepdims=True)
        slopes: Array = np.empty_like(outputs)
        slopes[..., 0] = pull[:, None] * (chances - chosen) + bonus * chances * (logs + entropy)
        advised = lessons.advised[batch]
        slopes[..., 0] += _IMITATION * advised.any(1, keepdims=True) * (chances - advised)
        # Only the move that is made shows whether it is doubted, but every claim shows if it lied.
        told = chosen | (has_row.sum(1, keepdims=True) == 1)
        surprise = _sigmoid(outputs[..., 1]) - lessons.outcomes[batch, None]
        slopes[..., 1] = _FORESIGHT * told * surprise
        return slopes[has_row]


class School:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._pupils: dict[str, Pupil] = {}

    def weights(self) -> Weights:
        return {name: pupil.actor.layers() for name, pupil in self._pupils.items()}

    def study(self, episodes: Sequence[Episode], stage: TrainingStage) -> None:
        decisions = [decision for episode in episodes for decision in episode.decisions]
        moves = np.array([decision.play > 0 for decision in decisions])
        values = np.zeros(len(decisions), np.float32)
        courses = []
        for name, kind in (("moves", moves), ("doubts", ~moves)):
            lessons = Lessons([decisions[number] for number in np.flatnonzero(kind)])
            if name not in self._pupils:
                self._pupils[name] = Pupil(lessons, self._rng)
            values[kind] = self._pupils[name].values(lessons)
            courses.append((self._pupils[name], lessons, kind))
        gains = np.array(_gains(episodes, values.tolist(), stage.patience), np.float32)
        for pupil, lessons, kind in courses:
            pupil.study(lessons, values[kind], gains[kind], stage)


def _gains(episodes: Sequence[Episode], values: list[float], patience: float) -> list[float]:
    """Estimates how much better than expected each decision went: its generalised advantage."""
    gains = []
    for episode in reversed(episodes):
        worth = episode.reward
        for _ in episode.decisions:
            value = values.pop()
            gains.append(worth - value)
            worth = value + patience * (worth - value)
    return gains[::-1]


def _softmax(scores: Array, legal: Array) -> Array:
    scores = np.where(legal, scores, -np.inf)
    weights: Array = legal * np.exp(np.maximum(scores - scores.max(1, keepdims=True), -25))
    weights /= weights.sum(1, keepdims=True)
    return weights


def _sigmoid(values: Array) -> Array:
    chances: Array = (1 + np.tanh(values / 2)) / 2
    return chances
