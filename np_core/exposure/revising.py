"""Takes a file through the stages of a fix, and has the result checked. It parses, so it runs in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.analyser import Analysis, Wanted, analyse_parsed, explained_failures
from np_core.cpp.flags import Flags
from np_core.exposure.checks.checker import Checker
from np_core.exposure.gauge import Gauge, Reading, exposure_of, is_lower
from np_core.exposure.hiding.comments import kept_comments
from np_core.exposure.hiding.plan import Hiding
from np_core.exposure.hiding.stages import hiding_stages
from np_core.exposure.patching import Patcher, PatchResult
from np_core.exposure.steps import EditName, FixLeft, FixMade, KeptComment, Stage, stages_of
from np_core.habits.draft import Draft, Project
from np_core.habits.first_draft import first_draft
from np_core.habits.habit import FixRequest, Refusal

_MAX_PASSES = 6
NO_GAIN = "it would not lower the exposure"


@dataclass(frozen=True)
class FixTask:
    path: Path
    content: bytes
    flags: Flags
    project: Project | None  # None if nothing around the file can use it
    requests: Sequence[FixRequest] = ()
    hiding: Hiding | None = None
    attempt: int = 0  # of its analysis
    committed: str | None = None  # if given, only the lines that differ from it may be edited
    gauge: Gauge | None = None  # holds back what does not help, or stops hiding once it is enough
    reading: Reading | None = None  # the gauge's, for `content`
    wanted: Wanted | None = None  # of the result
    has_check: bool = False  # whether the user's own build or tests will judge it
    barred: frozenset[EditName] = frozenset()  # since they fail those
    keeps_comments: bool = False  # even those within the code that a lossy fix deletes


@dataclass(frozen=True)
class Revision:
    content: bytes
    made: tuple[FixMade, ...]
    left: tuple[FixLeft, ...]
    comments_deleted: int
    comments_kept: tuple[KeptComment, ...]
    project: Project | None
    analysis: Analysis | None  # None if nothing changed, or none was wanted


def revise(task: FixTask) -> Revision:
    with explained_failures():
        original = first_draft(
            task.content, task.path, task.flags, task.attempt, task.project, task.has_check
        )
        outcome = _Reviser(task, original).run()
        draft = outcome.draft
        return Revision(
            draft.content,
            tuple(step.made(shown) for step, shown in outcome.made.items()),
            tuple(left for step, refusals in outcome.refused.items() for left in step.left(refusals)),
            len(original.comments) - len(draft.comments),
            tuple(kept_comments(draft)) if task.hiding and task.hiding.deletes_comments else (),
            original.place.project,
            analyse_parsed(draft.parsed, task.wanted) if task.wanted and outcome.made else None,
        )


class _Reviser:
    def __init__(self, task: FixTask, original: Draft) -> None:
        self._task = task
        self._original = original
        self._checker = Checker()
        self._patcher = Patcher(original, self._checker, task.committed, task.barred)
        self._readings = {task.content: task.reading} if task.reading else {}
        self._estimates: dict[bytes, float] = {}

    def run(self) -> PatchResult:
        task = self._task
        outcome = PatchResult(self._original)
        stages = stages_of(task.requests)
        if task.keeps_comments:
            stages = [[replace(step, edits_comments=False) for step in stage] for stage in stages]
        lossy = [stage for stage in stages if stage[0].may_change]
        safe = (
            hiding_stages(task.hiding) if task.hiding else [stage for stage in stages if stage not in lossy]
        )
        outcome = self._checked(safe, outcome)
        if lossy and (riskier := self._passes(lossy, outcome, True)).draft is not outcome.draft:
            return self._checked(safe, riskier)
        return riskier if lossy else outcome

    def _checked(self, stages: list[Stage], start: PatchResult) -> PatchResult:
        """A check takes two parses, so the first try has just one, of the result."""
        result = self._passes(stages, start, is_careful=False)
        if result.draft is start.draft or not self._checker.objection(start.draft, result.draft):
            return result
        return self._passes(stages, start, is_careful=True)

    def _passes(self, stages: list[Stage], start: PatchResult, is_careful: bool) -> PatchResult:
        total = PatchResult(start.draft, start.made.copy(), start.refused.copy())
        finished: dict[int, Draft] = {}
        for number, stage in [*enumerate(stages)] * _MAX_PASSES:
            if finished.get(number) is total.draft or self._is_enough(stage, total.draft):
                continue
            outcome = self._patcher.make(stage, total.draft, False)
            if is_careful and self._is_doubtful(stage, total.draft, outcome):
                outcome = self._patcher.make(stage, total.draft, True)
            if outcome.made and not self._helps(stage, total.draft, outcome.draft):
                for step, shown in outcome.made.items():
                    outcome.refused[step] += [Refusal(habit, NO_GAIN) for habit in shown]
                outcome = replace(PatchResult(total.draft), refused=outcome.refused)
            total.draft = finished[number] = outcome.draft
            total.refused |= outcome.refused
            for step, shown in outcome.made.items():
                total.made[step] = total.made[step] + shown
        return total

    def _is_doubtful(self, stage: Stage, old: Draft, outcome: PatchResult) -> bool:
        is_checked = not outcome.made or stage[0].may_change is not None
        return not is_checked and self._checker.objection(old, outcome.draft) is not None

    def _helps(self, stage: Stage, old: Draft, new: Draft) -> bool:
        if not self._task.gauge:
            return not stage[0].must_gain
        if _is_for_any_reader(stage) or (self._task.hiding and not stage[0].must_gain):
            return True
        return is_lower(self._reading(new), self._reading(old))

    def _is_enough(self, stage: Stage, draft: Draft) -> bool:
        until = self._task.hiding.until if self._task.hiding and not _is_for_any_reader(stage) else None
        if until is None or exposure_of(self._reading(draft)) > until:
            return False
        return self._estimate_for_other_readers(draft) <= until

    def _estimate_for_other_readers(self, draft: Draft) -> float:
        gauge = self._task.gauge
        wanted = self._task.wanted
        assert gauge and gauge.stand_ins and wanted
        if draft.content not in self._estimates:
            survey = analyse_parsed(draft.parsed, wanted).survey
            links = gauge.stand_ins.links(survey).values() if survey else ()
            self._estimates[draft.content] = max((link.score for link in links), default=0)
        return self._estimates[draft.content]

    def _reading(self, draft: Draft) -> Reading:
        assert self._task.gauge
        if draft.content not in self._readings:
            self._readings[draft.content] = self._task.gauge.read(draft.parsed)
        return self._readings[draft.content]


def _is_for_any_reader(stage: Stage) -> bool:
    """Anyone can read a name or an address, whatever a model makes of it."""
    return stage[0].rule == "identity"
