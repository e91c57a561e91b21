"""A fitted random forest. It predicts with NumPy alone; `forest_fitting` makes one with scikit-learn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.features.tree_measures import BLOCK_SHIFT, MEASURE, Block, Measures, lookup
from np_core.model.common.scores import Scores
from np_core.model.common.sparse_weights import SparseWeights
from np_core.system.arrays import Floats, Hashes

BY_RARITY = {Block.KINDS: Block.KINDS_BY_RARITY, Block.LEAVES: Block.LEAVES_BY_RARITY}

_UNCAST_VOTE = 0.002  # keeps the logarithm of no votes finite


@dataclass(frozen=True)
class Rarity:
    """Inverse document frequencies, of the kinds and leaves in the training files."""

    keys: Hashes
    weights: NDArray[np.float32]

    def extend(self, measured: Measures) -> Measures:
        """The measures, with their TF-IDF blocks."""
        weighted = measured["value"] * lookup(self.keys, self.weights, measured["key"])
        parts = [measured]
        for block, twin in BY_RARITY.items():
            chosen = (measured["key"] >> BLOCK_SHIFT == block) & (weighted > 0)
            part = np.zeros(chosen.sum(), MEASURE)
            part["key"] = measured["key"][chosen] + np.uint32((twin - block) << BLOCK_SHIFT)
            part["value"] = weighted[chosen] / (np.linalg.norm(weighted[chosen]) or 1)
            parts.append(part)
        return np.concatenate(parts)


@dataclass(frozen=True)
class Forest:
    rarity: Rarity
    columns: Hashes  # the selected features
    # The nodes of all trees. A branch leads to the next node or to `rights`; a leaf has 0 there.
    roots: NDArray[np.uint32]
    tested: NDArray[np.uint32]
    thresholds: NDArray[np.float32]
    rights: NDArray[np.uint32]
    votes: SparseWeights  # by node
    is_learned: NDArray[np.bool_]  # by author

    def row(self, measured: Measures) -> NDArray[np.float32]:
        extended = self.rarity.extend(measured)
        return lookup(extended["key"], extended["value"], self.columns)

    def shares(self, measured: Measures) -> Floats:
        row = self.row(measured)
        nodes = self.roots.astype(np.intp)
        while len(open_ := np.flatnonzero(self.rights[nodes])):
            at = nodes[open_]
            nodes[open_] = np.where(row[self.tested[at]] <= self.thresholds[at], at + 1, self.rights[at])
        return self.votes.dot(nodes, np.full(len(nodes), 1 / len(nodes)), len(self.is_learned))

    def score(self, measured: Measures, excluding: int | None = None) -> Scores:
        shares = self.shares(measured)
        scores = np.where(self.is_learned, np.log(shares + _UNCAST_VOTE), -np.inf)
        if excluding is not None:
            scores[excluding] = -np.inf
            shares[excluding] = 0
        second, best = np.sort(shares)[-2:]
        return Scores(scores, np.array([best, second, np.sqrt(best), 0, 0]))
