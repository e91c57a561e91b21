"""The learners' fitted models, and the choice among them."""

from np_core.features.extraction import Learner
from np_core.model.forest.scorer import Forest
from np_core.model.linear.centroids import Centroids
from np_core.model.linear.machines import Machines
from np_core.model.linear.profiles import Profiles
from np_core.model.lstm.scorer import Network
from np_core.system.errors import NpError, require_extra

Scorer = Profiles | Centroids | Machines | Forest | Network
SCORERS: dict[Learner, type[Scorer]] = {
    Learner.LINEAR: Profiles,
    Learner.FOREST: Forest,
    Learner.LSTM: Network,
}


def chosen_learner(learner: Learner | str) -> Learner:
    if learner not in SCORERS:
        raise NpError(f"{learner!r} is not a learner; choose from {', '.join(SCORERS)}.")
    if learner == Learner.LSTM:
        require_extra("tensorflow", "lstm", "Training an LSTM")
    return Learner(learner)
