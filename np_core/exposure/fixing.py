"""Changes files so that they show fewer of their author's habits."""

import os
import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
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
from np_core.analysis.selection import Selection, select, without_submodules
from np_core.analysis.settings import Settings
from np_core.cpp.flags import Flags
from np_core.exposure.findings import Assessment, Exposure, Finding
from np_core.exposure.gauge import Gauge
from np_core.exposure.neighbours import NeighbourFinder
from np_core.exposure.revising import FixTask, Revision, revise
from np_core.exposure.steps import FixLeft, FixMade, Step, merged
from np_core.exposure.viewer import Viewer, check_ignored, find_viewer
from np_core.habits.habit import FixRequest
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.system.atomic import replacing
from np_core.system.diffs import ChangedLines, exact_patch
from np_core.system.errors import NpError, Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import decode
from np_core.system.workers import Call, isolated
from np_core.training.model_source import model_for

_Result = TypeVar("_Result")

_MAX_ROUNDS = 20
_NO_MODEL_FOR_HOOK = "Without a model the hook edits nothing. Run np-cli fix to go by the background."
_NO_MODEL_FOR_LIMIT = "--until needs an exposure to go by. Give --mine with your other files."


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
    findings: tuple[Finding, ...] = ()  # those that are left


@dataclass(frozen=True)
class Fixes:
    files: tuple[FileFix, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Reach:
    """How far a fix goes."""

    unsafe: bool = False
    hide: bool = False
    until: float | None = None

    def __post_init__(self) -> None:
        if self.until is not None and not (self.hide and 0 <= self.until <= 100):
            raise NpError("--until takes an exposure from 0 to 100, and goes with --hide.")


def fix(
    paths: Iterable[Path | str] | Path | str,
    *,
    model: Model | None = None,
    unsafe: bool = False,
    hide: bool = False,
    until: float | None = None,
    write: bool = True,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Fixes:
    """Make the safe fixes, and with `unsafe` the lossy ones. Each file is replaced whole or not at all.

    `hide` also changes layout and names and deletes comments, and stops at an exposure of `until`.
    """
    reach = Reach(unsafe, hide, until)
    return fix_selected(select(paths), model, reach, write, settings or Settings(), progress)


def fix_selected(
    selection: Selection,
    model: Model | None,
    reach: Reach,
    write: bool,
    settings: Settings,
    progress: Progress | None,
) -> Fixes:
    check_ignored(settings)
    selection = without_submodules(selection)
    named, sources = selection.named, selection.sources
    chosen = model_for(selection, settings, progress, model)
    if selection.for_hook and sources and chosen.model is None:
        return Fixes((), (*chosen.warnings, _NO_MODEL_FOR_HOOK))
    if reach.until is not None and sources and chosen.model is None:
        raise NpError(_NO_MODEL_FOR_LIMIT)
    finder, workers = settings.flag_finder(), max(min(settings.workers, len(sources)), 1)
    flags = [finder.flags_for(source.path) for source in sources]
    results = []
    with ThreadPoolExecutor(workers) as threads, isolated(settings.timeout, workers) as call:
        fixer = Fixer(call, chosen.model, find_viewer(named[0], chosen.model, settings), reach)
        for result in threads.map(lambda source, own: fixer.fix_file(source, own, write), sources, flags):
            results.append(result)
            if progress:
                progress("Fixing", len(results), len(sources))
    return Fixes(tuple(results), selection.warnings + chosen.warnings)


@dataclass(frozen=True)
class Fixer:
    call: Call
    model: Model | None
    viewer: Viewer
    reach: Reach = field(default_factory=Reach)
    neighbours: NeighbourFinder = field(default_factory=NeighbourFinder)

    def fix_file(self, source: Source, flags: Flags, write: bool) -> FileFix:
        try:
            original = read_source(source.path)
            if source.content is not None and decode(source.content) != decode(original):
                raise Unanalysable("it has changes that are not staged")
            result, content = self.fix_content(replace(source, content=original), flags)
            if write and content != original:
                _replace(source.path, original, content)
        except Unanalysable as reason:
            return FileFix(source.path.as_posix(), Status.SKIPPED, str(reason))
        return result

    def fix_content(
        self, source: Source, flags: Flags, only: Sequence[FixRequest] = (), analysis: Analysis | None = None
    ) -> tuple[FileFix, bytes]:
        """Goes on until nothing is left to fix. Hiding takes just one name for `only`."""
        name, original = source.path.as_posix(), source.content or b""
        wanted = replace(self.model.card.wanted if self.model else Wanted(), findings=True)
        analysis = analysis or _value(self.call(analyse_task, AnalysisTask(source, flags, wanted)))
        prediction = self.model.predict(analysis) if self.model else None
        first = Assessment(analysis, self.model, prediction, self.viewer)
        before, fold = first.exposure, prediction.scorer if prediction else None
        if analysis.status is Status.PARTIAL:
            reason = f"a fix cannot be checked while it has errors ({analysis.reason})"
            return FileFix(name, Status.PARTIAL, reason, (), before, before), original
        is_counted = bool(prediction and prediction.seen_in_training)
        hiding = first.hiding(self.reach.until if before else None, is_counted) if self.reach.hide else None
        if hiding and only:
            hiding = replace(hiding, only_name=only[0].key.variant)
        task = FixTask(
            source.path,
            original,
            flags,
            self.neighbours.of(source.path, original, self.reach.hide),
            hiding=hiding,
            attempt=analysis.attempt,
            committed=None if source.committed is None else decode(source.committed),
            gauge=self._gauge(before, fold),
            wanted=wanted,
        )
        revisions, analysis = self._revisions(task, analysis, fold, only)
        content = revisions[-1].content if revisions else original
        # The scorer that was fair to the original must judge the result too.
        last = self._assess(
            analysis, fold, replace(self.viewer, author=before.author) if before else self.viewer
        )
        after = before and last.exposure and replace(last.exposure, is_user=before.is_user)
        return FileFix(
            name,
            Status.OK,
            None,
            merged(made for revision in revisions for made in revision.made),
            before,
            after,
            decode(original),
            decode(content),
            exact_patch(name, original, content),
            revisions[-1].left if revisions else (),
            sum(revision.comments_deleted for revision in revisions),
            tuple(shown.finding for shown in last.strongest(_changed_lines(source, content))),
        ), content

    def _revisions(
        self, task: FixTask, analysis: Analysis, fold: int | None, only: Sequence[FixRequest]
    ) -> tuple[list[Revision], Analysis]:
        """With the last one's analysis. A fix may bring another habit to light."""
        revisions: list[Revision] = []
        for _ in range(_MAX_ROUNDS):
            assessment, hiding = self._assess(analysis, fold, self.viewer), task.hiding
            asked = only or assessment.fix_requests(self.reach.unsafe)
            asked = [it for it in asked if Step.of(it).may_change] if hiding else asked
            if hiding and hiding.is_library and not assessment.is_library:  # it was so by its comments, say
                task = replace(task, hiding=replace(hiding, is_library=False))
            elif set(asked) <= set(task.requests) and (revisions or not hiding):
                return revisions, analysis
            reading = task.gauge.weigh(analysis.features) if task.gauge else None
            task = replace(task, requests=asked, reading=reading)
            revisions.append(revision := _value(self.call(revise, task)))
            task, analysis = replace(task, content=revision.content), revision.analysis or analysis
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
        return Gauge.of(self.model, fold, exposure.author, forms)


def _changed_lines(source: Source, content: bytes) -> ChangedLines | None:
    return None if source.committed is None else ChangedLines(decode(source.committed), decode(content))


def _value(result: _Result | Unanalysable) -> _Result:
    if isinstance(result, Unanalysable):
        raise result
    return result


def _replace(path: Path, original: bytes, content: bytes) -> None:
    try:
        status = path.stat()
        if not os.access(path, os.W_OK) or not status.st_mode & 0o222:
            raise Unanalysable("it is read-only")
        with replacing(path) as temporary:
            temporary.write_bytes(content)
            shutil.copymode(path, temporary)
            if (status.st_uid, status.st_gid) != (temporary.stat().st_uid, temporary.stat().st_gid):
                shutil.chown(temporary, status.st_uid, status.st_gid)
            if path.read_bytes() != original:
                raise Unanalysable("it changed while it was being fixed")
    except OSError as error:
        raise Unanalysable(f"it cannot be written: {error.strerror}") from error
