"""The kinds of model, and what each one sees of a form."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Node
from np_core.errors import NpError, require_extra
from np_core.forms import Form
from np_core.learn.features import Strand, features_of, normal_form_strands, strict_features, written_strands
from np_core.learn.forest import Forest
from np_core.learn.forest_features import measures
from np_core.learn.linear import Linear
from np_core.learn.network import Network
from np_core.learn.word_features import word_runs

Features = NDArray[Any]  # `Hashes` for the linear model, `Measures` for the others
Scorer = Linear | Forest | Network


class Learner(StrEnum):
    LINEAR = "linear"
    FOREST = "rf"
    LSTM = "lstm"

    def reads_layout(self, form: Form) -> bool:
        return self is Learner.LINEAR and form is Form.RAW

    def features(self, form: Form, tree: Node, written: Sequence[Token]) -> Features:
        """`tree` is in that form already. `written` is needed only where the layout is read."""
        if self is Learner.FOREST:
            return measures(tree)
        if self is Learner.LSTM:
            return word_runs(tree)
        strands = self.strands(form, tree, written)
        return features_of(strands) if strands else strict_features(tree)

    def strands(self, form: Form, tree: Node, written: Sequence[Token]) -> list[Strand]:
        """The features with their places in the file; none for a view that cannot be traced back."""
        if self is not Learner.LINEAR or form is Form.STRICT:
            return []
        return written_strands(written, tree) if self.reads_layout(form) else normal_form_strands(tree)


def chosen_learner(learner: Learner | str) -> Learner:
    if learner not in tuple(Learner):
        raise NpError(f"{learner!r} is not a learner; choose from {', '.join(Learner)}.")
    if learner == Learner.LSTM:
        require_extra("tensorflow", "lstm", "Training an LSTM")
    return Learner(learner)


def keys_of(features: Features) -> NDArray[np.uint32]:
    return features["key"] if features.dtype.names else features
