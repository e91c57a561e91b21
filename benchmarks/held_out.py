"""Code Jam's data set and fold models, kept in a work folder so that a measurement can resume."""

from dataclasses import dataclass, replace
from pathlib import Path

from joblib import Memory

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
    """One fold for each challenge. Delete the work folder after any change to rules or features."""

    data: Path
    work_folder: Path

    def default_model(self) -> tuple[Dataset, Model]:
        return Memory(self.work_folder, verbose=0).cache(_default_model)(self.data)  # type: ignore[no-any-return]


def without_fold(dataset: Dataset, model: Model, fold: int) -> Model:
    """Neither its weights nor its counts of habits have seen the fold, whatever becomes of a file."""
    rows = dataset.trained_on(fold)
    habits = [dataset.habits[row] for row in rows]
    return replace(
        model,
        scorers={form: (scorers[fold],) * len(scorers) for form, scorers in model.scorers.items()},
        prevalence=Prevalence.of(habits, dataset.labels[rows], len(dataset.authors)),
    )


def _default_model(data: Path) -> tuple[Dataset, Model]:
    corpus, forms = load_corpus(corpus_folder(data)), tuple(Form)
    analyses = analyse_corpus(corpus, forms, SETTINGS, None)
    return make_dataset(corpus, analyses, forms, SETTINGS), train_analysed(
        corpus, analyses, forms, SETTINGS
    ).model
