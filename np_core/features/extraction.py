"""What each learner sees of a form."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Node
from np_core.features.ngrams import (
    NgramSequence,
    features_of,
    normal_form_sequences,
    strict_features,
    text_sequences,
    written_sequences,
)
from np_core.features.tree_measures import MEASURE, measures
from np_core.features.word_runs import word_runs
from np_core.rewrite.forms import Form

Features = NDArray[Any]  # `Hashes` for the linear model, `Measures` for the others


class Learner(StrEnum):
    LINEAR = "linear"
    FOREST = "rf"
    LSTM = "lstm"
    # The linear learner without the tree. Only a history's model has it, since added lines cannot be parsed.
    TEXT = "text"

    @property
    def is_linear(self) -> bool:
        return self in (Learner.LINEAR, Learner.TEXT)

    def reads_layout(self, form: Form) -> bool:
        return self.is_linear and form is Form.RAW

    def features(self, form: Form, tree: Node, written: Sequence[Token]) -> Features:
        """`tree` is in that form already. `written` is needed only where the layout is read."""
        if self is Learner.FOREST:
            return measures(tree)
        if self is Learner.LSTM:
            return word_runs(tree)
        sequences = self.sequences(form, tree, written)
        return features_of(sequences) if sequences else strict_features(tree)

    def no_features(self) -> Features:
        return np.zeros(0, np.uint32 if self.is_linear else MEASURE)

    def sequences(self, form: Form, tree: Node, written: Sequence[Token]) -> list[NgramSequence]:
        """The features with their places in the file; none for a view that cannot be traced back."""
        if self is Learner.TEXT:
            return text_sequences(written)
        if self is not Learner.LINEAR or form is Form.STRICT:
            return []
        if self.reads_layout(form):
            return written_sequences(written, tree)
        return normal_form_sequences(tree)


def keys_of(features: Features) -> NDArray[np.uint32]:
    return features["key"] if features.dtype.names else features
