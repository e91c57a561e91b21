"""Works out the fixes for one file. It writes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from np_core.analysis.analyser import (
    Analysis,
    AnalysisTask,
    Source,
    Status,
    Wanted,
    analyse_task,
    read_source,
)
from np_core.cpp.flags import Flags
from np_core.exposure.findings import DRIFT, Assessment, Exposure, Finding
from np_core.exposure.gauge import Gauge, falls
from np_core.exposure.projects import ProjectFinder
from np_core.exposure.reader_scores import Reader, StandIns
from np_core.exposure.revising import NO_GAIN, FixTask, Revision, revise
from np_core.exposure.steps import EditName, FixLeft, FixMade, FixStep, KeptComment, merged
from np_core.exposure.viewer import Viewer
from np_core.habits.comments import IDENTITY
from np_core.habits.habit import FixRequest
from np_core.habits.naming import NAMING_RULES
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.system.diffs import ChangedLines, exact_patch
from np_core.system.errors import NpError, Unanalysable
from np_core.system.text import decode
from np_core.system.workers import Call

_Result = TypeVar("_Result")

_MAX_ROUNDS = 20
_LIKELIER_THAN_NOT = 50  # points of exposure


@dataclass(frozen=True)
class FileFix:
    path: str
    status: Status
    reason: str | None = None  # why it was left alone
    fixes: tuple[FixMade, ...] = ()
    before: Exposure | None = None  # both are toward the same author, and None without a model
    after: Exposure | None = None
    original: str | None = None
    text: str | None = None
    patch: str = ""
    not_fixed: tuple[FixLeft, ...] = ()
    comments_deleted: int = 0
    comments_kept: tuple[KeptComment, ...] = ()  # by hiding
    findings: tuple[Finding, ...] = ()  # those that are left
    project: str | None = None  # why it is taken for a part of a project, if it is


@dataclass(frozen=True)
class Reach:
    """How far a fix goes."""

    unsafe: bool = False
    hide: bool = False
    until: float | None = None
    keep_names: bool = False
    keep_comments: bool = False
    check: str | None = None  # the user's own build or tests

    def __post_init__(self) -> None:
        if self.until is not None and not (self.hide and 0 <= self.until <= 100):
            raise NpError("--until takes an exposure from 0 to 100, and goes with --hide.")

    @property
    def spared_rules(self) -> frozenset[str]:
        names = NAMING_RULES if self.keep_names else ()
        comments = ("comment", IDENTITY.id) if self.keep_comments else ()
        return frozenset((*names, *comments))


@dataclass(frozen=True, eq=False)
class Proposal:
    """A file's fixes, before they are written."""

    source: Source  # with its content as it was read
    flags: Flags
    content: bytes
    result: FileFix
    untouched: FileFix  # the result if no edit is made

    @classmethod
    def skipped(cls, source: Source, flags: Flags, reason: str) -> "Proposal":
        result = FileFix(source.path.as_posix(), Status.SKIPPED, reason)
        return cls(source, flags, source.content or b"", result, result)

    @property
    def original(self) -> bytes:
        return self.source.content or b""

    @property
    def changes_it(self) -> bool:
        return self.content != self.original

    def declined(self, reason: str) -> "Proposal":
        """With none of its fixes made."""
        dropped = tuple(FixLeft(made.rule, made.habit, reason, made.changes) for made in self.result.fixes)
        result = replace(self.untouched, not_fixed=(*dropped, *self.result.not_fixed))
        return replace(self, content=self.original, result=result)


