"""The sentences that the formats share. They hold users' text as it is; each format escapes them."""

from collections import Counter
from collections.abc import Sequence

from np_core.analysis.analyser import Status
from np_core.analysis.settings import Labels
from np_core.attacks.steps import StepTaken
from np_core.model.verdicts import Candidate
from np_core.reporting.gates import known_count
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check, Claim
from np_core.scanning.function_verdicts import FunctionResult
from np_core.scanning.report import Command, Concern, Effort, Report, ScannedFile
from np_core.scanning.results import (
    ONLY_FILE_NOTE,
    AttackStatus,
    FileResult,
    ModelSummary,
    Tally,
    ViewOutcome,
)
from np_core.system.text import counted

FUNCTION_COLUMNS = ("Place", "Function", "Author", "Best candidates", "By blame")
SEEN = "This file or a close copy was trained on, so it was scored by a model that never saw it."
UPPER_BOUND = "A search gives only an upper bound on robustness: a longer one, or a person, may do better."

_DISGUISED = "Possibly disguised: the views disagree as after an attack. A few honest files do too."
_LABEL_SOURCES = {Labels.GIT: "git history", Labels.FOLDERS: "author folders", Labels.CSV: "a CSV file"}


def percent(probability: float) -> str:
    """Rounding must not turn evidence into certainty."""
    return "under 1%" if probability < 0.01 else f"{min(probability, 0.99):.0%}"


def chance(probability: float | None) -> str:
    if probability is None:
        return ""
    if probability < 0.0001:
        return "under 0.01%"
    return percent(probability) if probability >= 0.1 else f"{probability * 100:.2g}%"


def score(exposure: float) -> str:
    return f"{min(exposure, 99):.0f}"


def best_few(candidates: Sequence[Candidate]) -> str:
    shown = [found for rank, found in enumerate(candidates[:3]) if rank == 0 or found.probability >= 0.01]
    return ", ".join(f"{found.author} {percent(found.probability)}" for found in shown)


def author(file: FileResult) -> str:
    return file.author or ("skipped" if file.status is Status.SKIPPED else "unknown")


def model_line(model: ModelSummary) -> str:
    sizes = f"{counted(model.authors, 'author')}, {counted(model.files, 'file')}"
    if model.authors == 1:
        return f"Model: {sizes}, set against the bundled crowd."
    start = f"Model: {sizes}, from {_LABEL_SOURCES[model.labels]}."
    if model.accuracy is None:
        return (
            f"{start} No one has a second, different file to test it on, so its odds are the bundled crowd's."
        )
    stale, views = " (stale)" if model.stale else "", "" if model.joint else f" on the {model.form} form"
    return (
        f"{start} Held-out accuracy{views} is {model.accuracy:.1%}{stale}; "
        f"always guessing the main author gets {model.main_author_share:.1%}."
    )


def accuracy(share: float | None) -> str:
    return "untested" if share is None else f"{share:.1%}"


def view_name(form: Form, model: ModelSummary) -> str:
    return form + {Form.RAW: " (undefended)", model.form: " (main)" if model.joint else " (verdict)"}.get(
        form, ""
    )


def files_of(claim: Claim) -> str:
    counts = zip(Check, (claim.consistent, claim.mismatch, claim.inconclusive), strict=True)
    return ", ".join(f"{count:,} {check}" for check, count in counts if count)


def function_cells(file: FileResult, function: FunctionResult) -> tuple[str, ...]:
    """Under `FUNCTION_COLUMNS`."""
    candidates = best_few(function.candidates) or ("too little code, or unused" if file.candidates else "")
    answer = function.author or "unknown"
    return f"{file.path}:{function.line}", function.name, answer, candidates, function.claimed or ""


def shared(files: Sequence[FileResult]) -> str:
    count = counted(sum(bool(file.functions) for file in files), "file")
    return f"Several people wrote functions in {count}. --functions lists the answer for each function."


def problem(file: FileResult) -> str:
    return f"{file.path} is {file.status}: {file.reason}"


def outcome(attack: ViewOutcome) -> str:
    if attack.result is AttackStatus.FLIPPED:
        return f"flipped to {attack.after} by {moves(attack.steps)}"
    if attack.result is AttackStatus.HELD:
        return f"held for {attack.queries:,} queries" + ", as best candidate only" * (not attack.named)
    return f"untested: {attack.reason}"


def moves(steps: Sequence[StepTaken]) -> str:
    counts = Counter(step.move for step in steps)
    named = (f"{move} ({count})" if count > 1 else move for move, count in counts.items())
    return ", ".join(named) or "reprinting alone"


def total(tally: Tally) -> str:
    held = "none tested" if tally.robust is None else f"{tally.held:,} of {tally.held + tally.flipped:,} held"
    return held + f", {tally.untested:,} untested" * bool(tally.untested and tally.robust is not None)


def effort(spent: Effort) -> str:
    seconds = f" or {spent.time_limit:g} seconds" if spent.time_limit else ""
    return f"Each attack had {spent.budget:,} queries{seconds}, in {spent.mode} mode. {UPPER_BOUND}"


def summary(report: Report) -> str:
    files = [entry.result for entry in report.entries]
    if not files:
        return "There is no file to check."
    if report.command is Command.SCAN:
        counts = Counter([*(file.status for file in files), *(file.check for file in files)])
        tally = ", ".join(f"{counts[kind]:,} {kind}" for kind in (*Status, *Check) if counts[kind])
        return f"{counted(len(files), 'file')}: {tally}."
    if report.model is None:
        return f"{counted(len(files), 'file')} untested: there is no model."
    return f"Verdicts: {total(report.as_robustness().views[report.model.form])}."


def footnotes(report: Report) -> list[str]:
    files, is_scan = [entry.result for entry in report.entries], report.command is Command.SCAN
    notes = [f"* {SEEN}"] * any(file.seen_in_training for file in files)
    notes += [_DISGUISED] * (is_scan and any(file.possibly_disguised for file in files))
    if lone := sum(ONLY_FILE_NOTE in file.notes for file in files) * is_scan:
        notes.append(
            f"No exposure for {counted(lone, 'file')}: the model has no other by that author to link to."
        )
    if known := known_count(report):
        notes.append(f"The baseline already has what is wrong with {counted(known, 'file')}.")
    if report.model and is_scan:
        bar = f"This model names an author above {percent(report.model.name_above)}."
        notes.append(f"{bar} A prediction is evidence, not proof.")
    elif report.model and report.effort:
        notes.append(effort(report.effort))
    return notes


def concern(report: Report, entry: ScannedFile, which: Concern) -> str:
    file, attack = entry.result, report.verdict_attack(entry)
    if which is Concern.MISMATCH:
        claim = f"The style does not fit {file.claimed} ({chance(file.claimed_probability)})."
        return f"{claim} Best candidates: {best_few(file.candidates)}. This is evidence, not proof."
    if which is Concern.EXPOSED and file.exposure:
        whom, limit = file.exposure.author, report.thresholds.max_exposure
        return f"Exposure toward {whom} is {file.exposure.score:g} of 100, above the limit of {limit:g}."
    if which is Concern.FLIPPED and attack:
        return f"The verdict, {file.author}, {outcome(attack)}, at query {attack.flipped_at}."
    if which is Concern.UNTESTED:
        reason = file.reason if file.status is Status.SKIPPED else attack.reason if attack else None
        return f"Untested: {reason or 'there is no model'}."
    return _DISGUISED if which is Concern.DISGUISED else f"The file is {file.status}: {file.reason}"
