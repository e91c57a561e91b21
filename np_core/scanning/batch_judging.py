"""Analyses and judges a batch. What was judged before is not even analysed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
from np_core.model.model import Model, Scored
from np_core.scanning.batch import Batch
from np_core.scanning.batch_cohorts import CohortMember, may_have_cohorts, with_cohorts
from np_core.scanning.claims import Check
from np_core.scanning.class_bar import seems_disguised_by_habit, with_class_bar, without_loose_name
from np_core.scanning.judging import judge, ranked
from np_core.scanning.marked_passages import with_passages
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import DISGUISED_NOTE
from np_core.scanning.submissions import as_one_file, as_submission
from np_core.system.cache import digest
from np_core.system.progress import Progress
from np_core.system.serialization import content_digest
from np_core.system.store import cached_results
from np_core.system.text import decode
from np_core.training.model_source import ModelChoice

_MOST_WAITING = 2_000  # programs in memory; further ones come from the cache again


@dataclass(frozen=True)
class _Judged:
    files: tuple[ScannedFile, ...]  # of one program

    @property
    def lasts(self) -> bool:
        return all(lasts(file.result.status, file.result.reason) for file in self.files)


@dataclass(frozen=True)
class _Analyser:
    """Analyses the programs of a batch. Those that it read for the cohorts wait to be judged."""

    tasks: Sequence[AnalysisTask]
    units: Sequence[Sequence[int]]  # the files of each program
    settings: Settings
    progress: Progress | None
    _waiting: dict[int, list[Analysis]] = field(default_factory=dict)

    def analyses(self, units: Sequence[int]) -> Iterator[list[Analysis]]:
        new = [
            self.tasks[number] for unit in units if unit not in self._waiting for number in self.units[unit]
        ]
        analyses = run_analyses(new, self.settings, self.progress)
        for unit in units:
            yield self._waiting.pop(unit, []) or list(islice(analyses, len(self.units[unit])))

    def readings(self, model: Model, identity: str | None) -> list[CohortMember]:
        def work(missing: list[int]) -> Iterator[CohortMember]:
            for unit, own in zip(missing, self.analyses(missing), strict=True):
                if len(self._waiting) < _MOST_WAITING:
                    self._waiting[unit] = own
                yield CohortMember.of(as_one_file(own), model)

        def key(numbers: Sequence[int]) -> str | None:
            keys = [self.tasks[number].key for number in numbers]
            return digest("reading", keys, identity) if all(keys) else None

        keys = [key(numbers) for numbers in self.units]
        return list(
            cached_results().completed(keys, CohortMember, work, lambda reading: bool(reading.scored))
        )


def judge_batch(
    batch: Batch,
    wanted: Wanted,
    chosen: ModelChoice,
    viewer: Viewer,
    settings: Settings,
    progress: Progress | None,
    uses_cohorts: bool,
) -> tuple[ScannedFile, ...]:
    """One for each source, and then one for each file that could not be read."""
    tasks = analysis_tasks(batch.sources, wanted, settings)
    model = chosen.model
    units = _programs(tasks, batch.claimed) if batch.is_class else [[number] for number in range(len(tasks))]
    has_limit = model is not None and settings.max_exposure is not None
    analyser = _Analyser(tasks, units, settings, progress)
    models = [model] * len(units)
    scores: dict[int, Scored | None] = {}  # of the files that are a program by themselves
    if model and uses_cohorts and may_have_cohorts(model, len(units)):
        readings = analyser.readings(model, chosen.identity)
        models = [*with_cohorts(model, readings, [batch.claimed[numbers[0]] for numbers in units])]
        scores = {own[0]: read.scored for own, read in zip(units, readings, strict=True) if len(own) == 1}
    combinations = {id(judging): judging and judging.card.answer.combination for judging in models}
    cohort_digests = {number: content_digest(combination) for number, combination in combinations.items()}

    def work(missing: list[int]) -> Iterator[_Judged]:
        needed = {number: tasks[number] for unit in missing for number in units[unit]}
        earlier = _committed_versions(needed, settings) if has_limit else {}
        for unit, own in zip(missing, analyser.analyses(missing), strict=True):
            numbers = units[unit]
            model = models[unit]
            claimed = batch.claimed[numbers[0]]
            files = [
                # The findings would be most of what is kept.
                replace(
                    judge(
                        tasks[number].source,
                        analysis,
                        model,
                        claimed,
                        viewer,
                        earlier.get(number),
                        scores.get(number),
                    ),
                    findings=(),
                    wording=analysis.wording,
                    starter_lines=tasks[number].source.starter_lines,
                    landmarks=analysis.landmarks,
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

    def key(unit: int) -> str | None:
        numbers = units[unit]
        sources = [tasks[number].source for number in numbers]
        places = [(source.shown, project_path(source.shown), source.committed) for source in sources]
        asked = (
            chosen.identity,
            cohort_digests[id(models[unit])],
            replace(viewer, ignore=frozenset()),
            sorted(viewer.ignore),
            has_limit,
            batch.is_class,
        )
        keys = [tasks[number].key for number in numbers]
        return digest(keys, places, batch.claimed[numbers[0]], asked) if all(keys) else None

    judged = cached_results().completed(
        [*map(key, range(len(units)))], _Judged, work, lambda judged_unit: judged_unit.lasts
    )
    by_number = {
        n: file
        for unit, judged_unit in zip(units, judged, strict=True)
        for n, file in zip(unit, judged_unit.files, strict=True)
    }
    # A file that is as the history has it was not disguised for this check, however many hands shaped it.
    files = [
        _unmarked(by_number[n]) if source.path in batch.untouched else by_number[n]
        for n, source in enumerate(batch.sources)
    ]
    if model and batch.is_class:
        files = with_class_bar(files, model.card)
        files = with_passages(files, [decode(task.source.content or b"") for task in tasks], model.card)
        files = [replace(file, result=without_loose_name(file.result, model.card)) for file in files]
        if seems_disguised_by_habit(files):
            files = [file if file.result.check is Check.MISMATCH else _unmarked(file) for file in files]
    unread = (
        judge(
            Source(unread_file.name), Analysis(Status.SKIPPED, unread_file.reason), None, unread_file.student
        )
        for unread_file in batch.unread
    )
    return ranked([*files, *unread])


def judge_known(sources: Sequence[Source], settings: Settings) -> tuple[ScannedFile, ...]:
    """Reads known solutions just far enough for copies of them to be found."""
    batch = Batch(sources, [None] * len(sources))
    wanted = Wanted(findings=True, landmarks=True)
    return judge_batch(batch, wanted, ModelChoice(None), Viewer(), settings, None, uses_cohorts=False)


def _programs(tasks: Sequence[AnalysisTask], students: Sequence[str | None]) -> list[list[int]]:
    from np_core.scanning.student_programs import programs  # only a class needs these and their patterns

    by_student = defaultdict(list)
    for number, student in enumerate(students):
        by_student[student or number].append(number)
    return [
        [own[place] for place in program]
        for own in by_student.values()
        for program in (programs([tasks[number].source for number in own]) if len(own) > 1 else [[0]])
    ]


def _unmarked(file: ScannedFile) -> ScannedFile:
    notes = tuple(note for note in file.result.notes if note != DISGUISED_NOTE)
    return replace(file, result=replace(file.result, possibly_disguised=False, notes=notes))


def _committed_versions(tasks: Mapping[int, AnalysisTask], settings: Settings) -> dict[int, Analysis]:
    sources = {
        n: Source(task.source.path, task.source.committed)
        for n, task in tasks.items()
        if task.source.committed
    }
    wanted = replace(next(iter(tasks.values())).wanted, texts=(), functions=False) if sources else Wanted()
    return dict(zip(sources, analyse([*sources.values()], wanted, settings), strict=True))
