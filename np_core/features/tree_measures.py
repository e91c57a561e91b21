"""The features of Caliskan et al.'s forest: words, kinds of node, their pairs, and leaves.

They come from the tree, so they hold no layout, comment or macro. Like the linear model's, they use only
written syntax.
"""

import re
from collections import Counter, defaultdict
from enum import IntEnum
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.queries.syntax import texts
from np_core.system.arrays import Hashes

# Sorted by key, whose top bits are the block.
MEASURE = np.dtype([("key", np.uint32), ("value", np.float32)])
Measures = NDArray[np.void]

BLOCK_SHIFT = 28

_WORD = re.compile(r"\w+", re.ASCII)
# These come from the names of input and output files, which tell the task.
_STOP_WORDS = frozenset({"txt", "in", "out", "attempt", "attempt0", "attempt1", "small", "output", "input"})
_SPELLED_WHOLE = (Kind.NAME, Kind.LITERAL, Kind.SPECIFIERS, Kind.TYPE, Kind.JUMP)


class Block(IntEnum):
    WORDS = 0
    PAIRS = 1
    KINDS = 2
    LEAVES = 3
    KIND_DEPTHS = 4
    LEAF_DEPTHS = 5
    DEEPEST = 6
    KINDS_BY_RARITY = 7  # these two depend on the training files, so the forest works them out
    LEAVES_BY_RARITY = 8


def words_of(tree: Node, shortest: int = 2) -> list[str]:
    words = _WORD.findall(" ".join(texts(tree)))
    return [word for word in words if len(word) >= shortest and word not in _STOP_WORDS]


def measures(tree: Node) -> Measures:
    pairs: Counter[str] = Counter()
    kinds = defaultdict(list)
    leaves = defaultdict(list)
    stack = [(tree, "", 0)]
    while stack:
        node, parent, depth = stack.pop()
        kind = node.kind.name + node.operator
        kinds[kind].append(depth)
        pairs[f"{parent} {kind}"] += 1
        if node.kind in _SPELLED_WHOLE or node.kind is Kind.DECLARED:
            leaves[" ".join(texts(node))].append(depth)
        else:
            stack += [
                (item, kind, depth + 1) for item in node.items if item.items or item.kind is Kind.DECLARED
            ]
    blocks: dict[Block, dict[str, float]] = {
        Block.WORDS: _frequencies(Counter(words_of(tree))),
        Block.PAIRS: _frequencies(pairs),
        Block.KINDS: _frequencies({kind: len(depths) for kind, depths in kinds.items()}),
        Block.LEAVES: _frequencies({leaf: len(depths) for leaf, depths in leaves.items()}),
        Block.KIND_DEPTHS: {kind: sum(depths) / len(depths) for kind, depths in kinds.items()},
        Block.LEAF_DEPTHS: {leaf: sum(depths) / len(depths) for leaf, depths in leaves.items()},
        Block.DEEPEST: {"": max(map(max, kinds.values()))},
    }
    found = {
        block << BLOCK_SHIFT | crc32(name.encode("ascii", "ignore")) >> (32 - BLOCK_SHIFT): value
        for block, values in blocks.items()
        for name, value in values.items()
    }
    return np.array(sorted(found.items()), MEASURE)


def _frequencies(counts: dict[str, int]) -> dict[str, float]:
    length = sum(count**2 for count in counts.values()) ** 0.5
    return {name: count / length for name, count in counts.items()}


def lookup(keys: Hashes, values: NDArray[np.float32], wanted: Hashes) -> NDArray[np.float32]:
    """The value of each wanted key, or 0."""
    places = np.searchsorted(keys, wanted)
    found = np.append(keys, 0)[places] == wanted
    return np.where(found, np.append(values, 0)[places], 0).astype(np.float32)
