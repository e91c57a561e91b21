"""Code Jam's data set and fold models. Fits and attacks are kept in a work folder, a run can resume."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from benchmarks.code_jam import CHALLENGE, corpus_folder
from np_core import Settings
from np_core.corpus.loading import load_corpus
from np_core.model.model import Model
from np_core.model.prevalence import Prevalence
from np_core.rewrite.forms import Form
from np_core.training.dataset import Dataset, analyse_corpus, make_dataset
from np_core.training.trainer import train_analysed

SETTINGS = Settings(group=CHALLENGE)


@dataclass(frozen=True)
class HeldOut:
    """One fold for each challenge."""

    data: Path
    work_folder: Path

    @property
    def settings(self) -> Settings:
        return replace(SETTINGS, checkpoints=self.work_folder)

    def default_model(self) -> tuple[Dataset, Model]:
        return _default_model(self.data, self.settings)


def without_fold(dataset: Dataset, model: Model, fold: int) -> Model:
    """Neither its weights nor its counts of habits have seen the fold, whatever becomes of a file."""
    rows = dataset.trained_on(fold)
    habits = [dataset.habits[row] for row in rows]
    return replace(
        model,
        scorers={form: (scorers[fold],) * len(scorers) for form, scorers in model.scorers.items()},
        prevalence=Prevalence.of(habits, dataset.labels[rows], len(dataset.authors)),
    )


@cache
def _default_model(data: Path, settings: Settings) -> tuple[Dataset, Model]:
    corpus, forms = load_corpus(corpus_folder(data)), tuple(Form)
    analyses = analyse_corpus(corpus, forms, settings, None)
    model = train_analysed(corpus, analyses, forms, settings).model
    return make_dataset(corpus, analyses, forms, settings), model
