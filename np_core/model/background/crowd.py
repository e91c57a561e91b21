"""Each language's bundled background. `models/background.py` builds it; it holds no name and no source."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from np_core.features.channels import Channel, Lexical
from np_core.model.background.experience import Experience, Strangers, blended
from np_core.model.background.projection import Projection
from np_core.model.background.rates import Mixture, Rates
from np_core.model.common.scores import softmax
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, places_in, without
from np_core.system.languages import Language
from np_core.system.serialization import from_json, to_plain

FOLDER = Path(__file__).parent
COUNTED: tuple[Channel, ...] = (*Form, Lexical.COMMENTS, Lexical.NAMES)  # layout has the projection instead

_STEMS = {Language.CPP: "background", Language.C: "background-c"}
_PROJECTION = "projection.npz"
_HABITS = "habits"
_EVERY_KIND = Mixture(coursework=1 / 3, project=1 / 3)
_HABITUAL = 0.1

_ByKind = tuple[float, float, float]  # in the order of `Mixture.shares`


@dataclass(frozen=True)
class BackgroundCard:
    identity: str
    rules: str  # a digest of the features and habits that the rules then gave for the examples
    authors: int
    files: int
    kind_offsets: tuple[_ByKind, _ByKind]  # for part of a project, and for a whole program
    experience: dict[Strangers, Experience]

    def experience_with(self, mixture: Mixture, colleague_share: float) -> Experience:
        """For such a mixture of code. That share of the strangers in project code are colleagues."""
        contest, coursework, project = mixture.shares.tolist()
        shares = contest, coursework, project * (1 - colleague_share), project * colleague_share
        return blended([self.experience[strangers] for strangers in Strangers], shares, Experience)


@dataclass(frozen=True)
class Background:
    card: BackgroundCard
    views: Mapping[Channel, Rates]
    habits: Rates
    kind_weights: NDArray[np.float16]  # for each habit, one for each kind of code
    common_marks: Hashes  # the namespaces and headers that many projects have

    def mixture_of(self, habits: Hashes, is_program: bool) -> Mixture:
        """Gives the probability of each kind of code, for a file with these habits."""
        places, _ = places_in(self.habits.keys, habits)
        scores = self.kind_weights[places].sum(axis=0, dtype=np.float64) + self.card.kind_offsets[is_program]
        return Mixture(*softmax(scores)[1:].tolist())

    def task_weights(self, features: Hashes) -> Floats:
        """A feature of `standard` tells of a file's task if it is rare, and is no one's habit."""
        shares, recurrence = self.views[Form.STANDARD].at(features, _EVERY_KIND)
        return np.where(recurrence < _HABITUAL, -np.log(shares), 0)

    def telling(self, project_marks: Hashes) -> Hashes:
        return without(project_marks, self.common_marks)

    def save(self, folder: Path, language: Language) -> None:
        tables = {str(channel): rates for channel, rates in self.views.items()} | {_HABITS: self.habits}
        arrays = {
            f"{name}/{part.name}": getattr(rates, part.name)
            for name, rates in tables.items()
            for part in fields(Rates)
        }
        arrays |= {"kind_weights": self.kind_weights, "common_marks": self.common_marks}
        np.savez(folder / f"{_STEMS[language]}.npz", allow_pickle=False, **arrays)
        (folder / f"{_STEMS[language]}.json").write_text(
            json.dumps(to_plain(self.card), indent=1) + "\n", newline="\n"
        )


@cache
def background_card(language: Language) -> BackgroundCard:
    return from_json((FOLDER / f"{_STEMS[language]}.json").read_bytes(), BackgroundCard)


def background_identity(languages: Collection[Language]) -> str:
    return "+".join(
        background_card(language).identity
        for language in Language
        if language is Language.CPP or language in languages
    )


@cache
def background(language: Language) -> Background:
    with np.load(FOLDER / f"{_STEMS[language]}.npz", allow_pickle=False) as arrays:

        def rates(name: str) -> Rates:
            return Rates(*(arrays[f"{name}/{field.name}"] for field in fields(Rates)))

        views = {channel: rates(channel) for channel in COUNTED}
        if language is Language.C:
            views = {
                channel: own_rates.over(background(Language.CPP).views[channel])
                for channel, own_rates in views.items()
            }
        card = background_card(language)
        return Background(card, views, rates(_HABITS), arrays["kind_weights"], arrays["common_marks"])


@cache
def projection() -> Projection:
    """Both languages share it."""
    with np.load(FOLDER / _PROJECTION, allow_pickle=False) as arrays:
        return Projection(**arrays)


def save_projection(made: Projection, folder: Path) -> None:
    np.savez(folder / _PROJECTION, allow_pickle=False, **vars(made))
