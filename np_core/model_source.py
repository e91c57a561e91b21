"""Finds the model for a scan: the one named, or one learned from a corpus or from git history and cached."""

import hashlib
import shlex
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from np_core.analysis import Analysis
from np_core.cache import cache_folder, digest
from np_core.errors import NpError
from np_core.exposure.habits import HABITS
from np_core.files import find_sources
from np_core.forms import Form
from np_core.git import head_commit, repository_root
from np_core.learn.corpus import load_corpus
from np_core.learn.dataset import TooLittleData, analyse_corpus
from np_core.learn.features import FEATURE_VERSION
from np_core.learn.model import Model
from np_core.learn.model_file import load_model, save_model
from np_core.learn.samples import Corpus, Labels, Progress, Sample
from np_core.learn.training import train_analysed
from np_core.rewrite.idioms import NORMALIZER_VERSION
from np_core.settings import Settings

_HOW_TO_PREDICT = (
    "Habits are compared with a bundled reference instead. For predictions, give --train-on with a folder "
    "that has a subfolder for each author, or --model with a file made by np-cli train."
)


@dataclass(frozen=True)
class Chosen:
    model: Model | None
    warnings: tuple[str, ...] = ()
    history: Corpus | None = None  # the blame labels, if they were read for it
    analyses: dict[Path, Analysis] = field(default_factory=dict)  # of files on disk, made while learning


def choose_model(
    start: Path, settings: Settings, progress: Progress | None, working_folder: Path = Path()
) -> Chosen:
    if settings.model:
        return given_model(load_model(settings.model), settings.model)
    if settings.train_on:
        corpus = load_corpus(settings.train_on, settings.labels, jobs=settings.workers, progress=progress)
        return _learned(corpus, settings, progress)
    root = repository_root(start) or repository_root(working_folder)
    if root is None or head_commit(root) is None:
        return Chosen(None, (f"There is no model, and no git history to learn one from. {_HOW_TO_PREDICT}",))
    try:
        return _learned(
            load_corpus(root, Labels.GIT, jobs=settings.workers, progress=progress), settings, progress
        )
    except TooLittleData as error:
        return Chosen(None, (f"{error} {_HOW_TO_PREDICT}",))


def given_model(model: Model, path: Path | None = None) -> Chosen:
    if not model.card.is_stale:
        return Chosen(model)
    command = shlex.join(
        ["np-cli", "train", *model.card.training_arguments, "--output", str(path or "MODEL")]
    )
    warning = (
        "This model was made with other rules or features than this release has, so its stored accuracy is "
        f"stale and its predictions may be worse. Retrain it with: {command}"
    )
    return Chosen(model, (warning,))


def _learned(corpus: Corpus, settings: Settings, progress: Progress | None) -> Chosen:
    history = corpus if corpus.labels is Labels.GIT else None
    folder = cache_folder() / "models" / digest(str(corpus.source.resolve()))
    path = folder / f"{_training_key(corpus, settings)}.npz"
    with suppress(NpError):  # missing or damaged
        return Chosen(load_model(path), corpus.warnings, history)
    analyses = analyse_corpus(corpus, tuple(Form), settings, progress, findings=True)
    training = train_analysed(corpus, analyses, tuple(Form), settings, progress)
    for outdated in folder.glob("*.npz"):
        outdated.unlink(missing_ok=True)
    save_model(training.model, path)
    pairs = zip(corpus.samples, analyses, strict=True)
    reusable = {
        sample.path.resolve(): found
        for sample, found in pairs
        if sample.content in (None, _on_disk(sample.path))
    }
    warnings = corpus.warnings
    if left := training.left_out:
        warnings += (
            f"Learning left out {len(left)} of the files, such as {left[0].name}: {left[0].reason}.",
        )
    return Chosen(training.model, warnings, history, reusable)


def _training_key(corpus: Corpus, settings: Settings) -> str:
    finder = settings.flag_finder()

    def identity(sample: Sample) -> tuple[object, ...]:
        content = _on_disk(sample.path) if sample.content is None else sample.content
        return sample.name, sample.author, hashlib.sha256(content).digest(), finder.flags_for(sample.path)

    base_code = [_on_disk(path) for path in find_sources(settings.base_code)]
    options = (NORMALIZER_VERSION, FEATURE_VERSION, tuple(HABITS), settings.group, settings.seed, base_code)
    return digest(*options, *map(identity, corpus.samples))


def _on_disk(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError:
        return b""  # the analysis will give the reason
