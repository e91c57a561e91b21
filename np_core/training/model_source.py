"""Finds the model for a check: the one named, or one learned from a corpus or from git history and kept."""

import hashlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.selection import Change, Selection
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.authors import YOU, author_name
from np_core.corpus.loading import choose_labels, load_corpus, load_own_files
from np_core.corpus.people import label_inputs
from np_core.corpus.samples import Corpus, Sample, TooLittleData
from np_core.model.model import Model
from np_core.model.model_file import model_bytes, open_model, read_model
from np_core.system import git
from np_core.system.cache import digest
from np_core.system.files import find_sources, on_disk
from np_core.system.languages import is_code
from np_core.system.progress import Progress
from np_core.system.store import cached_models

_HOW_TO_PREDICT = (
    "Habits are compared with the bundled background instead. For your exposure, give --mine with your other "
    "files. For predictions, give --train-on with a folder that has a subfolder for each author, or --model "
    "with a file made by np-cli train. np-cli compare needs neither."
)
# Shares of a repository's C or C++ files that have changed since the last attempt to learn from it.
_WORTH_ANOTHER_TRY = 0.05
_WORTH_RENEWING = 0.25


@dataclass(frozen=True)
class ModelChoice:
    model: Model | None
    identity: str | None = None  # equal only for models that say the same of every file
    warnings: tuple[str, ...] = ()
    corpus: Corpus | None = None  # that it was learned from, if that was read
    people: tuple[str, ...] = ()  # all who were labelled, in the model or not


@dataclass(frozen=True)
class _Learned:
    """What came of the last attempt to learn from a source."""

    corpus_digest: str
    model_file: NDArray[np.uint8]  # empty if there was too little to learn from
    identity: str
    warnings: tuple[str, ...]
    people: tuple[str, ...]
    blobs: frozenset[str]  # of a repository's C or C++ files at the time
    commit: str | None

    def choice(self, *more_warnings: str) -> ModelChoice:
        model = read_model(self.model_file.tobytes(), is_checked=True) if len(self.model_file) else None
        return ModelChoice(model, self.identity, self.warnings + more_warnings, people=self.people)


def model_for(
    selection: Selection, settings: Settings, progress: Progress | None, given: Model | None = None
) -> ModelChoice:
    if given:
        return ModelChoice(given, given.identity, given.card.warnings())
    if not selection.sources and not selection.may_be_class:
        return ModelChoice(None)
    return choose_model(
        selection.named[0], settings, progress, learn_once=selection.for_hook, change=selection.change
    )


def choose_model(
    start: Path,
    settings: Settings,
    progress: Progress | None,
    working_folder: Path = Path(),
    learn_once: bool = False,
    change: Change | None = None,
) -> ModelChoice:
    """With `learn_once`, a model of git history serves however many commits have followed it.

    The model that checks a `change` has seen nothing after its base.
    """
    if settings.mine:
        return _of_own_files(settings.mine, settings, progress)
    if settings.model:
        model, identity = open_model(settings.model)
        return ModelChoice(model, identity, model.card.warnings(settings.model))
    source = settings.train_on or git.repository_root(start) or git.repository_root(working_folder)
    if source is None or not (settings.train_on or git.head_commit(source)):
        warning = f"There is no model, and no git history to learn one from. {_HOW_TO_PREDICT}"
        return ModelChoice(None, warnings=(warning,))
    labels = (settings.labels or choose_labels(source)) if settings.train_on else Labels.GIT
    root = git.work_tree(source) if labels is Labels.GIT else None
    key = _key(source, settings, root and label_inputs(root))
    last, head = cached_models().get(key, _Learned), git.head_commit(root) if root else None
    if root is None or head is None:
        corpus = load_corpus(source, replace(settings, labels=labels), progress)
        return _kept_or_learned(corpus, key, last, settings, progress)
    base = change.base if change and change.root == root else None
    commit, earlier = base or head, [last]
    blobs = _blobs(root, commit)
    if commit != head:
        key = digest(key, "before a change")
        earlier.insert(0, last := cached_models().get(key, _Learned))
    for learned in filter(None, earlier if learn_once or base else ()):
        is_older = (learn_once and commit == head) or git.is_ancestor(root, str(learned.commit), commit)
        kept = _unless_outgrown(learned, blobs, learn_once) if is_older else None
        if kept and (kept.model or not settings.train_on):
            return kept
    corpus = load_corpus(source, replace(settings, labels=labels), progress, commit)
    return _kept_or_learned(corpus, key, last, settings, progress, blobs, commit)