@dataclass(frozen=True)
class Fixer:
    call: Call
    model: Model | None
    viewer: Viewer
    reach: Reach = field(default_factory=Reach)
    projects: ProjectFinder = field(default_factory=ProjectFinder)
    analyses_result: bool = True  # that may take half of the time; without it, `only` must name the fixes

    def fix_file(self, source: Source, flags: Flags) -> Proposal:
        try:
            original = read_source(source.path)
            if source.content is not None and decode(source.content) != decode(original):
                raise Unanalysable("it has changes that are not staged")
            return self.fix_content(replace(source, content=original), flags)
        except Unanalysable as reason:
            return Proposal.skipped(source, flags, str(reason))

    def fix_content(
        self,
        source: Source,
        flags: Flags,
        only: Sequence[FixRequest] = (),
        analysis: Analysis | None = None,
        barred: frozenset[EditName] = frozenset(),
    ) -> Proposal:
        """Goes on until nothing is left to fix. Hiding takes just one name for `only`."""
        name = source.path.as_posix()
        original = source.content or b""
        wanted = replace(self.model.card.wanted if self.model else Wanted(), findings=True)
        analysis = analysis or _value(self.call(analyse_task, AnalysisTask(source, flags, wanted)))
        prediction = self.model.predict(analysis) if self.model else None
        viewer = self.viewer.looking_at(source.path)
        first = Assessment(analysis, self.model, prediction, viewer)
        before = first.exposure
        fold = prediction.scorer if prediction else None
        if analysis.overall_status is Status.PARTIAL:
            reason = _why_unchecked(analysis)
            result = FileFix(name, Status.PARTIAL, reason, (), before, before)
            return Proposal(source, flags, original, result, result)
        task = FixTask(
            source.path,
            original,
            flags,
            self.projects.project_of(source.path),
            attempt=analysis.attempt,
            committed=None if source.committed is None else decode(source.committed),
            gauge=self._gauge(before, fold),
            wanted=wanted if self.analyses_result else None,
            has_check=self.reach.check is not None,
            barred=barred,
            keeps_comments=self.reach.keep_comments,
        )
        if self.reach.hide:
            is_counted = bool(prediction and prediction.seen_in_training)
            hiding = first.hiding(self._limit(before), is_counted, task.project is None)
            hiding = replace(hiding, ignore=hiding.ignore | self.reach.spared_rules)
            task = replace(task, hiding=replace(hiding, only_name=only[0].key.variant) if only else hiding)
        revisions, fixed = self._revisions(task, analysis, fold, only)
        if not self.analyses_result:
            return _proposal(source, flags, first, revisions, None)
        # The scorer that was fair to the original must judge the result too.
        last = self._assess(fixed, fold, replace(viewer, author=before.author) if before else viewer)
        proposal = _proposal(source, flags, first, revisions, last)
        if self.reach.hide and not only:
            proposal = _with_the_reader_who_hides(proposal)
        if only or not proposal.changes_it or self._gains(proposal.result, task.gauge, analysis, fixed):
            return proposal
        return proposal.declined(NO_GAIN)

    def _limit(self, before: Exposure | None) -> float | None:
        """Returns the exposure at which hiding may stop, unless hiding cannot bring it that low."""
        until = self.reach.until
        if before is None or until is None or assumed_after_hiding(before) > until:
            return None
        return until

    def _gains(self, result: FileFix, gauge: Gauge | None, old: Analysis, new: Analysis) -> bool:
        """With nothing to measure by, a more common spelling is a gain. So is a name that no one can read."""
        before = result.before
        after = result.after
        if not (gauge and before and after) or any(made.rule == IDENTITY.id for made in result.fixes):
            return True
        if self.reach.hide:
            return not before.is_user or falls(gauge.weigh(new.features), gauge.weigh(old.features))
        return any(after.views[form] <= score - DRIFT for form, score in before.views.items())

    def _revisions(
        self, task: FixTask, analysis: Analysis, fold: int | None, only: Sequence[FixRequest]
    ) -> tuple[list[Revision], Analysis]:
        """With the last one's analysis. A fix may bring another habit to light."""
        revisions: list[Revision] = []
        for _ in range(_MAX_ROUNDS):
            assessment = self._assess(analysis, fold, self.viewer)
            hiding = task.hiding
            asked = only or assessment.fix_requests(self.reach.unsafe)
            asked = [request for request in asked if request.key.rule not in self.reach.spared_rules]
            asked = [request for request in asked if FixStep.of(request).may_change] if hiding else asked
            if hiding and hiding.is_library and not assessment.is_library:  # it was so by its comments, say
                task = replace(task, hiding=replace(hiding, is_library=False))
            elif set(asked) <= set(task.requests) and (revisions or not hiding):
                return revisions, analysis
            reading = task.gauge.weigh(analysis.features) if task.gauge else None
            task = replace(task, requests=asked, reading=reading)
            revisions.append(revision := _value(self.call(revise, task)))
            task = replace(task, content=revision.content)
            analysis = revision.analysis or analysis
            if analysis.failed_views:
                raise Unanalysable(_why_unchecked(analysis))
        raise Unanalysable("its fixes do not settle; this is a bug")

    def _assess(self, analysis: Analysis, fold: int | None, viewer: Viewer) -> Assessment:
        prediction = self.model.predict(analysis, fold) if self.model else None
        return Assessment(analysis, self.model, prediction, viewer)

    def _gauge(self, exposure: Exposure | None, fold: int | None) -> Gauge | None:
        """`strict` is slow, and no safe fix moves it."""
        if not (self.model and exposure) or fold is None:
            return None
        quick = [form for form in exposure.views if form is not Form.STRICT]
        forms = quick if quick and self.reach.until is None and not self.reach.unsafe else exposure.views
        gauge = Gauge.of(self.model, fold, exposure.author, forms)
        if self.reach.until is None:
            return gauge
        return replace(gauge, stand_ins=StandIns.of(self.model, fold, gauge.author))


