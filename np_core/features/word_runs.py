"""The features of Abuhamad et al.'s network: how often each run of one to three words occurs."""

from collections import Counter
from zlib import crc32

import numpy as np

from np_core.cpp.tree import Node
from np_core.features.tree_measures import MEASURE, Measures, words_of

_LONGEST_RUN = 3


def word_runs(tree: Node) -> Measures:
    words = words_of(tree, shortest=1)  # a normal form keeps little but names, and most have one letter
    counts = Counter(
        crc32(" ".join(words[start : start + length]).encode())
        for length in range(1, _LONGEST_RUN + 1)
        for start in range(len(words) - length + 1)
    )
    return np.array(sorted(counts.items()), MEASURE)
