"""A model is a small network that learns, by forward and backward passes and by Adam."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from p2pdoubt.bots.expert.network import Layer

Array = NDArray[Any]
Weights = dict[str, list[Layer]]  # Each network has its layers under its name.

_LEAST_SPREAD = 0.15
_LONGEST_GRADIENT = 1.0


class FastNetwork:
    """This network does the sums of the game's `Network` on numpy."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        arrays = [np.array(layer, np.float32) for layer in layers]
        self._layers = [(array[:, :-1].T.copy(), array[:, -1].copy()) for array in arrays]

    def judge(self, rows: Sequence[Sequence[float]]) -> list[list[float]]:
        values = np.array(rows, np.float32)
        for weights, biases in self._layers[:-1]:
            values = np.maximum(values.dot(weights) + biases, 0)
        weights, biases = self._layers[-1]
        outputs: list[list[float]] = (values.dot(weights) + biases).tolist()
        return outputs


class Model:
    def __init__(self, sample: Array, sizes: Sequence[int], rng: np.random.Generator) -> None:
        """The model's inputs are centred and scaled like those of the sample."""
        self._centre = sample.mean(0)
        self._spread = np.maximum(sample.std(0), _LEAST_SPREAD)
        self._weights = [
            (rng.standard_normal((inputs, units)) * (2 / inputs) ** 0.5).astype(np.float32)
            for inputs, units in pairwise((sample.shape[1], *sizes))
        ]
        self._weights[-1] *= 0.01
        self.biases = [np.zeros(units, np.float32) for units in sizes]
        self._means = [np.zeros_like(array) for array in self._weights + self.biases]
        self._squares = [np.zeros_like(array) for array in self._weights + self.biases]
        self._steps = 0
        self._inputs: list[Array] = []

    def forward(self, rows: Array) -> Array:
        self._inputs = [(rows - self._centre) / self._spread]
        for weights, biases in zip(self._weights[:-1], self.biases, strict=False):
            self._inputs.append(np.maximum(self._inputs[-1] @ weights + biases, 0))
        outputs: Array = self._inputs[-1] @ self._weights[-1] + self.biases[-1]
        return outputs

    def learn(self, slopes: Array, rate: float) -> None:
        """Takes one step, given the loss's slope at each output of the latest forward pass."""
        of_weights: list[Array] = []
        of_biases: list[Array] = []
        for depth in reversed(range(len(self._weights))):
            of_weights.insert(0, self._inputs[depth].T @ slopes)
            of_biases.insert(0, slopes.sum(0))
            if depth:
                slopes = (slopes @ self._weights[depth].T) * (self._inputs[depth] > 0)
        self._inputs = []
        self._adam(of_weights + of_biases, rate)

    def layers(self) -> list[Layer]:
        """Returns the layers as the game stores them, with the scaling of the inputs folded in."""
        weights = [self._weights[0] / self._spread[:, None], *self._weights[1:]]
        biases = [self.biases[0] - self._centre @ weights[0], *self.biases[1:]]
        pairs = zip(weights, biases, strict=True)
        return [np.vstack(pair).T.astype(float).round(4).tolist() for pair in pairs]

    def _adam(self, gradients: list[Array], rate: float) -> None:
        length = sum(float((gradient**2).sum()) for gradient in gradients) ** 0.5
        shrink = _LONGEST_GRADIENT / max(length, _LONGEST_GRADIENT)
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        arrays = zip(
            self._weights + self.biases, gradients, self._means, self._squares, strict=True
        )
        for array, gradient, mean, square in arrays:
            # The tiny terms keep the averages of idle units from decaying into slow subnormals.
            mean += 0.1 * (shrink * gradient - mean) + 1e-20
            square += 0.001 * ((shrink * gradient) ** 2 - square) + 1e-20
            array -= rate * mean / (np.sqrt(square) + 1e-7)


def blend(ingredients: Sequence[tuple[float, Weights]]) -> Weights:
    """Returns a weighted mean, which keeps most of the skills of two states of one network."""
    shares, states = zip(*ingredients, strict=True)
    return {
        name: [
            np.average(layers, axis=0, weights=shares).round(4).tolist()
            for layers in zip(*(state[name] for state in states), strict=True)
        ]
        for name in states[0]
    }
