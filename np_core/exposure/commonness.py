"""How common a habit is: in code of its kind, and among a model's other authors."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.habits.catalog import HABITS
from np_core.habits.habit import Key, habit_hash
from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.model.model import Model
from np_core.system.languages import Language

# Of the background's files. Contestants follow no guide, so among them a larger minority stands out.
_RARE_IN_LIBRARIES = 0.1
_RARE_IN_CONTESTS = 0.2
_RARE_IN_PROJECT = 0.15  # of other authors' files
_RARE_WORD_IN_PROJECT = 0.03  # a word that colleagues use too is the project's
_PERSONAL_FROM = 0.25  # of the author's own
_PERSONAL_WORD_FROM = 0.6
_STEADY = 0.25  # recurrence. Below it, the task decides more than the writer does.
_LEAST_OTHER_FILES = 5
_BACKGROUND_FILES = 20  # what its share counts for, beside other authors' files
# In a project's code these are a style guide's choice or the task's. Its other authors may show otherwise.
_NAMING_RULES = ("variable-style", "function-style", "constant-style")
# These are rare only because few files have the occasion. Where one does, nearly everyone writes them.
_GIVEN = {Key("name", word) for word in ("argc", "argv", "envp", "errno", "optarg", "optind", "ap", "fmt")}
_CONVENTIONS = {
    *(Key(rule, variant) for rule in _NAMING_RULES for variant in HABITS[rule].titles),
    *(
        Key("construct", title)
        for title in HABITS["construct"].titles
        if title not in ("register", "signed", "comma")
    ),
    *(Key("indent", variant) for variant in ("tabs", "2", "4")),
    *(Key(rule, variant) for rule in ("comment", "macro") for variant in ("line", "block", "constant")),
    Key("brace-placement", "broken"),
    Key("header-kind", "c"),
    *map(Key, ("type-alias", "endl", "stream-input", "stream-output", "float-type", "main-return")),
}


@dataclass(frozen=True)
class HabitUse:
    crowd: float  # the share of the background's files of this kind
    is_rare_in_kind: bool
    is_steady: bool  # whether, in the background, those who show it keep to it
    is_convention: bool
    is_vocabulary: (
        bool  # a word in a project's code, which more often belongs to its subject than to a person
    )
    own: int | None = None  # None where no model has counted it
    own_files: int = 0
    shown_by_others: int = 0
    other_files: int = 0

    @property
    def others(self) -> float:
        """The share of other people's files: the background's, until the model has enough of its own."""
        return _share(self.shown_by_others, self.other_files, self.crowd)

    @property
    def overall(self) -> float:
        """With the author's own files, unless no one else's are there to outweigh them."""
        if not self.other_files:
            return self.crowd
        return _share(self.shown_by_others + (self.own or 0), self.other_files + self.own_files, self.crowd)

    @property
    def is_rare(self) -> bool:
        if self.is_convention and self.other_files < _LEAST_OTHER_FILES:
            return False
        most = _RARE_WORD_IN_PROJECT if self.is_vocabulary else _RARE_IN_PROJECT
        return self.is_rare_in_kind and self.shown_by_others <= most * self.other_files

    @property
    def is_habit(self) -> bool:
        """By the author's own files, or by the background where those are too few to tell."""
        if self.own is None:
            return self.is_steady
        if self.is_vocabulary:
            return self.own >= max(3, _PERSONAL_WORD_FROM * self.own_files)
        if self.is_steady:
            return self.own >= (1 if self.own_files <= 2 else 2)
        return self.own >= max(2, _PERSONAL_FROM * self.own_files)

    @property
    def telling(self) -> float:
        """How much it narrows the field."""
        rate = 1 if self.own is None else self.own / max(self.own_files, 1)
        return rate * math.log(max(rate / self.others, 1))


@dataclass(frozen=True)
class Commonness:
    is_library: bool
    language: Language = Language.CPP
    model: Model | None = None
    author: int | None = None  # None where the file is held against no one

    @classmethod
    def for_file(cls, analysis: Analysis) -> "Commonness":
        return cls(
            background(analysis.language).mixture_of(analysis.habits, analysis.is_program).project > 0.5,
            analysis.language,
        )

    @property
    def kind(self) -> str:
        if self.language is Language.C:
            return "C library files" if self.is_library else "small C programs"
        return "library files" if self.is_library else "contest programs"

    def of(self, key: Key) -> HabitUse | None:
        """None for a word from the file, where no model says whether it is the author's or the task's."""
        if self.model is None or key.rule not in self.model.card.habits:
            return None if HABITS[key.rule].is_open else self.in_crowd(key)
        if self.author is None and HABITS[key.rule].is_open:
            return None
        prevalence = self.model.prevalence
        own, shown = prevalence.shown(key, self.author)
        if self.author is None:
            return replace(self.in_crowd(key), shown_by_others=shown, other_files=prevalence.all_files)
        own_files = prevalence.files.item(self.author)
        others = shown - own, prevalence.all_files - own_files
        return HabitUse(*_in_background(key, self.is_library, self.language), own, own_files, *others)

    def in_crowd(self, key: Key) -> HabitUse:
        return HabitUse(*_in_background(key, self.is_library, self.language))

    def is_personal(self, key: Key, to_anyone: bool = False) -> bool:
        """Whether it recurs in the author's files and is rare in the others'."""
        if self.model is None:
            return False
        counts = self.model.prevalence.by_author(key)
        totals = self.model.prevalence.files
        shown = counts.sum() - counts + _BACKGROUND_FILES * self.in_crowd(key).crowd
        others = shown / (totals.sum() - totals + _BACKGROUND_FILES)
        personal = (counts >= np.maximum(2, _PERSONAL_FROM * totals)) & (others < _RARE_IN_PROJECT)
        if to_anyone:
            return bool(personal.any())
        return self.author is not None and bool(personal[self.author])


@lru_cache(maxsize=1 << 14)
def _in_background(key: Key, is_library: bool, language: Language) -> tuple[float, bool, bool, bool, bool]:
    mixture = Mixture(project=float(is_library))
    hashes = np.array([habit_hash(key)], np.uint32)
    (share,), (recurrence,) = background(language).habits.at(hashes, mixture)
    if language is Language.C:  # its crowd is too small to show that a rare habit recurs
        recurrence = max(recurrence, *background(Language.CPP).habits.at(hashes, mixture)[1])
    is_rare = bool(share < (_RARE_IN_LIBRARIES if is_library else _RARE_IN_CONTESTS)) and key not in _GIVEN
    in_project = is_library and key in _CONVENTIONS, is_library and HABITS[key.rule].is_open
    return float(share), is_rare, bool(recurrence >= _STEADY), *in_project


def _share(shown: int, files: int, crowd: float) -> float:
    return (shown + _BACKGROUND_FILES * crowd) / (files + _BACKGROUND_FILES)
