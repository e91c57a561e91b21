"""What is wrong with each file, and whether that is past the user's thresholds."""

from collections import Counter
from dataclasses import dataclass

from np_core.analysis.analyser import Status
from np_core.attacks.steps import AnswerStatus
from np_core.scanning.claims import Check
from np_core.scanning.report import Command, Concern, Report, ScannedFile
from np_core.scanning.results import OLD_EXPOSURE_NOTE, UNCOMMITTED, AttackStatus, only_together, tally
from np_core.system.text import counted


@dataclass(frozen=True)
class Failure:
    concern: Concern
    message: str


def concerns(report: Report, entry: ScannedFile) -> list[Concern]:
    file, most = entry.result, report.thresholds.max_exposure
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
    limits, found = report.thresholds, []
    new = " that the baseline lacks" * report.has_baseline
    mismatches, exposed = mismatch_count(report), len(_new(report, Concern.EXPOSED))
    if _checks_nobody(report) and _must_check(report):
        found.append(
            Failure(Concern.UNCHECKED, f"--max-mismatches could check nobody: {_why_nobody(report)}")
        )
    if limits.max_mismatches is not None and mismatches > limits.max_mismatches:
        count = f"{mismatches:,} mismatch{'es' * (mismatches != 1)}"
        found.append(
            Failure(Concern.MISMATCH, f"{count}{new}; --max-mismatches allows {limits.max_mismatches}.")
        )
    if exposed:
        worse = " and above the baseline's" * report.has_baseline
        above = f"an exposure above --max-exposure {limits.max_exposure:g}{worse}"
        found.append(Failure(Concern.EXPOSED, f"{counted(exposed, 'file')} with {above}."))
    if limits.min_robust is not None and (share := _robust(report)) is not None and share < limits.min_robust:
        besides = ", leaving out those that the baseline has as flipped" * report.has_baseline
        # Rounded down, so that a share that fails never reads as the threshold.
        held = f"{int(share * 1000) / 10:g}% of the verdicts held{besides}"
        found.append(Failure(Concern.FLIPPED, f"{held}; --min-robust asks for {limits.min_robust * 100:g}%."))
    return found


def mismatch_count(report: Report, with_known: bool = False) -> int:
    """A program of several files counts once, and so does a commit."""
    units: set[object] = {it.commit or UNCOMMITTED for it in report.commits if it.check is Check.MISMATCH}
    units |= only_together(report.commits, report.claims)
    entries = [entry for entry in report.entries if entry.result.check is Check.MISMATCH]
    units -= {entry.judged_as for entry in entries}
    return len(
        units | {it.judged_as or id(it) for it in entries if with_known or Concern.MISMATCH not in it.known}
    )


def _checks_nobody(report: Report) -> bool:
    is_asked = report.thresholds.max_mismatches is not None and bool(report.entries or report.commits)
    if report.commit_model:
        return (
            is_asked
            and not any(it.is_tested for it in report.commits)
            and all(it.reason for it in report.claims)
        )
    return is_asked and all(claim.reason for claim in report.claims)


def _must_check(report: Report) -> bool:
    """A newcomer's first commit cannot be checked, and must pass all the same. A whole class must not."""
    return report.matching is not None


def _why_nobody(report: Report) -> str:
    reasons = Counter(claim.reason for claim in report.claims)
    return f"{reasons.most_common(1)[0][0]}." if reasons else "no file has a claimed author."


def idle_thresholds(report: Report) -> tuple[str, ...]:
    """A threshold with nothing to judge passes, but never silently."""
    limits, files = report.thresholds, [entry.result for entry in report.entries]
    attacks = filter(None, map(report.verdict_attack, report.entries))
    idle = {
        "No file was tested, so --min-robust": limits.min_robust is not None
        and tally(attack.result for attack in attacks).robust is None,
        "No file has an exposure score, so --max-exposure": limits.max_exposure is not None
        and not any(file.exposure for file in files),
    }
    warnings = [f"{start} has nothing to judge." for start, applies in idle.items() if applies and files]
    if _checks_nobody(report) and not _must_check(report):
        warnings.append(f"--max-mismatches has nothing to judge: {_why_nobody(report)}")
    loose = sum(file.claimed is None and file.status is not Status.SKIPPED for file in files)
    if limits.max_mismatches is not None and report.is_class and loose:
        warnings.append(
            f"--max-mismatches passes over {counted(loose, 'file')} that no student was found for."
        )
    return tuple(warnings)


def idle_hook(report: Report) -> tuple[str, ...]:
    """pre-commit prints "Passed" for a hook that had nothing to go on."""
    files = [entry.result for entry in report.entries]
    if report.command is Command.ROBUSTNESS:
        is_idle = not report.aims or report.tally_of(report.aims[0]).robust is None
    else:
        is_idle = all(file.status is Status.SKIPPED for file in files)
    if not report.for_hook or not is_idle:
        return ()
    reasons = {
        "there is no file to check": not files,
        "every file was skipped": all(file.status is Status.SKIPPED for file in files),
        "there is no model": report.model is None,
        "no file has a named author to take away": True,
    }
    return (f"Nothing was tested: {next(reason for reason, applies in reasons.items() if applies)}.",)


def known_count(report: Report) -> int:
    return sum(not entry.known.isdisjoint(concerns(report, entry)) for entry in report.entries)


def _new(report: Report, concern: Concern) -> list[ScannedFile]:
    return [it for it in report.entries if concern in concerns(report, it) and concern not in it.known]


def _robust(report: Report) -> float | None:
    attacks = ((entry, report.verdict_attack(entry)) for entry in report.entries)
    return tally(
        attack.result
        for entry, attack in attacks
        if attack and not (attack.result is AttackStatus.FLIPPED and Concern.FLIPPED in entry.known)
    ).robust
