"""What a hook says. With nothing to act on, that is one line."""

from collections.abc import Sequence
from dataclasses import replace

from np_core.analysis.analyser import NO_CODE, Status
from np_core.analysis.settings import Labels
from np_core.habits.comments import IDENTITY
from np_core.reporting import attack_words, attention, claim_words, exposure_words, words
from np_core.reporting.gates import concerns, failures
from np_core.scanning.claims import Check
from np_core.scanning.report import Command, Concern, Report, ScannedFile
from np_core.scanning.results import NO_NAME, OLD_EXPOSURE_NOTE, AttackStatus, FileResult
from np_core.system.text import counted

_MOST_FINDINGS = 5


def hook_lines(report: Report) -> list[str]:
    if not report.entries:
        return ["Nothing was tested: there is no file to check."]
    files = [_as_heard(entry.result, report) for entry in report.entries]
    skipped = [words.problem(file) for file in files if _is_unread(file)]
    if report.command is Command.ROBUSTNESS:
        return [_attacks_line(report), *_changed_answers(report), *skipped]
    return [_scan_line(report, files), *_flags(report), *_findings(files), *skipped]


def weak_limit(report: Report) -> tuple[str, ...]:
    """Gives the warning that a hook's limit on exposure needs, since its one line has no room for it."""
    if not report.for_hook or report.thresholds.max_exposure is None:
        return ()
    exposures = filter(None, (entry.result.exposure for entry in report.entries))
    return (exposure_words.LOWER_BOUND,) if any(map(exposure_words.is_lower_bound, exposures)) else ()


def _is_unread(file: FileResult) -> bool:
    return file.status is Status.SKIPPED and file.reason != NO_CODE


def _as_heard(file: FileResult, report: Report) -> FileResult:
    """Where a history does not know the committer, nothing shows that a rare spelling is their habit."""
    if file.exposure or not report.model or report.model.labels is not Labels.GIT:
        return file
    return replace(file, findings=tuple(found for found in file.findings if found.rule == IDENTITY.id))


def _scan_line(report: Report, given: Sequence[FileResult]) -> str:
    files = [file for file in given if file.status is not Status.SKIPPED]
    if not files:
        is_unread = any(_is_unread(entry.result) for entry in report.entries)
        return f"Nothing was tested: {'every file was skipped' if is_unread else 'no file holds code'}."
    count = sum(len(file.findings) for file in files)
    found = counted(count, "finding") if count else "no finding"
    return " ".join([f"{counted(len(files), 'file')}: {found}.", _exposure(report, files), *_checks(report)])


def _exposure(report: Report, files: Sequence[FileResult]) -> str:
    exposures = [(file.exposure, file.path) for file in files if file.exposure]
    if not exposures:
        lack = "there is no model" if report.model is None else "your code is not known yet"
        return f"No exposure: {lack}."
    exposure, path = max(exposures, key=lambda pair: pair[0].score)
    whose = "Your exposure" if exposure.is_user else f"Exposure toward {exposure.author}"
    verb = "reaches" if len(exposures) > 1 else "is"
    return f"{whose} {verb} {words.score(exposure.score)} of 100 ({path})."


def _checks(report: Report) -> list[str]:
    """Gives a sentence on a check of the commit that found nothing. `_flags` has the others."""
    if not report.commits or any(commit.check is Check.MISMATCH for commit in report.commits):
        return []
    if any(commit.is_doubted for commit in report.commits):
        return []
    if any(commit.is_tested for commit in report.commits):
        return ["The new code fits the project."]
    if report.thresholds.max_mismatches is None:
        return []
    return [f"The author was not checked: {report.commits[-1].reason}."]


def _flags(report: Report) -> list[str]:
    lines = []
    for section in attention.sections(report):
        if section.is_flag:
            lines += [f"{section.title}: {item}" for item in section.items]
    if any(commit.check is Check.MISMATCH for commit in report.commits):
        lines.append(claim_words.ASK)
    for entry in report.entries:
        exposure = entry.result.exposure
        if exposure is None or report.thresholds.max_exposure is None:
            continue
        start = f"{entry.result.path}: Exposure {words.score(exposure.score)}"
        if Concern.EXPOSED in concerns(report, entry):
            known = ", as in the baseline" if Concern.EXPOSED in entry.known else ""
            lines.append(f"{start} is above the limit{known}. np-cli scan on the file gives the reasons.")
        elif exposure.score > report.thresholds.max_exposure:
            lines.append(f"{start} is above the limit, but {OLD_EXPOSURE_NOTE}.")
    return lines


def _findings(files: Sequence[FileResult]) -> list[str]:
    lines = [
        f"{file.path}:{finding.line}:{finding.column} {finding.rule} {finding.message}"
        for file in files
        for finding in file.findings
    ]
    if len(lines) <= _MOST_FINDINGS + 1:
        return lines
    return [*lines[:_MOST_FINDINGS], f"And {len(lines) - _MOST_FINDINGS} more; --all lists them."]


def _attacks_line(report: Report) -> str:
    if report.model is None:
        return "Nothing was tested: there is no model."
    attacks = [attack for entry in report.entries if (attack := report.verdict_attack(entry))]
    if any(attack.result is not AttackStatus.UNTESTED for attack in attacks):
        return attack_words.summary(report)
    if all(entry.new_lines == 0 for entry in report.entries):
        return "Nothing was tested: the change adds no new code."
    if all(attack.reason == NO_NAME for attack in attacks):
        return "Nothing was tested: no file has a named author to take away."
    largest = max(report.entries, key=lambda entry: entry.new_lines or 0)
    attack = report.verdict_attack(largest)
    assert attack
    return f"Nothing was tested. {largest.result.path}: {attack.reason}."


def _changed_answers(report: Report) -> list[str]:
    """A link that broke is in the count. It asks for action only if it fails a threshold."""
    is_failing = any(failure.concern is Concern.FLIPPED for failure in failures(report))
    return [line for entry in report.by_urgency() if (line := _changed_answer(report, entry, is_failing))]


def _changed_answer(report: Report, entry: ScannedFile, is_failing: bool) -> str | None:
    attack = report.verdict_attack(entry)
    if attack is None or not attack.is_changed:
        return None
    if attack.linked_to and not is_failing:
        return None
    return f"{entry.result.path}: {attack_words.attack_sentence(entry.result, attack)}"
