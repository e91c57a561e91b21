"""Finds the model for a check: the one named, or one learned from a corpus or from git history and kept."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.selection import RepositoryDiff, Selection
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.authors import YOU, author_name
from np_core.corpus.loading import choose_labels, load_corpus, load_own_files, projects_within
from np_core.corpus.people import label_inputs
from np_core.corpus.samples import Corpus, Sample, TooLittleData
from np_core.model.model import Model
from np_core.model.model_file import model_bytes, open_model, read_model
from np_core.system import git
from np_core.system.cache import digest
from np_core.system.files import find_sources, on_disk
from np_core.system.git_history import open_history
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
_OUTGROWN = "A quarter of the files have changed since the model was learned; np-cli scan renews it."


class Need(Enum):
    """How much a check may spend on learning from the enclosing repository."""

    TEXT = auto()  # nothing is parsed
    FORMS = auto()  # files are parsed if each is one person's work, so that a disguise can be seen through
    HABITS = auto()  # and otherwise too, to count the project's habits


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
    writers: dict[str, str] = field(default_factory=dict)  # of files, by the code that commits add
    adds_whole_files: bool = False

    def choice(self) -> ModelChoice:
        model = read_model(self.model_file.tobytes(), is_checked=True) if len(self.model_file) else None
        return ModelChoice(model, self.identity, self.warnings, people=self.people)


@dataclass(frozen=True)
class _Moment:
    """The commit of a repository that a model is wanted for, and whether an older model may serve."""

    root: Path
    commit: str
    key: str  # in the store
    head_key: str  # under which the model of HEAD is kept
    learn_once: bool
    change: RepositoryDiff | None  # whose base the commit is

    @classmethod
    def of(
        cls, root: Path, head: str, key: str, learn_once: bool, change: RepositoryDiff | None
    ) -> "_Moment":
        if change is None or change.root != root:
            return cls(root, head, key, key, learn_once, None)
        own_key = key if change.base == head else digest(key, "before a change")
        return cls(root, change.base, own_key, key, learn_once, change)

    @cached_property
    def blobs(self) -> frozenset[str]:
        entries = git.tree_entries(self.root, self.commit)
        return frozenset(entry.object_id for entry in entries if is_code(Path(entry.path)))

    def serving(self) -> _Learned | None:
        """Finds a kept attempt that has seen nothing later, and that the repository has not outgrown."""
        if not (self.learn_once or self.change):
            return None
        takes_any = self.learn_once and self.key == self.head_key
        for key in dict.fromkeys((self.key, self.head_key)):
            learned = cached_models().get(key, _Learned)
            if learned is None:
                continue
            is_older = takes_any or git.is_ancestor(self.root, str(learned.commit), self.commit)
            if is_older and (kept := self._unless_outgrown(learned)):
                return kept
        return None

    def _unless_outgrown(self, last: _Learned) -> _Learned | None:
        changed = len(self.blobs - last.blobs) / max(len(self.blobs), 1)
        if not len(last.model_file):
            return last if changed < _WORTH_ANOTHER_TRY else None
        if changed < _WORTH_RENEWING:
            return last
        return replace(last, warnings=(*last.warnings, _OUTGROWN)) if self.learn_once else None


def model_for(
    selection: Selection,
    settings: Settings,
    progress: Progress | None,
    given: Model | None = None,
    need: Need = Need.HABITS,
) -> ModelChoice:
    if given:
        return ModelChoice(given, given.identity, given.card.warnings())
    if not selection.sources and not selection.may_be_class:
        return ModelChoice(None)
    if settings.mine:
        return _of_own_files(settings.mine, settings, progress, selection.named)
    return choose_model(
        selection.named[0],
        settings,
        progress,
        learn_once=selection.for_hook,
        change=selection.change,
        need=need,
    )


def choose_model(
    start: Path,
    settings: Settings,
    progress: Progress | None,
    working_folder: Path = Path(),
    learn_once: bool = False,
    change: RepositoryDiff | None = None,
    need: Need = Need.HABITS,
) -> ModelChoice:
    """With `learn_once`, a model of git history serves however many commits have followed it.

    The model that checks a `change` has seen nothing after its base.
    """
    if settings.mine:
        return _of_own_files(settings.mine, settings, progress)
    if settings.model:
        model, identity = open_model(settings.model)
        return ModelChoice(model, identity, model.card.warnings(settings.model))
    if settings.train_on:
        return _of_corpus(settings.train_on, settings, progress, learn_once, change)
    root = git.repository_root(start) or git.repository_root(working_folder)
    head = git.head_commit(root) if root else None
    if root is None or head is None:
        warning = f"There is no model, and no git history to learn one from. {_HOW_TO_PREDICT}"
        return ModelChoice(None, warnings=(warning,))
    key = digest("history", root, settings.seed, label_inputs(root))
    return _of_history(_Moment.of(root, head, key, learn_once, change), settings, progress, need)


def _of_history(moment: _Moment, settings: Settings, progress: Progress | None, need: Need) -> ModelChoice:
    from np_core.training.history_habits import HabitCounts, count_habits  # a named model needs neither
    from np_core.training.history_model import reading_text

    learned = moment.serving()
    if learned is None and (last := cached_models().get(moment.key, _Learned)):
        learned = last if last.commit == moment.commit else None
    if learned is None:
        learned = _learned_from_commits(moment, settings, progress)
        cached_models().put(moment.key, learned)
    if learned.adds_whole_files and need is not Need.TEXT:
        with suppress(TooLittleData):  # such as where no file parses
            return _of_corpus(
                moment.root, replace(settings, labels=Labels.GIT), progress, moment.learn_once, moment.change
            )
    chosen = learned.choice()
    if chosen.model is None:
        return chosen
    model = reading_text(chosen.model)
    if need is not Need.HABITS:
        return replace(chosen, model=model)
    flags = settings.compile_database, settings.std, settings.extra_args
    identity = digest("habits", learned.identity, learned.commit, flags)
    count = partial(
        count_habits, model, moment.root, str(learned.commit), learned.writers, settings, progress
    )
    counts = cached_models().remembered(identity, HabitCounts, count)
    return replace(chosen, model=counts.added_to(model), identity=identity)


def _learned_from_commits(moment: _Moment, settings: Settings, progress: Progress | None) -> _Learned:
    from np_core.training.commit_learning import learn_commits
    from np_core.training.history_model import learn_history

    file = b""
    people: tuple[str, ...] = ()
    writers: dict[str, str] = {}
    adds_whole_files = False
    with open_history(moment.root, moment.commit) as history:
        warnings = [git.SHALLOW] if history.boundary else []
        try:
            commits = learn_commits(history, moment.root, progress)
            people = tuple(commits.log.people.names)
            model, writers, adds_whole_files = learn_history(
                history, moment.root, commits, settings, progress
            )
            file = model_bytes(model)
        except git.PartialClone as error:
            warnings.append(f"Nothing could be learned from the history. {error}")
        except TooLittleData as error:
            warnings.append(f"There is too little history to learn from. {error} {_HOW_TO_PREDICT}")
    identity = hashlib.sha256(file).hexdigest()
    array = np.frombuffer(file, np.uint8)
    return _Learned(
        "", array, identity, tuple(warnings), people, moment.blobs, moment.commit, writers, adds_whole_files
    )


def _of_corpus(
    source: Path,
    settings: Settings,
    progress: Progress | None,
    learn_once: bool,
    change: RepositoryDiff | None,
) -> ModelChoice:
    labelled = replace(settings, labels=settings.labels or choose_labels(source))
    root = git.work_tree(source) if labelled.labels is Labels.GIT else None
    key = _key(source, settings, root and label_inputs(root))
    head = git.head_commit(root) if root else None
    if root is None or head is None:
        return _kept_or_learned(load_corpus(source, labelled, progress), key, settings, progress)
    moment = _Moment.of(root, head, key, learn_once, change)
    if kept := moment.serving():
        return kept.choice()
    corpus = load_corpus(source, labelled, progress, moment.commit)
    return _kept_or_learned(corpus, moment.key, settings, progress, moment.blobs, moment.commit)


def _of_own_files(
    mine: Path, settings: Settings, progress: Progress | None, checked: Sequence[Path] = ()
) -> ModelChoice:
    apart = projects_within(mine, checked)
    corpus = load_own_files(mine, author_name(settings.author or "") or YOU, apart)
    key = _key(mine, settings, ("mine", apart))
    chosen = _kept_or_learned(corpus, key, settings, progress)
    unused = (
        f"The setting mine comes first, so {source} is not used." for source in settings.model_sources[1:]
    )
    return replace(chosen, warnings=(*chosen.warnings, *unused))


def _key(source: Path, settings: Settings, labelling: object) -> str:
    base_code = [on_disk(path) for path in find_sources(settings.base_code)]
    return digest(source.resolve(), settings.group, settings.seed, base_code, labelling)


def _kept_or_learned(
    corpus: Corpus,
    key: str,
    settings: Settings,
    progress: Progress | None,
    blobs: frozenset[str] = frozenset(),
    commit: str | None = None,
) -> ModelChoice:
    corpus_digest = digest(key, *_contents(corpus, settings))
    last = cached_models().get(key, _Learned)
    if last is None or last.corpus_digest != corpus_digest:
        file, warnings = _learn(corpus, settings, progress)
        array = np.frombuffer(file, np.uint8)
        identity = hashlib.sha256(file).hexdigest()
        people = (*corpus.people, *corpus.unread.values())
        learned = _Learned(corpus_digest, array, identity, warnings, people, blobs, commit)
    else:
        learned = last if last.commit == commit else replace(last, blobs=blobs, commit=commit)
    if learned is not last:
        cached_models().put(key, learned)
    return replace(learned.choice(), corpus=corpus)


def _contents(corpus: Corpus, settings: Settings) -> list[object]:
    flags_for = cache(settings.flag_finder().flags_for)  # a shared file has a sample for each writer

    def identity(sample: Sample) -> tuple[object, ...]:
        content = on_disk(sample.path) if sample.content is None else sample.content
        labels = sample.name, sample.author, sample.writers
        return *labels, hashlib.sha256(content).digest(), flags_for(sample.path)

    return [*map(identity, corpus.samples)]


def _learn(corpus: Corpus, settings: Settings, progress: Progress | None) -> tuple[bytes, tuple[str, ...]]:
    """The model's file, and warnings."""
    from np_core.training.trainer import train_for_scan  # most checks learn nothing

    training = train_for_scan(corpus, settings, progress)
    warnings = corpus.warnings
    if left := training.left_out:
        # A path or an error among the user's other projects may name them, and no pseudonym knows it.
        example = "" if settings.mine else f", such as {left[0].name}: {left[0].reason}"
        warnings += (f"Learning left out {len(left)} of the files{example}.",)
    return model_bytes(training.model), warnings
