"""Features of pieces of code, which need no parse: tokens, layout and comments as they are written."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token, lex
from np_core.features.ngrams import COMMENT, LAYOUT, TEXT, text_sequences
from np_core.system.arrays import Hashes, Indices, union
from np_core.system.languages import Language
from np_core.system.text import line_ends


@dataclass(frozen=True)
class Fragment:
    tokens: Hashes
    layout: Hashes
    comments: Hashes
    language: Language

    @classmethod
    def of(cls, texts: Iterable[str], language: Language) -> "Fragment":
        """Each text is some whole lines."""
        sequences = [sequence for text in texts for sequence in text_sequences(lex("\n" + text))]
        tokens, layout, comments = (
            union(runs for sequence in sequences if sequence.family == name for runs in sequence.runs)
            for name in (TEXT, LAYOUT, COMMENT)
        )
        return cls(tokens, layout, comments, language)

    @property
    def features(self) -> Hashes:
        return union([self.tokens, self.layout, self.comments])


@dataclass(frozen=True)
class Occurrences:
    """Each place at which a file shows a feature. Lines count from 1."""

    features: Hashes
    is_layout: NDArray[np.bool_]  # for each feature
    which: Indices  # for each place, its feature's number
    first_lines: Indices
    last_lines: Indices

    @classmethod
    def of(cls, text: str) -> "Occurrences":
        ends = line_ends(text)
        hashes = []
        layout = []
        firsts = []
        lasts = []
        for sequence in text_sequences(lex(text)):
            starts = [source.start for source in sequence.sources if isinstance(source, Token)]
            lines = ends.searchsorted(starts) + 1
            for length, runs in zip(sequence.lengths, sequence.runs, strict=True):
                hashes.append(runs)
                layout.append(np.full(len(runs), sequence.family == LAYOUT))
                firsts.append(lines[: len(runs)])
                lasts.append(lines[length - 1 :][: len(runs)])
        features, places, which = np.unique(np.concatenate(hashes), return_index=True, return_inverse=True)
        return cls(
            features, np.concatenate(layout)[places], which, np.concatenate(firsts), np.concatenate(lasts)
        )
