"""What is wrong with each file, and whether that is past the user's thresholds."""

import os
from collections import Counter
from dataclasses import dataclass

from np_core.analysis.analyser import Status
from np_core.attacks.report_parts import AnswerStatus
from np_core.model.commits.committers import LEAST_LINES
from np_core.scanning.claims import Check
from np_core.scanning.report import Command, Concern, Report, ScannedFile
from np_core.scanning.results import (
    NOT_THEIRS,
    OLD_EXPOSURE_NOTE,
    UNCOMMITTED,
    AttackStatus,
    only_together,
    tally,
)
from np_core.system.text import counted

_NO_MODEL = "there is no model"


@dataclass(frozen=True)
class Failure:
    concern: Concern
    message: str


def concerns(report: Report, entry: ScannedFile) -> list[Concern]:
    file = entry.result
    most = report.thresholds.max_exposure
    if report.command is Command.ROBUSTNESS:
        attack = report.verdict_attack(entry)
        result = attack.result if attack else AttackStatus.UNTESTED
        outcome = attack.outcome if attack else AnswerStatus.UNTESTED
        found = {
            Concern.FLIPPED: result is AttackStatus.FLIPPED,
            Concern.WEAKENED: result is AttackStatus.HELD and outcome is not AnswerStatus.NAMED,
            Concern.UNTESTED: result is AttackStatus.UNTESTED,
        }
    else:
        is_above = most is not None and file.exposure is not None and file.exposure.score > most
        found = {
            Concern.MISMATCH: file.check is Check.MISMATCH,
            Concern.PASSAGE: bool(file.passages),
            Concern.COPY: file.path in report.copied_paths,
            Concern.DISGUISED: file.possibly_disguised,
            Concern.EXPOSED: is_above and OLD_EXPOSURE_NOTE not in file.notes,
            Concern.UNANALYSED: file.status is not Status.OK,
        }
    return [concern for concern, applies in found.items() if applies]


def failures(report: Report) -> list[Failure]:
    """What the baseline knows does not count."""
    limits = report.thresholds
    found = []
    new = " that the baseline lacks" if report.has_baseline else ""
    mismatches = mismatch_count(report)
    exposed = len(_new(report, Concern.EXPOSED))
    found += [Failure(Concern.UNCHECKED, problem) for problem in _idle(report) if _must_judge(report)]
    if limits.max_mismatches is not None and mismatches > limits.max_mismatches:
        count = counted(mismatches, "mismatch", "mismatches")
        found.append(
            Failure(Concern.MISMATCH, f"{count}{new}; --max-mismatches allows {limits.max_mismatches}.")
        )
    if exposed:
        worse = " and above the baseline's" if report.has_baseline else ""
        above = f"an exposure above --max-exposure {limits.max_exposure:g}{worse}"
        found.append(Failure(Concern.EXPOSED, f"{counted(exposed, 'file')} with {above}."))
    if limits.min_robust is not None and (share := _robust(report)) is not None and share < limits.min_robust:
        besides = ", leaving out those that the baseline has already" if report.has_baseline else ""
        # Rounded down, so that a share that fails never reads as the threshold.
        held = f"The author is still first in {int(share * 1000) / 10:g}% of the tested files{besides}"
        found.append(Failure(Concern.FLIPPED, f"{held}; --min-robust asks for {limits.min_robust * 100:g}%."))
    return found


def mismatch_count(report: Report, with_known: bool = False) -> int:
    """A program of several files counts once, and so does a commit."""
    units: set[object] = {
        commit.commit or UNCOMMITTED for commit in report.commits if commit.check is Check.MISMATCH
    }
    units |= only_together(report.commits, report.claims)
    entries = [entry for entry in report.entries if entry.result.check is Check.MISMATCH]
    units -= {entry.judged_as for entry in entries}
    return len(
        units
        | {
            entry.judged_as or id(entry)
            for entry in entries
            if with_known or Concern.MISMATCH not in entry.known
        }
    )


def _checks_nobody(report: Report) -> bool:
    is_asked = report.thresholds.max_mismatches is not None and bool(report.entries or report.commits)
    if report.commit_model:
        return (
            is_asked
            and not any(commit.is_tested for commit in report.commits)
            and all(claim.reason for claim in report.claims)
        )
    return is_asked and all(claim.reason for claim in report.claims)


def _must_judge(report: Report) -> bool:
    """Says whether a threshold that could test nothing fails.

    It does in CI. Elsewhere it does for a class and for an attack on a change, but must not stop a commit.
    A change may always add too little of anyone's code to test.
    """
    is_relied_on = report.matching is not None or any(entry.new_lines for entry in report.entries)
    if not os.environ.get("CI") and (report.for_hook or not is_relied_on):
        return False
    if report.commit_model:
        return (
            sum(commit.lines for commit in report.commits if commit.reason not in NOT_THEIRS) >= LEAST_LINES
        )
    sizes = [entry.new_lines for entry in report.entries]
    return None in sizes or sum(filter(None, sizes)) >= LEAST_LINES or report.matching is not None


def _idle(report: Report) -> list[str]:
    """Lists a sentence for each threshold that was set and has nothing to judge."""
    limits = report.thresholds
    attacks = list(filter(None, map(report.verdict_attack, report.entries)))
    problems = []
    if _checks_nobody(report):
        lack = "could check nobody" if _must_judge(report) else "has nothing to judge"
        problems.append(f"--max-mismatches {lack}: {_why_nobody(report)}")
    if not report.entries:
        return problems
    if limits.min_robust is not None and tally(attack.result for attack in attacks).robust is None:
        reasons = Counter(attack.reason for attack in attacks).most_common(1)
        problems.append(f"--min-robust could test no file: {reasons[0][0] if reasons else _NO_MODEL}.")
    if limits.max_exposure is not None and not any(entry.result.exposure for entry in report.entries):
        reason = _NO_MODEL if report.model is None else "the model has no other work of their author"
        problems.append(f"--max-exposure has nothing to judge: {reason}.")
    return problems


def _why_nobody(report: Report) -> str:
    reasons = Counter(claim.reason for claim in report.claims)
    if reasons:
        return f"{reasons.most_common(1)[0][0]}."
    return "no commit adds code." if report.commit_model else "no file has a claimed author."


def idle_thresholds(report: Report) -> tuple[str, ...]:
    """Warns of a threshold that has nothing to judge and passes all the same."""
    limits = report.thresholds
    files = [entry.result for entry in report.entries]
    # A hook's own line says that nothing was tested.
    warnings = [] if _must_judge(report) or report.for_hook else _idle(report)
    loose = sum(file.claimed is None and file.status is not Status.SKIPPED for file in files)
    if limits.max_mismatches is not None and report.is_class and loose:
        warnings.append(
            f"--max-mismatches passes over {counted(loose, 'file')} that no student was found for."
        )
    return tuple(warnings)


def known_count(report: Report) -> int:
    return sum(not entry.known.isdisjoint(concerns(report, entry)) for entry in report.entries)


def _new(report: Report, concern: Concern) -> list[ScannedFile]:
    return [
        entry for entry in report.entries if concern in concerns(report, entry) and concern not in entry.known
    ]


def _robust(report: Report) -> float | None:
    """A few lines are so easily swamped that their link says nothing of a change."""
    judged = [entry for entry in report.entries if entry.new_lines is None or entry.new_lines >= LEAST_LINES]
    attacks = ((entry, report.verdict_attack(entry)) for entry in judged)
    return tally(
        attack.result
        for entry, attack in attacks
        if attack and not (attack.result is AttackStatus.FLIPPED and Concern.FLIPPED in entry.known)
    ).robust