def _of_own_files(mine: Path, settings: Settings, progress: Progress | None) -> ModelChoice:
    corpus = load_own_files(mine, author_name(settings.author or "") or YOU)
    key = _key(mine, settings, "mine")
    chosen = _kept_or_learned(corpus, key, cached_models().get(key, _Learned), settings, progress)
    unused = (f"The setting mine comes first, so {it} is not used." for it in settings.model_sources[1:])
    return replace(chosen, warnings=(*chosen.warnings, *unused))


def _key(source: Path, settings: Settings, labelling: object) -> str:
    base_code = [on_disk(path) for path in find_sources(settings.base_code)]
    return digest(source.resolve(), settings.group, settings.seed, base_code, labelling)


def _kept_or_learned(
    corpus: Corpus,
    key: str,
    last: _Learned | None,
    settings: Settings,
    progress: Progress | None,
    blobs: frozenset[str] = frozenset(),
    commit: str | None = None,
) -> ModelChoice:
    corpus_digest = digest(key, *_contents(corpus, settings))
    if last is None or last.corpus_digest != corpus_digest or not len(last.model_file):
        file, warnings = _learn(corpus, settings, progress)
        array, identity = np.frombuffer(file, np.uint8), hashlib.sha256(file).hexdigest()
        people = (*corpus.people, *corpus.unread.values())
        learned = _Learned(corpus_digest, array, identity, warnings, people, blobs, commit)
    else:
        learned = last if last.commit == commit else replace(last, blobs=blobs, commit=commit)
    if learned is not last:
        cached_models().put(key, learned)
    return replace(learned.choice(), corpus=corpus)


def _blobs(root: Path, commit: str) -> frozenset[str]:
    return frozenset(entry.object_id for entry in git.tree_entries(root, commit) if is_code(Path(entry.path)))


def _contents(corpus: Corpus, settings: Settings) -> list[object]:
    flags_for = cache(settings.flag_finder().flags_for)  # a shared file has a sample for each writer

    def identity(sample: Sample) -> tuple[object, ...]:
        content = on_disk(sample.path) if sample.content is None else sample.content
        labels = sample.name, sample.author, sample.writers
        return *labels, hashlib.sha256(content).digest(), flags_for(sample.path)

    return [*map(identity, corpus.samples)]


def _unless_outgrown(last: _Learned, blobs: frozenset[str], learn_once: bool) -> ModelChoice | None:
    changed = len(blobs - last.blobs) / max(len(blobs), 1)
    if not len(last.model_file):
        return last.choice() if changed < _WORTH_ANOTHER_TRY else None
    if not learn_once and changed >= _WORTH_RENEWING:
        return None
    reminder = f"{changed:.0%} of the files have changed since the model was learned; np-cli scan renews it."
    return last.choice(*[reminder] * (changed >= _WORTH_RENEWING))


def _learn(corpus: Corpus, settings: Settings, progress: Progress | None) -> tuple[bytes, tuple[str, ...]]:
    """The model's file, and warnings."""
    from np_core.training.trainer import train_for_scan  # most checks learn nothing

    try:
        training = train_for_scan(corpus, settings, progress)
    except TooLittleData as error:
        if settings.model_sources:
            raise
        warning = f"There is too little history to learn from. {error} {_HOW_TO_PREDICT}"
        return b"", (warning,)
    warnings = corpus.warnings
    if left := training.left_out:
        warnings += (
            f"Learning left out {len(left)} of the files, such as {left[0].name}: {left[0].reason}.",
        )
    return model_bytes(training.model), warnings
