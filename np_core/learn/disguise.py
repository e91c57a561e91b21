"""Whether the views of a file disagree as they do after an attack."""

from collections.abc import Mapping

from np_core.forms import Form
from np_core.learn.linear import Floats


def suspicion(probabilities: Mapping[Form, Floats]) -> float:
    return 0
