"""Says who wrote each file, and whether that fits who is supposed to have written it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np

from np_core.analysis import Analysis, Source, Status, Wanted, analyse
from np_core.exposure.findings import Assessment, Exposure, Finding
from np_core.exposure.viewer import Viewer, check_ignored, find_viewer
from np_core.files import as_paths, require_sources
from np_core.forms import Form
from np_core.git import head_commit, repository_root
from np_core.learn.corpus import load_corpus
from np_core.learn.linear import Floats
from np_core.learn.model import Model, ModelCard, Prediction
from np_core.learn.samples import Labels, Progress, author_name
from np_core.model_source import Chosen, choose_model, given_model
from np_core.settings import Settings

_CANDIDATES = 5
_SEEN_NOTE = "it or a close copy was trained on, so it was scored by a model that never saw it"


class Check(StrEnum):
    CONSISTENT = "consistent"
    MISMATCH = "mismatch"
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float


@dataclass(frozen=True)
class Verdict:
    author: str | None = None  # None is "unknown"
    candidates: tuple[Candidate, ...] = ()


@dataclass(frozen=True)
class FileResult:
    path: str
    status: Status
    reason: str | None
    author: str | None = None
    candidates: tuple[Candidate, ...] = ()
    views: dict[Form, Verdict] = field(default_factory=dict)
    seen_in_training: bool = False
    possibly_disguised: bool = False
    claimed: str | None = None
    check: Check | None = None
    notes: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    exposure: Exposure | None = None


@dataclass(frozen=True)
class ModelSummary:
    labels: Labels
    authors: int
    files: int
    form: Form
    accuracy: float
    main_author_share: float
    name_above: float
    stale: bool


@dataclass(frozen=True)
class Scan:
    model: ModelSummary | None
    files: tuple[FileResult, ...]
    warnings: tuple[str, ...]


def scan(
    paths: Iterable[Path | str] | Path | str = ".",
    *,
    model: Model | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Scan:
    """Without a model, use the one in `settings`, else learn from git history, else report habits only."""
    settings = settings or Settings()
    check_ignored(settings)
    named = as_paths(paths)
    files = require_sources(named)
    chosen = given_model(model) if model else choose_model(named[0], settings, progress)
    model = chosen.model
    analyses = analyses_of(files, chosen, settings, progress)
    claims = _claims(files, named, chosen, settings, progress)
    viewer = find_viewer(named[0], model, settings)
    warnings = (*chosen.warnings, *([viewer.note] if viewer.note and settings.author else []))
    results = (
        judge(file.as_posix(), found, model, claims.get(file), viewer)
        for file, found in zip(files, analyses, strict=True)
    )
    return Scan(summarize(model.card) if model else None, tuple(results), warnings)


def analyses_of(
    files: Sequence[Path], chosen: Chosen, settings: Settings, progress: Progress | None
) -> list[Analysis]:
    """What the chosen model needs of each file. Those just learned from are not analysed again."""
    card = chosen.model.card if chosen.model else None
    wanted = Wanted(tuple(card.views), card.learner, findings=True) if card else Wanted(findings=True)
    missing = [file for file in files if file.resolve() not in chosen.analyses]
    fresh = dict(zip(missing, analyse(list(map(Source, missing)), wanted, settings, progress), strict=True))
    return [fresh.get(file) or chosen.analyses[file.resolve()] for file in files]


def summarize(card: ModelCard) -> ModelSummary:
    view = card.views[card.verdict]
    return ModelSummary(
        card.labels,
        len(card.authors),
        card.files,
        card.verdict,
        view.accuracy,
        card.main_author_share,
        view.calibration.name_above,
        card.is_stale,
    )


def _claims(
    files: Sequence[Path],
    named: Sequence[Path],
    chosen: Chosen,
    settings: Settings,
    progress: Progress | None,
) -> dict[Path, str]:
    """By blame for a model of git authors; otherwise by the author's folder below a named one."""
    if chosen.model is None:
        return {}
    if chosen.model.card.labels is not Labels.GIT:
        folders = (
            (file, file.relative_to(top).parts[:-1])
            for top in filter(Path.is_dir, named)
            for file in files
            if file.is_relative_to(top)
        )
        names = {file: author_name(parts[0]) for file, parts in folders if parts}
        return {file: name for file, name in names.items() if name in chosen.model.card.authors}
    history, root = chosen.history, repository_root(named[0])
    if root and head_commit(root) and (history is None or history.source.resolve() != root):
        history = load_corpus(root, Labels.GIT, jobs=settings.workers, progress=progress)
    owners = {sample.path.resolve(): sample.author for sample in history.samples} if history else {}
    return {file: owners[file.resolve()] for file in files if file.resolve() in owners}


def judge(
    path: str,
    analysis: Analysis,
    model: Model | None,
    claimed: str | None = None,
    viewer: Viewer | None = None,
) -> FileResult:
    prediction = model.predict(analysis) if model and analysis.status is not Status.SKIPPED else None
    assessment = Assessment(analysis, model, prediction, viewer or Viewer()) if analysis.survey else None
    findings = tuple(shown.finding for shown in assessment.strongest()) if assessment else ()
    if model is None or prediction is None:
        check = Check.INCONCLUSIVE if claimed else None
        return FileResult(
            path, analysis.status, analysis.reason, claimed=claimed, check=check, findings=findings
        )
    card = model.card
    views = verdicts(card, prediction, analysis)
    notes = {
        _SEEN_NOTE: prediction.seen_in_training,
        "possibly disguised: its views disagree": prediction.possibly_disguised,
        "too little code to judge": not prediction.has_enough_code,
        "the claimed author is not in the model": claimed is not None and claimed not in card.authors,
    }
    return FileResult(
        path,
        analysis.status,
        analysis.reason,
        views[card.verdict].author,
        views[card.verdict].candidates,
        views,
        prediction.seen_in_training,
        prediction.possibly_disguised,
        claimed,
        None if claimed is None else _check(claimed, card, prediction, analysis),
        tuple(note for note, applies in notes.items() if applies),
        findings,
        assessment.exposure if assessment else None,
    )


def verdicts(card: ModelCard, prediction: Prediction, analysis: Analysis) -> dict[Form, Verdict]:
    may_name = prediction.has_enough_code and analysis.has_standard_library
    views = {}
    for form, probabilities in prediction.probabilities.items():
        candidates = best_candidates(card.authors, probabilities)
        is_named = may_name and probabilities.max() > card.views[form].calibration.name_above
        views[form] = Verdict(candidates[0].author if is_named else None, candidates)
    return views


def best_candidates(authors: Sequence[str], probabilities: Floats) -> tuple[Candidate, ...]:
    best = np.argsort(-probabilities, kind="stable")[:_CANDIDATES]
    return tuple(Candidate(authors[index], round(float(probabilities[index]), 6)) for index in best)


def _check(claimed: str, card: ModelCard, prediction: Prediction, analysis: Analysis) -> Check:
    if claimed not in card.authors or not (prediction.has_enough_code and analysis.has_standard_library):
        return Check.INCONCLUSIVE
    probabilities = prediction.probabilities[card.verdict]
    own = probabilities[card.authors.index(claimed)]
    if own > 0.5:
        return Check.CONSISTENT
    # Zero means that the scoring model had none of this author's files. A stale threshold promises nothing.
    is_sound = analysis.status is Status.OK and own > 0 and not card.is_stale
    is_unlikely = own < card.views[card.verdict].calibration.mismatch_below
    return Check.MISMATCH if is_sound and is_unlikely else Check.INCONCLUSIVE
