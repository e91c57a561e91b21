"""Code that two files share word for word, which anyone could have pasted into both."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token, lex
from np_core.cpp.preprocess import split_directives
from np_core.cpp.tree import Kind, Node
from np_core.features.ngrams import NgramSequence, features_of, written_sequences
from np_core.system.arrays import Hashes, places_in, union

_RUN = 20  # tokens
_DIRECTIVE_TOKEN = 1 / 3
_COMMENT_WORD = 3


@dataclass(frozen=True)
class ComparedText:
    text: str

    @cached_property
    def tokens(self) -> list[Token]:
        return lex(self.text)

    @cached_property
    def comments(self) -> set[str]:
        return {token.text for token in self.tokens if token.kind is Kind.COMMENT}

    @cached_property
    def code(self) -> list[Token]:
        return [token for token in self.tokens if token.kind is not Kind.COMMENT]

    @cached_property
    def is_directive(self) -> NDArray[np.bool_]:
        """For each token of code."""
        starts = {token.start for directive in split_directives(self.tokens)[1] for token in directive.line}
        return np.array([token.start in starts for token in self.code], bool)

    @cached_property
    def runs(self) -> Hashes:
        """In the order of the file."""
        texts = [token.text for token in self.code]
        return NgramSequence("run", texts, [_RUN]).runs[0] if len(texts) >= _RUN else union([])

    @cached_property
    def run_set(self) -> Hashes:
        return union([self.runs])

    def shared_with(self, runs: Hashes) -> NDArray[np.bool_]:
        """For each token of code, whether it is part of one of these runs."""
        starts = places_in(runs, self.runs)[1]
        return np.convolve(starts, np.ones(_RUN)) > 0 if len(starts) else np.zeros(len(self.code), bool)

    def outside(self, runs: Hashes, comments: Collection[str]) -> list[Token]:
        """The tokens that are in none of these runs and comments."""
        shared = {
            token.start
            for token, is_shared in zip(self.code, self.shared_with(runs), strict=True)
            if is_shared
        }
        return [token for token in self.tokens if token.start not in shared and token.text not in comments]

    def shared_size(self, runs: Hashes, comments: Collection[str]) -> float:
        """In tokens of code. The odds already allow for the includes and macros that people borrow."""
        words = sum(len(comment.split()) for comment in self.comments if comment in comments)
        code = self.shared_with(runs) @ np.where(self.is_directive, _DIRECTIVE_TOKEN, 1)
        return float(code) + _COMMENT_WORD * words


def features_as_written(tokens: list[Token]) -> Hashes:
    """Those of `raw` that need no tree."""
    return features_of(written_sequences(tokens, Node(Kind.SOURCE))) if len(tokens) >= _RUN else union([])
