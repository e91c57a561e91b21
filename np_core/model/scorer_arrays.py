"""A fitted scorer as named arrays, and back. Arrays that are read are untrusted, so each is checked."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from np_core.features.extraction import Learner
from np_core.model.background.crowd import projection
from np_core.model.common.sparse_weights import SparseWeights
from np_core.model.forest.scorer import Forest, Rarity
from np_core.model.learners import Scorer
from np_core.model.linear.centroids import Centroids
from np_core.model.linear.machines import Machines
from np_core.model.lstm.scorer import (
    DENSE_LAYERS,
    GATES,
    LEAST_SPREAD,
    RECURRENT_LAYERS,
    Layer,
    Network,
    Vectorizer,
)

_LARGEST_VALUE = 1e5
_Array = NDArray[Any]


def flatten(prefix: str, value: Any) -> dict[str, _Array]:
    if is_dataclass(value):
        named = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, tuple):
        named = {str(number): item for number, item in enumerate(value)}
    else:
        return {prefix: value}
    parts = (flatten(f"{prefix}/{name}", item) for name, item in named.items())
    return {name: array for part in parts for name, array in part.items()}


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"{what} is not valid")


def checked(arrays: Mapping[str, _Array], name: str, kind: type, *shape: int | None) -> _Array:
    array = arrays[name]
    require(isinstance(array, np.ndarray) and array.dtype.type is kind and array.ndim == len(shape), name)
    require(all(wanted in (None, size) for wanted, size in zip(shape, array.shape, strict=True)), name)
    if array.dtype.kind == "f":
        numbers = array[~np.isneginf(array)] if name.endswith("intercepts") else array
        require(float(np.abs(numbers).max(initial=0)) <= _LARGEST_VALUE, name)
    return array


def read_scorer(learner: Learner, arrays: Mapping[str, _Array], prefix: str, authors: int) -> Scorer:
    readers = {Learner.LINEAR: _read_machines, Learner.FOREST: _read_forest, Learner.LSTM: _read_network}
    return readers[learner](arrays, prefix, authors)  # type: ignore[return-value]


def read_centroids(arrays: Mapping[str, _Array], prefix: str, authors: int) -> Centroids:
    origin = checked(arrays, f"{prefix}/origin", np.float32, None)
    centroids = Centroids(
        checked(arrays, f"{prefix}/projection_identity", np.uint32, 1),
        checked(arrays, f"{prefix}/ignored", np.uint32, None),
        origin,
        checked(arrays, f"{prefix}/house_style", np.float32, len(origin)),
        checked(arrays, f"{prefix}/authors", np.float16, authors, len(origin)),
    )
    require(not centroids.is_usable or len(origin) == projection().directions.shape[1], prefix)
    return centroids


def _read_machines(arrays: Mapping[str, _Array], prefix: str, authors: int) -> Machines:
    vocabulary = checked(arrays, f"{prefix}/vocabulary", np.uint32, None)
    require(np.all(vocabulary[1:] > vocabulary[:-1]), f"{prefix}/vocabulary")
    intercepts = checked(arrays, f"{prefix}/intercepts", np.float32, authors)
    require(np.isfinite(intercepts).any(), f"{prefix}/intercepts")
    return Machines(
        vocabulary,
        checked(arrays, f"{prefix}/scales", np.float32, len(vocabulary)),
        _read_weights(arrays, f"{prefix}/weights", len(vocabulary), authors),
        intercepts,
        checked(arrays, f"{prefix}/offsets", np.float32, authors),
        _read_weights(arrays, f"{prefix}/profiles", len(vocabulary), authors),
        checked(arrays, f"{prefix}/masses", np.float32, authors),
        checked(arrays, f"{prefix}/cohesion", np.float32, authors),
    )


def _read_forest(arrays: Mapping[str, _Array], prefix: str, authors: int) -> Forest:
    keys, columns = (
        checked(arrays, f"{prefix}/{name}", np.uint32, None) for name in ("rarity/keys", "columns")
    )
    rights = checked(arrays, f"{prefix}/rights", np.uint32, None)
    roots = checked(arrays, f"{prefix}/roots", np.uint32, None)
    tested = checked(arrays, f"{prefix}/tested", np.uint32, len(rights))
    # Branches lead only onward, so every walk ends.
    branches = np.flatnonzero(rights)
    require(np.all((branches < rights[branches]) & (rights[branches] < len(rights))), f"{prefix}/rights")
    require(roots.max() < len(rights) and tested.max() < len(columns), prefix)
    is_learned = checked(arrays, f"{prefix}/is_learned", np.bool_, authors)
    require(is_learned.any(), f"{prefix}/is_learned")
    return Forest(
        Rarity(keys, checked(arrays, f"{prefix}/rarity/weights", np.float32, len(keys))),
        columns,
        roots,
        tested,
        checked(arrays, f"{prefix}/thresholds", np.float32, len(rights)),
        rights,
        _read_weights(arrays, f"{prefix}/votes", len(rights), authors),
        is_learned,
    )


def _read_network(arrays: Mapping[str, _Array], prefix: str, authors: int) -> Network:
    keys, columns = (
        checked(arrays, f"{prefix}/inputs/{name}", np.uint32, None) for name in ("keys", "columns")
    )
    sizes = {"discounts": len(keys), "rarest": 1, "means": len(columns), "spreads": len(columns)}
    numbers = {
        name: checked(arrays, f"{prefix}/inputs/{name}", np.float32, size) for name, size in sizes.items()
    }
    require(np.all(numbers["spreads"] >= LEAST_SPREAD), f"{prefix}/inputs/spreads")
    width = len(columns)
    layers = []
    for kind, count, gates in (("recurrent", RECURRENT_LAYERS, GATES), ("dense", DENSE_LAYERS, 1)):
        for name in (f"{prefix}/{kind}/{number}" for number in range(count)):
            kernel = checked(arrays, f"{name}/kernel", np.float32, width, None)
            layers.append(Layer(kernel, checked(arrays, f"{name}/bias", np.float32, kernel.shape[1])))
            width, spare = divmod(kernel.shape[1], gates)
            require(not spare, f"{name}/kernel")
    is_learned = checked(arrays, f"{prefix}/is_learned", np.bool_, authors)
    require(width == authors and is_learned.any(), prefix)
    return Network(
        Vectorizer(keys=keys, columns=columns, **numbers),
        tuple(layers[:RECURRENT_LAYERS]),
        tuple(layers[RECURRENT_LAYERS:]),
        is_learned,
    )


def _read_weights(
    arrays: Mapping[str, _Array], prefix: str, features: int, author_count: int
) -> SparseWeights:
    starts = checked(arrays, f"{prefix}/starts", np.uint32, features + 1)
    authors = checked(arrays, f"{prefix}/authors", np.uint16, int(starts[-1]))
    require(np.all(starts[1:] >= starts[:-1]) and np.all(authors < author_count), prefix)
    return SparseWeights(starts, authors, checked(arrays, f"{prefix}/values", np.float16, len(authors)))
