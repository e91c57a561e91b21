"""The runs of `strict` by which a disguised copy is found, and the lines that they come from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.tree import Node
from np_core.features.ngrams import SHINGLE_TOKENS, shingle_sequence
from np_core.system.arrays import Hashes, places_in
from np_core.system.text import line_ends


@dataclass(frozen=True)
class Landmarks:
    runs: NDArray[np.uint32]  # of the strict form's tokens with names blanked, in their order
    token_lines: NDArray[np.uint32]  # 0 for a token that a rule made

    @classmethod
    def of(cls, text: str, strict: Node) -> "Landmarks":
        ends = line_ends(text)
        sequence = shingle_sequence(strict)
        starts = np.array(
            [
                source.span[0] if isinstance(source, Node) and source.span else -1
                for source in sequence.sources
            ]
        )
        return cls(
            sequence.runs[0],
            np.where(starts < 0, 0, ends.searchsorted(starts) + 1).astype(np.uint32),
        )

    def lines_with(self, runs: Hashes) -> tuple[int, ...]:
        """The lines of which most tokens are in one of these runs."""
        if not len(self.runs) or not len(runs):
            return ()
        covered = np.convolve(places_in(runs, self.runs)[1], np.ones(SHINGLE_TOKENS))[: len(self.token_lines)]
        shares = np.bincount(self.token_lines, covered > 0) / np.bincount(self.token_lines).clip(1)
        return tuple((np.flatnonzero(shares[1:] >= 0.5) + 1).tolist())
