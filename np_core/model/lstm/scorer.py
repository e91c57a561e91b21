"""A fitted LSTM. It predicts with NumPy alone; `network_fitting` makes one with Keras.

A file is a single time step, so no state is carried over: the forget gates and the recurrent weights have no
effect, and are not kept.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.features.tree_measures import Measures, lookup
from np_core.model.common.scores import Scores, softmax
from np_core.system.arrays import Floats, Hashes

Singles = NDArray[np.float32]
Pullback = Callable[[Singles], Singles]  # from a gradient at the output to the gradient at the input

RECURRENT_LAYERS = 3
DENSE_LAYERS = 3
LEAST_SPREAD = 1e-6
GATES = 3  # input, candidate and output, in that order


@dataclass(frozen=True)
class Vectorizer:
    """TF-IDF of the selected runs of words, standardized."""

    keys: Hashes  # the runs of more than one training file
    discounts: Singles  # how far each one's inverse document frequency is below `rarest`
    rarest: Singles  # one number
    columns: Hashes
    means: Singles
    spreads: Singles

    def weighted(self, runs: Measures) -> Measures:
        weighted = runs.copy()
        rarities = self.rarest - lookup(self.keys, self.discounts, runs["key"])
        weighted["value"] = (1 + np.log(runs["value"])) * rarities
        weighted["value"] /= np.linalg.norm(weighted["value"]) or 1
        return weighted

    def row(self, runs: Measures) -> Singles:
        return (lookup(runs["key"], self.weighted(runs)["value"], self.columns) - self.means) / self.spreads


@dataclass(frozen=True)
class Layer:
    kernel: Singles
    bias: Singles


@dataclass(frozen=True)
class Network:
    inputs: Vectorizer
    recurrent: tuple[Layer, ...]
    dense: tuple[Layer, ...]
    is_learned: NDArray[np.bool_]  # by author

    def logits(self, rows: Singles) -> tuple[Singles, Pullback]:
        pullbacks = []
        for layer in self.recurrent:
            rows, pullback = _cell(layer, rows)
            pullbacks.append(pullback)
        for layer in self.dense:
            rows, pullback = _dense(layer, rows, is_rectified=layer is not self.dense[-1])
            pullbacks.append(pullback)

        def through_all(gradient: Singles) -> Singles:
            for pullback in reversed(pullbacks):
                gradient = pullback(gradient)
            return gradient

        return np.where(self.is_learned, rows, -np.inf), through_all

    def score(self, runs: Measures, excluding: int | None = None) -> Scores:
        scores: Floats = self.logits(self.inputs.row(runs))[0].astype(np.float64)
        if excluding is not None:
            scores[excluding] = -np.inf
        if not np.isfinite(scores).any():
            return Scores(scores, np.zeros(5))
        second, best = np.sort(softmax(scores))[-2:]
        return Scores(scores, np.array([best, second, scores.max() / 10, 0, 0]))


def _sigmoid(values: Singles) -> Singles:
    squashed: Singles = (1 + np.tanh(values / 2)) / 2
    return squashed


def _cell(layer: Layer, rows: Singles) -> tuple[Singles, Pullback]:
    admitted, candidate, shown = np.split(rows @ layer.kernel + layer.bias, GATES, axis=-1)
    admitted = _sigmoid(admitted)
    candidate = np.tanh(candidate)
    shown = _sigmoid(shown)
    state = np.tanh(admitted * candidate)

    def pullback(gradient: Singles) -> Singles:
        inner = gradient * shown * (1 - state**2)
        gates = [
            inner * candidate * admitted * (1 - admitted),
            inner * admitted * (1 - candidate**2),
            gradient * state * shown * (1 - shown),
        ]
        return np.asarray(np.concatenate(gates, axis=-1) @ layer.kernel.T)

    return shown * state, pullback


def _dense(layer: Layer, rows: Singles, is_rectified: bool) -> tuple[Singles, Pullback]:
    sums = rows @ layer.kernel + layer.bias
    passes = sums > 0 if is_rectified else True
    return sums * passes, lambda gradient: (gradient * passes) @ layer.kernel.T
