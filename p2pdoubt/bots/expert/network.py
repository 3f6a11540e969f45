"""The trained networks run in plain Python. One judges moves, and one judges doubts."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import mul
from typing import Protocol

WEIGHTS = files("p2pdoubt.bots.expert") / "weights.json"

# A layer lists, for each of its units, the weights and then the bias.
Layer = list[list[float]]


class Scorer(Protocol):
    def judge(self, rows: Sequence[Sequence[float]]) -> list[list[float]]:
        """Gives each row a score, and the log odds that the move is doubted or the claim a lie."""


class Network:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers

    def judge(self, rows: Sequence[Sequence[float]]) -> list[list[float]]:
        return [self._outputs(row) for row in rows]

    def _outputs(self, values: Sequence[float]) -> list[float]:
        *hidden, last = self._layers
        for layer in hidden:
            values = [max(0.0, value) for value in _apply(layer, values)]
        return _apply(last, values)


def _apply(layer: Layer, values: Sequence[float]) -> list[float]:
    inputs = (*values, 1.0)
    return [sum(map(mul, unit, inputs)) for unit in layer]


@cache
def trained(name: str) -> Network:
    return Network(json.loads(WEIGHTS.read_bytes())[name])