def assumed_after_hiding(original: Exposure) -> float:
    """Returns what a reader who hides both sides is taken to get, if the model cannot stand in for them.

    That is all but the layout. A low number would pass for an all-clear, so then nothing is assumed.
    """
    if Reader.HIDES in original.readers:
        return 0
    score = original.readers.get(Reader.FORMATS, original.score)
    return score if score > _LIKELIER_THAN_NOT else 0


def _with_the_reader_who_hides(proposal: Proposal) -> Proposal:
    """A model that knows only the files as they were written would take the hidden one for safe."""
    before = proposal.result.before
    after = proposal.result.after
    if not (before and after):
        return proposal
    score = assumed_after_hiding(before)
    if score <= after.score + DRIFT:
        return proposal
    readers = after.readers | {Reader.HIDES: score}
    after = replace(after, score=score, reader=Reader.HIDES, readers=readers, reasons=())
    return replace(proposal, result=replace(proposal.result, after=after))


def _why_unchecked(analysis: Analysis) -> str:
    if analysis.status is Status.PARTIAL:
        return f"a fix cannot be checked while it has errors ({analysis.reason})"
    return f"what a fix gains cannot be measured while {analysis.overall_reason}"


def _proposal(
    source: Source, flags: Flags, first: Assessment, revisions: list[Revision], last: Assessment | None
) -> Proposal:
    name = source.path.as_posix()
    original = source.content or b""
    before = first.exposure
    untouched = FileFix(
        name,
        Status.OK,
        before=before,
        after=before,
        original=decode(original),
        text=decode(original),
        findings=_findings(first, source, original),
    )
    if not revisions:
        return Proposal(source, flags, original, untouched, untouched)
    final = revisions[-1]
    untouched = replace(untouched, project=final.project.sign if final.project else None)
    result = replace(
        untouched,
        fixes=merged(made for revision in revisions for made in revision.made),
        after=replace(last.exposure, is_user=before.is_user) if before and last and last.exposure else None,
        text=decode(final.content),
        patch=exact_patch(name, original, final.content),
        not_fixed=final.left,
        comments_deleted=sum(revision.comments_deleted for revision in revisions),
        comments_kept=final.comments_kept,
        findings=_findings(last, source, final.content) if last else (),
    )
    return Proposal(source, flags, final.content, result, untouched)


def _findings(assessment: Assessment, source: Source, content: bytes) -> tuple[Finding, ...]:
    lines = None if source.committed is None else ChangedLines(decode(source.committed), decode(content))
    return tuple(shown.finding for shown in assessment.strongest(lines))


def _value(result: _Result | Unanalysable) -> _Result:
    if isinstance(result, Unanalysable):
        raise result
    return result
