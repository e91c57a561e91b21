"""Analyses and judges a batch. What was judged before is not even analysed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from np_core.analysis.analyser import (
    Analysis,
    AnalysisTask,
    Source,
    Status,
    Wanted,
    analyse,
    analysis_tasks,
    lasts,
    run_analyses,
)
from np_core.analysis.selection import project_path
from np_core.analysis.settings import Settings
from np_core.exposure.viewer import Viewer
from np_core.scanning.batch import Batch
from np_core.scanning.class_bar import with_class_bar
from np_core.scanning.judging import judge, ranked
from np_core.scanning.passages import with_passages
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import DISGUISED_NOTE
from np_core.scanning.submissions import as_submission
from np_core.system.cache import digest
from np_core.system.progress import Progress
from np_core.system.store import cached_results
from np_core.system.text import decode
from np_core.training.model_source import ModelChoice


@dataclass(frozen=True)
class _Judged:
    files: tuple[ScannedFile, ...]  # of one program

    @property
    def lasts(self) -> bool:
        return all(lasts(file.result.status, file.result.reason) for file in self.files)


def judge_batch(
    batch: Batch,
    wanted: Wanted,
    chosen: ModelChoice,
    viewer: Viewer,
    settings: Settings,
    progress: Progress | None,
) -> tuple[ScannedFile, ...]:
    """One for each source, and then one for each file that could not be read."""
    tasks, model = analysis_tasks(batch.sources, wanted, settings), chosen.model
    units = _programs(tasks, batch.claimed) if batch.is_class else [[number] for number in range(len(tasks))]
    has_limit = model is not None and settings.max_exposure is not None

    def work(missing: list[int]) -> Iterator[_Judged]:
        needed = {number: tasks[number] for unit in missing for number in units[unit]}
        earlier = _committed_versions(needed, settings) if has_limit else {}
        analyses = run_analyses([*needed.values()], settings, progress)
        for numbers in (units[unit] for unit in missing):
            own, claimed = [*islice(analyses, len(numbers))], batch.claimed[numbers[0]]
            files = [
                # The findings would be most of what is kept.
                replace(
                    judge(tasks[number].source, analysis, model, claimed, viewer, earlier.get(number)),
                    findings=(),
                    landmarks=analysis.landmarks and replace(analysis.landmarks, habits=()),
                )
                for number, analysis in zip(numbers, own, strict=True)
            ]
            yield _Judged(
                tuple(
                    as_submission(files, own, model, claimed)
                    if batch.is_class and model and claimed
                    else files
                )
            )

    def key(numbers: Sequence[int]) -> str | None:
        sources = [tasks[number].source for number in numbers]
        places = [(it.shown, project_path(it.shown), it.committed) for it in sources]
        asked = (
            chosen.identity,
            replace(viewer, ignore=frozenset()),
            sorted(viewer.ignore),
            has_limit,
            batch.is_class,
        )
        keys = [tasks[number].key for number in numbers]
        return digest(keys, places, batch.claimed[numbers[0]], asked) if all(keys) else None

    judged = cached_results().completed([*map(key, units)], _Judged, work, lambda it: it.lasts)
    by_number = {
        n: file
        for unit, it in zip(units, judged, strict=True)
        for n, file in zip(unit, it.files, strict=True)
    }
    files = [
        _unmarked(by_number[n]) if it.path in batch.untouched else by_number[n]
        for n, it in enumerate(batch.sources)
    ]
    if model and batch.is_class:
        files = with_class_bar(files, model.card)
        files = with_passages(files, [decode(task.source.content or b"") for task in tasks], model.card)
    unread = (
        judge(Source(it.name), Analysis(Status.SKIPPED, it.reason), None, it.student) for it in batch.unread
    )
    return ranked([*files, *unread])


def _programs(tasks: Sequence[AnalysisTask], students: Sequence[str | None]) -> list[list[int]]:
    from np_core.scanning.programs import programs  # only a class needs these and their patterns

    by_student = defaultdict(list)
    for number, student in enumerate(students):
        by_student[student or number].append(number)
    return [
        [own[place] for place in program]
        for own in by_student.values()
        for program in (programs([tasks[number].source for number in own]) if len(own) > 1 else [[0]])
    ]


def _unmarked(file: ScannedFile) -> ScannedFile:
    """A file that is as the history has it was not disguised for this check, however many hands shaped it."""
    notes = tuple(note for note in file.result.notes if note != DISGUISED_NOTE)
    return replace(file, result=replace(file.result, possibly_disguised=False, notes=notes))


def _committed_versions(tasks: Mapping[int, AnalysisTask], settings: Settings) -> dict[int, Analysis]:
    sources = {
        n: Source(it.source.path, it.source.committed) for n, it in tasks.items() if it.source.committed
    }
    wanted = replace(next(iter(tasks.values())).wanted, texts=(), functions=False) if sources else Wanted()
    return dict(zip(sources, analyse([*sources.values()], wanted, settings), strict=True))
