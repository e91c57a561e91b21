"""Says who wrote each file, and whether that fits who is supposed to have written it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from np_core.analysis.analyser import Analysis, Source, Status, Wanted, analyse
from np_core.analysis.selection import Selection, select
from np_core.analysis.settings import Labels, Settings
from np_core.exposure.findings import Assessment, Exposure, Finding, LocatedFinding
from np_core.exposure.viewer import Viewer, check_ignored, find_viewer
from np_core.model.model import Model, ModelCard, Prediction
from np_core.model.verdicts import Candidate, Verdict, verdicts
from np_core.rewrite.forms import Form
from np_core.scanning.claims import (
    Check,
    Claim,
    Evidence,
    check_of,
    most_doubtful_first,
    pool,
    stated_probability,
)
from np_core.scanning.function_verdicts import FunctionResult, judge_functions
from np_core.scanning.owners import Ownership, find_owners
from np_core.system.cache import digest
from np_core.system.progress import Progress
from np_core.system.store import ResultCache
from np_core.training.model_source import ModelChoice, model_for

_SEEN_NOTE = "it or a close copy was trained on, so it was scored by a model that never saw it"
_CANNOT_ACCUSE = (
    "This model has too few usable files to tell a mismatch from chance, so it reports none. "
    "That takes at least 19."
)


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
    claimed_probability: float | None = None
    rank: int | None = None  # among the mismatches, the least likely claim first
    functions: tuple[FunctionResult, ...] = ()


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
    claims: tuple[Claim, ...] = ()


@dataclass(frozen=True)
class Judged:
    """A file's result, with what it was made from."""

    source: Source
    analysis: Analysis
    result: FileResult
    shown: Sequence[LocatedFinding] = ()
    prediction: Prediction | None = None
    evidence: Evidence | None = None


class _Judgement(NamedTuple):
    result: FileResult
    shown: list[LocatedFinding]
    prediction: Prediction | None
    evidence: Evidence | None


@dataclass(frozen=True)
class Examination:
    model: Model | None
    viewer: Viewer
    files: tuple[Judged, ...]
    claims: tuple[Claim, ...]
    warnings: tuple[str, ...]

    @property
    def summary(self) -> ModelSummary | None:
        return summarize(self.model.card) if self.model else None

    @property
    def forms(self) -> tuple[Form, ...]:
        return tuple(self.model.card.views) if self.model else ()


def scan(
    paths: Iterable[Path | str] | Path | str = ".",
    *,
    model: Model | None = None,
    functions: bool = False,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Scan:
    """Without a model, use the one in `settings`, else learn from git history, else report habits only.

    With `functions`, every file is attributed function by function, and not only those with several authors.
    """
    settings = settings or Settings()
    check_ignored(settings)
    selection = select(paths)
    chosen = model_for(selection, settings, progress, model)
    found = examine(selection, chosen, settings, progress, functions=functions)
    return Scan(found.summary, tuple(file.result for file in found.files), found.warnings, found.claims)


def examine(
    selection: Selection,
    chosen: ModelChoice,
    settings: Settings,
    progress: Progress | None,
    *,
    texts: tuple[Form, ...] = (),
    with_owners: bool = True,
    functions: bool = False,
) -> Examination:
    model = chosen.model
    wanted = Wanted(texts=texts, findings=True, functions=functions)
    if model:
        wanted = replace(wanted, features=tuple(model.card.views), learner=model.card.learner)
    owners = find_owners(selection, chosen, settings, progress) if with_owners else {}
    claims = [owners.get(source.path, Ownership()) for source in selection.sources]
    sources = [
        replace(it, writers=claim.writers) for it, claim in zip(selection.sources, claims, strict=True)
    ]
    analyses = list(analyse(sources, wanted, settings, progress))
    viewer = find_viewer(selection.named[0], model, settings)
    cache = ResultCache()
    files = [
        _judge_once(cache, source, analysis, model, claim.owner, viewer)
        for source, analysis, claim in zip(selection.sources, analyses, claims, strict=True)
    ]
    warnings = (*selection.warnings, *chosen.warnings)
    warnings += (viewer.note,) if viewer.note and settings.author else ()
    if owners and model and not model.card.views[model.card.verdict].calibration.mismatch_below:
        warnings += (_CANNOT_ACCUSE,)
    return Examination(model, viewer, _ranked(files), pooled(files, model.card) if model else (), warnings)


def _judge_once(
    cache: ResultCache,
    source: Source,
    analysis: Analysis,
    model: Model | None,
    claimed: str | None,
    viewer: Viewer,
) -> Judged:
    def judgement() -> _Judgement:
        file = judge(source, analysis, model, claimed, viewer)
        return _Judgement(file.result, [*file.shown], file.prediction, file.evidence)

    asked = source.path, claimed, replace(viewer, ignore=frozenset()), sorted(viewer.ignore)
    key = analysis.identity and digest(analysis.identity, model and model.identity, asked)
    return Judged(source, analysis, *cache.remembered(key, _Judgement, judgement))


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


def judge(
    source: Source,
    analysis: Analysis,
    model: Model | None,
    claimed: str | None = None,
    viewer: Viewer | None = None,
) -> Judged:
    prediction = model.predict(analysis) if model and analysis.status is not Status.SKIPPED else None
    assessment = Assessment(analysis, model, prediction, viewer or Viewer()) if analysis.survey else None
    shown = assessment.strongest() if assessment else []
    result = FileResult(
        source.path.as_posix(),
        analysis.status,
        analysis.reason,
        claimed=claimed,
        check=None if claimed is None else Check.INCONCLUSIVE,
        findings=tuple(found.finding for found in shown),
    )
    if model is None or prediction is None:
        return Judged(source, analysis, result, shown)
    card = model.card
    views = verdicts(card, prediction, analysis)
    evidence = None if claimed is None else Evidence.of(claimed, card, prediction, analysis)
    notes = {
        _SEEN_NOTE: prediction.seen_in_training,
        "possibly disguised: its views disagree": prediction.possibly_disguised,
        "too little code to judge": not prediction.has_enough_code,
        "the claimed author is not in the model": claimed is not None and claimed not in card.authors,
    }
    result = replace(
        result,
        author=views[card.verdict].author,
        candidates=views[card.verdict].candidates,
        views=views,
        seen_in_training=prediction.seen_in_training,
        possibly_disguised=prediction.possibly_disguised,
        check=None if claimed is None else check_of(evidence, card),
        notes=tuple(note for note, applies in notes.items() if applies),
        exposure=assessment.exposure if assessment else None,
        claimed_probability=stated_probability(evidence),
        functions=judge_functions(analysis, model, prediction),
    )
    return Judged(source, analysis, result, shown, prediction, evidence)


def _ranked(files: Sequence[Judged]) -> tuple[Judged, ...]:
    mismatches = sorted(
        (file.evidence.own, place)
        for place, file in enumerate(files)
        if file.evidence and file.result.check is Check.MISMATCH
    )
    ranks = {place: rank for rank, (_, place) in enumerate(mismatches, 1)}
    return tuple(
        replace(file, result=replace(file.result, rank=ranks.get(place))) for place, file in enumerate(files)
    )


def pooled(files: Sequence[Judged], card: ModelCard) -> tuple[Claim, ...]:
    by_person = defaultdict(list)
    for file in files:
        if file.result.claimed is not None:
            by_person[file.result.claimed].append(file.evidence)
    claims = (pool(person, evidence, card) for person, evidence in by_person.items())
    return tuple(sorted(claims, key=most_doubtful_first))
