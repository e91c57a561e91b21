"""Fits the LSTM of Abuhamad et al., as Quiring et al. used it. Only this module imports TensorFlow."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from np_core.features.tree_measures import Measures, lookup
from np_core.model.common.information import telling_by_presence
from np_core.model.lstm.scorer import (
    GATES,
    LEAST_SPREAD,
    RECURRENT_LAYERS,
    Layer,
    Network,
    Singles,
    Vectorizer,
)
from np_core.system.arrays import Indices

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ["KERAS_BACKEND"] = "tensorflow"

import keras
import tensorflow as tf

_COLUMNS = 2000
_UNITS = 128
_DENSE_UNITS = (360, 288)
_DROPOUT = 0.6
_PENALTY = 1e-5
_BATCH = 128
_EPOCHS = 300
_PATIENCE = 20
_TUNING_EPOCHS = 60
_PGD_STEPS = 5
_KEPT_GATES = [0, 2, 3]  # Keras has input, forget, candidate and output

# One thread adds numbers in one order, so a model does not depend on the cores. Folds run side by side.
with suppress(RuntimeError):  # the caller has started TensorFlow already
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)


def fit_network(
    files: Sequence[Measures],
    chosen: Indices,
    labels: Indices,
    author_count: int,
    seed: int,
    origins: Indices,
    pgd: float = 0,
) -> Network:
    """Fit on the chosen rows alone. One whose origin is another row is a variant, and only fine-tunes."""
    is_original = origins[chosen] == chosen
    labels = labels[chosen]
    inputs = fit_vectorizer([files[row] for row in chosen[is_original]], labels[is_original])
    rows = np.stack([inputs.row(files[row]) for row in chosen])
    trainer = fresh_trainer(author_count, seed)
    trainer.train(rows[is_original], labels[is_original], _EPOCHS)
    if pgd or not is_original.all():
        trainer.train(rows, labels, _TUNING_EPOCHS, pgd)
    return trainer.stored(inputs, np.isin(np.arange(author_count), labels))


def fit_vectorizer(files: Sequence[Measures], labels: Indices) -> Vectorizer:
    keys, counts = np.unique(np.concatenate([file["key"] for file in files]), return_counts=True)
    rarest = np.array([np.log((1 + len(files)) / 2) + 1], np.float32)
    discounts = np.log((1 + counts[counts > 1]) / 2).astype(np.float32)
    nothing = np.zeros(0, np.float32)
    unselected = Vectorizer(keys[counts > 1], discounts, rarest, keys[:0], nothing, nothing)
    weighted = [unselected.weighted(file) for file in files]
    columns = telling_by_presence(files, labels, _COLUMNS)
    table = np.stack([lookup(file["key"], file["value"], columns) for file in weighted])
    spreads = table.std(axis=0)
    spreads[spreads < LEAST_SPREAD] = 1
    return Vectorizer(unselected.keys, discounts, rarest, columns, table.mean(axis=0), spreads)


class Trainer:
    """A Keras model whose traced training step serves many fits."""

    def __init__(self, author_count: int) -> None:
        penalty = keras.regularizers.L2(_PENALTY)
        self._recurrent = [
            keras.layers.LSTM(_UNITS, dropout=_DROPOUT, return_sequences=True, unroll=True)
            for _ in range(RECURRENT_LAYERS)
        ]
        self._dense = [
            *(keras.layers.Dense(units, "relu", kernel_regularizer=penalty) for units in _DENSE_UNITS),
            keras.layers.Dense(author_count, kernel_regularizer=penalty),
        ]
        self.model = keras.Sequential(
            [keras.Input((1, _COLUMNS)), *self._recurrent, keras.layers.Flatten(), *self._dense]
        )
        self._weights = [
            *(weight for layer in self._recurrent for weight in (layer.cell.kernel, layer.cell.bias)),
            *(weight for layer in self._dense for weight in layer.trainable_variables),
        ]
        self._optimizer = keras.optimizers.Adam(0.001)
        self._optimizer.build(self._weights)
        self._untouched = [variable.numpy() for variable in self._optimizer.variables]
        signature = [tf.TensorSpec((None, 1, _COLUMNS)), tf.TensorSpec((None,), tf.int64)]
        self._step = tf.function(self._descend, input_signature=signature)
        self._slope = tf.function(self._input_gradient, input_signature=signature)

    def reset(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        for variable, value in zip(self._optimizer.variables, self._untouched, strict=True):
            variable.assign(value)
        for weight in self._weights:
            fresh = keras.initializers.GlorotUniform(self._drawn()) if weight.ndim > 1 else np.zeros
            weight.assign(fresh(tuple(weight.shape)))
        for layer in self._recurrent:
            layer.cell.seed_generator.state.assign([self._drawn(), 0])

    def _drawn(self) -> int:
        return int(self._random.integers(2**31))

    def _descend(self, rows: Any, labels: Any) -> Any:
        with tf.GradientTape() as tape:
            losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels, self.model(rows, training=True))
            loss = tf.reduce_mean(losses) + sum(self.model.losses)
        self._optimizer.apply(tape.gradient(loss, self._weights), self._weights)
        return loss

    def _input_gradient(self, rows: Any, labels: Any) -> Any:
        with tf.GradientTape() as tape:
            tape.watch(rows)
            losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels, self.model(rows))
        return tape.gradient(losses, rows)

    def _worst_within(self, radius: float, rows: Singles, labels: Indices) -> Singles:
        """Projected gradient descent under the maximum norm, from a random start."""
        change = self._random.uniform(-radius, radius, rows.shape).astype(np.float32)
        for _ in range(_PGD_STEPS):
            slope = self._slope(as_steps(rows + change), labels).numpy()[:, 0, : rows.shape[1]]
            change = np.clip(change + 2.5 * radius / _PGD_STEPS * np.sign(slope), -radius, radius)
        return rows + change

    def _learn(self, rows: Singles, labels: Indices, radius: float) -> float:
        rows = self._worst_within(radius, rows, labels) if radius else rows
        return len(rows) * float(self._step(as_steps(rows), labels))

    def train(self, rows: Singles, labels: Indices, epochs: int, radius: float = 0) -> None:
        least = np.inf
        stalled = 0
        for _ in range(epochs):
            order = self._random.permutation(len(rows))
            batches = np.split(order, range(_BATCH, len(order), _BATCH))
            loss = sum(self._learn(rows[batch], labels[batch], radius) for batch in batches)
            least, stalled = min(least, loss), 0 if loss < least else stalled + 1
            if stalled == _PATIENCE:
                break

    def stored(self, inputs: Vectorizer, is_learned: NDArray[np.bool_]) -> Network:
        def kept(weight: Any) -> Singles:
            gates = np.split(weight.numpy(), GATES + 1, axis=-1)
            return np.concatenate([gates[gate] for gate in _KEPT_GATES], axis=-1)

        first, *others = (Layer(kept(layer.cell.kernel), kept(layer.cell.bias)) for layer in self._recurrent)
        recurrent = (Layer(first.kernel[: len(inputs.columns)], first.bias), *others)
        dense = tuple(Layer(layer.kernel.numpy(), layer.bias.numpy()) for layer in self._dense)
        return Network(inputs, recurrent, dense, is_learned)


def as_steps(rows: Singles) -> Singles:
    """One time step each. A small corpus may have too few features, and gets zeros for the rest."""
    return np.pad(rows, [(0, 0), (0, _COLUMNS - rows.shape[1])])[:, None]


_trainer = lru_cache(maxsize=1)(Trainer)


def fresh_trainer(author_count: int, seed: int) -> Trainer:
    trainer = _trainer(author_count)
    trainer.reset(seed)
    return trainer
