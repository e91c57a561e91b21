"""Finds the model for a check: the one named, or one learned from a corpus or from git history."""

from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.selection import Selection
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.loading import choose_labels, load_corpus
from np_core.corpus.samples import Corpus
from np_core.model.model import Model
from np_core.model.model_file import load_model
from np_core.rewrite.forms import Form
from np_core.system.git import head_commit, repository_root
from np_core.system.progress import Progress
from np_core.training.dataset import TooLittleData, analyse_corpus
from np_core.training.model_cache import Shelf
from np_core.training.trainer import train_analysed

_HOW_TO_PREDICT = (
    "Habits are compared with a bundled reference instead. For predictions, give --train-on with a folder "
    "that has a subfolder for each author, or --model with a file made by np-cli train."
)
# Shares of a repository's C++ files that have changed since the last attempt to learn from it.
_WORTH_ANOTHER_TRY = 0.05
_WORTH_A_REMINDER = 0.25


@dataclass(frozen=True)
class ModelChoice:
    model: Model | None
    warnings: tuple[str, ...] = ()
    history: Corpus | None = None  # the blame labels, if they were read for it
    people: tuple[str, ...] = ()  # all who were labelled, in the model or not


def model_for(
    selection: Selection, settings: Settings, progress: Progress | None, given: Model | None = None
) -> ModelChoice:
    if given:
        return given_model(given)
    if not selection.sources:
        return ModelChoice(None)
    return choose_model(selection.named[0], settings, progress, learn_once=selection.for_hook)


def choose_model(
    start: Path,
    settings: Settings,
    progress: Progress | None,
    working_folder: Path = Path(),
    learn_once: bool = False,
) -> ModelChoice:
    """With `learn_once`, a model of git history serves however many commits have followed it."""
    if settings.model:
        return given_model(load_model(settings.model), settings.model)
    source = settings.train_on or repository_root(start) or repository_root(working_folder)
    if source is None or not (settings.train_on or head_commit(source)):
        return ModelChoice(
            None, (f"There is no model, and no git history to learn one from. {_HOW_TO_PREDICT}",)
        )
    labels = (settings.labels or choose_labels(source)) if settings.train_on else Labels.GIT
    shelf = Shelf(source, settings, labels is Labels.GIT)
    earlier = _remembered(shelf) if learn_once and labels is Labels.GIT else None
    if earlier and (earlier.model or not settings.train_on):
        return earlier
    corpus = load_corpus(source, labels, jobs=settings.workers, progress=progress)
    try:
        chosen = _learned(corpus, shelf, settings, progress)
    except TooLittleData as error:
        if settings.train_on:
            raise
        chosen = ModelChoice(None, (f"There is too little history to learn from. {error} {_HOW_TO_PREDICT}",))
        shelf.keep(corpus, None, chosen.warnings)
    return replace(chosen, history=corpus if labels is Labels.GIT else None, people=corpus.people)


def given_model(model: Model, path: Path | None = None) -> ModelChoice:
    return ModelChoice(model, model.card.warnings(path))


def _remembered(shelf: Shelf) -> ModelChoice | None:
    """The last outcome, without reading the history again."""
    if (lesson := shelf.last_lesson()) is None:
        return None
    blobs = shelf.blobs()
    changed = len(blobs - lesson.blobs) / max(len(blobs), 1)
    if not lesson.has_model:
        return (
            ModelChoice(None, lesson.warnings, people=lesson.people) if changed < _WORTH_ANOTHER_TRY else None
        )
    reminder = (
        f"{changed:.0%} of the C++ files have changed since the model was learned; np-cli scan renews it."
    )
    warnings = lesson.warnings + (reminder,) * (changed >= _WORTH_A_REMINDER)
    model = shelf.model_of(lesson)
    return ModelChoice(model, warnings, people=lesson.people) if model else None


def _learned(corpus: Corpus, shelf: Shelf, settings: Settings, progress: Progress | None) -> ModelChoice:
    lesson = shelf.last_lesson()
    if lesson and lesson.key == shelf.key_of(corpus) and (model := shelf.model_of(lesson)):
        if (blobs := shelf.blobs()) != lesson.blobs:  # only files without an owner have changed
            shelf.note(lesson.model_copy(update={"blobs": blobs}))
        return ModelChoice(model, lesson.warnings)
    analyses = analyse_corpus(corpus, tuple(Form), settings, progress, findings=True)  # for the scan to reuse
    training = train_analysed(corpus, analyses, tuple(Form), settings, progress)
    warnings = corpus.warnings
    if left := training.left_out:
        warnings += (
            f"Learning left out {len(left)} of the files, such as {left[0].name}: {left[0].reason}.",
        )
    shelf.keep(corpus, training.model, warnings)
    return ModelChoice(training.model, warnings)
