"""Each language's bundled background. `models/background.py` builds it; it holds no name and no source."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from np_core.model.background.rates import Rates
from np_core.model.common.odds import Odds
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes, places_in
from np_core.system.languages import Language
from np_core.system.serialization import from_json, to_plain

FOLDER = Path(__file__).parent

_STEMS = {Language.CPP: "background", Language.C: "background-c"}
_HABITS = "habits"


class Strangers(StrEnum):
    """Whom a person is told from."""

    CONTESTANTS = "contestants"
    COLLEAGUES = "colleagues"  # who write parts of one project, with its style guide and vocabulary
    OTHER_PROJECTS = "other-projects"


@dataclass(frozen=True)
class BackgroundCard:
    identity: str
    rules: str  # a digest of the features and habits that the rules then gave for the examples
    authors: int
    files: int
    library_offsets: tuple[float, float]  # for part of a project, and for a whole program
    odds: dict[Strangers, dict[Form, Odds]]
    style_guide: dict[Form, float]  # the score that following one guide can give a stranger's whole program


@dataclass(frozen=True)
class Background:
    card: BackgroundCard
    views: Mapping[Form, Rates]
    habits: Rates
    library_weights: NDArray[np.float16]  # for each habit

    def library_share(self, habits: Hashes, is_program: bool) -> float:
        """The probability that a file with these habits is a project's code rather than a contest's."""
        places, _ = places_in(self.habits.keys, habits)
        log_odds = self.library_weights[places].sum(dtype=np.float64) + self.card.library_offsets[is_program]
        return float(np.exp(-np.logaddexp(0, -log_odds)))

    def odds(self, form: Form, library_share: float, colleague_share: float) -> Odds:
        """For such a mixture of code, and of the strangers who write its library code."""
        odds = {strangers: by_form[form] for strangers, by_form in self.card.odds.items()}
        library = odds[Strangers.OTHER_PROJECTS].toward(odds[Strangers.COLLEAGUES], colleague_share)
        return odds[Strangers.CONTESTANTS].toward(library, library_share)

    def save(self, folder: Path, language: Language) -> None:
        tables = {str(form): rates for form, rates in self.views.items()} | {_HABITS: self.habits}
        arrays = {f"{name}/{key}": it for name, rates in tables.items() for key, it in vars(rates).items()}
        np.savez(
            folder / f"{_STEMS[language]}.npz",
            allow_pickle=False,
            library_weights=self.library_weights,
            **arrays,
        )
        (folder / f"{_STEMS[language]}.json").write_text(
            json.dumps(to_plain(self.card), indent=1) + "\n", newline="\n"
        )


@cache
def background_card(language: Language) -> BackgroundCard:
    return from_json((FOLDER / f"{_STEMS[language]}.json").read_bytes(), BackgroundCard)


def background_identity(languages: Collection[Language]) -> str:
    return "+".join(background_card(it).identity for it in Language if it is Language.CPP or it in languages)


@cache
def background(language: Language) -> Background:
    with np.load(FOLDER / f"{_STEMS[language]}.npz", allow_pickle=False) as arrays:

        def rates(name: str) -> Rates:
            return Rates(*(arrays[f"{name}/{it.name}"] for it in fields(Rates)))

        views = {form: rates(form) for form in Form}
        if language is Language.C:
            views = {form: it.over(background(Language.CPP).views[form]) for form, it in views.items()}
        return Background(background_card(language), views, rates(_HABITS), arrays["library_weights"])
