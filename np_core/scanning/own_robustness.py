"""`robustness` for a model that is only a function from a program's text to scores."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from np_core.analysis.analyser import Status
from np_core.analysis.settings import Settings
from np_core.attacks.attacking import Attack, OwnModel, attack
from np_core.attacks.report_parts import AnswerStatus, Ending
from np_core.model.model import Model
from np_core.scanning.report import Edit, Effort
from np_core.scanning.results import AttackStatus, FileRobustness, Robustness, ViewOutcome, tally
from np_core.system.errors import NpError, Unanalysable
from np_core.system.progress import Progress


def own_robustness(
    paths: Sequence[Path],
    model: OwnModel,
    templates_from: Model | None,
    effort: Effort,
    settings: Settings,
    progress: Progress | None,
) -> Robustness:
    """Such a model has no "unknown", so its best candidate is its answer."""
    if effort.form:
        raise NpError("Only our own models have views, so a function takes no form.")
    files = []
    for done, path in enumerate(paths, 1):
        files.append(_attacked(path, model, templates_from, effort, settings))
        if progress:
            progress("Attacking", done, len(paths))
    counts = Counter(file.outcome for file in files)
    outcomes = {status: counts[status] for status in AnswerStatus}
    robust = tally(file.verdict.result for file in files if file.verdict).robust
    return Robustness(
        None, effort.mode, effort.budget, effort.time_limit, outcomes, robust, {}, tuple(files), ()
    )


def _attacked(
    path: Path, model: OwnModel, templates_from: Model | None, effort: Effort, settings: Settings
) -> FileRobustness:
    try:
        found = attack(
            path,
            model=model,
            mode=effort.mode,
            budget=effort.budget,
            time_limit=effort.time_limit,
            imitate=effort.imitate,
            templates_from=templates_from,
            settings=settings,
        )
    except NpError as error:
        if not isinstance(error.__cause__, Unanalysable):
            raise
        reason = str(error.__cause__)
        untested = ViewOutcome(AttackStatus.UNTESTED, reason)
        return FileRobustness(
            path.as_posix(), Status.SKIPPED, reason, untested.outcome, None, False, untested, {}
        )
    verdict = _outcome(found)
    diff = Edit(found.original, found.text).diff(found.path) if found.success else None
    return FileRobustness(
        found.path, found.status, found.reason, verdict.outcome, found.author, False, verdict, {}, diff
    )


def _outcome(found: Attack) -> ViewOutcome:
    ending = Ending(found.ending)
    if not found.success and found.queries <= 1:
        return ViewOutcome(AttackStatus.UNTESTED, "no move was played", ending=ending)
    return ViewOutcome(
        AttackStatus.FLIPPED if found.success else AttackStatus.HELD,
        after=found.after,
        named=found.after,
        steps=found.steps if found.success else (),
        queries=found.queries,
        rejected=found.rejected,
        ending=ending,
        outcome=AnswerStatus.OTHER if found.success else AnswerStatus.NAMED,
        answer=found.after,
        best=found.candidates_after[0],
    )
