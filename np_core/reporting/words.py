"""The sentences that the formats share. They hold users' text as it is; each format escapes them."""

from collections import Counter
from collections.abc import Sequence

from np_core.analysis.analyser import Status
from np_core.analysis.settings import Labels
from np_core.attacks.report_parts import Aim
from np_core.model.evidence.cohorts import Cohort
from np_core.model.verdicts import Basis, Candidate
from np_core.reporting.gates import known_count
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check, Claim
from np_core.scanning.function_verdicts import FunctionResult
from np_core.scanning.report import Command, Report
from np_core.scanning.results import (
    ONLY_FILE_NOTE,
    FileResult,
    ModelSummary,
)
from np_core.system.text import and_more, counted, first_few

_STRUCTURE = "how the program is built"
_BY_STRUCTURE = f"{_STRUCTURE}, which is hard to imitate, though a disguise can hide it"
_SURFACE = "names, layout or macros"

CROWD = "built-in statistics of other programmers"
FUNCTION_COLUMNS = ("Place", "Function", "Author", "Best candidates", "By blame")
SEEN = "The model had learned this file or a close copy. That was set aside, so the file cannot match itself."

RESTS_ON = (
    f"On structure: the answer goes by {_BY_STRUCTURE}. "
    f"On surface: it needs {_SURFACE}, which anyone can change or imitate."
)
USELESS_MODEL = "On later work this model does no better than guessing the main author, so it names no one."
NO_NAMES = "On later work this model does no better than guessing who wrote a whole file, so it names no one."
UNGUARDED = "With this model, a writer who copies someone else's layout and names can pass as that person."
_RIGHT_LIST = "If the writer is one of the known authors, such a list has them nine times in ten."
SHORTLIST = f"The shortlist says who could have written a file, going only by {_STRUCTURE}. {_RIGHT_LIST}"

_LISTED = 3  # names of a shortlist, in a table
_NO_PROOF = "A prediction is evidence, not proof."
_COHORTS = {
    Cohort.TASK: "other people's work on the same task",
    Cohort.BATCH: "other people's files in this scan",
    Cohort.CORPUS: "the known files of the model's other authors",
    Cohort.CROWD: CROWD,
}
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


def more_with_all(count: int) -> str:
    return f"{and_more(count)}; --all lists them"


def starred_path(file: FileResult) -> str:
    """The star points to the footnote on files that were trained on."""
    return f"{file.path} *" if file.seen_in_training else file.path


def shortlist(names: Sequence[str] | None, most: int | None = _LISTED) -> str:
    if names is None:
        return ""
    return first_few(names, len(names) if most is None else most) or "no one"


def grounds(file: FileResult) -> list[str]:
    """For one file, in whole sentences."""
    bases = {
        Basis.STRUCTURE: f"This goes by {_BY_STRUCTURE}.",
        Basis.SURFACE: f"This needs {_SURFACE}, so someone who imitates those would get the same answer.",
    }
    lines = [bases[file.rests_on]] if file.rests_on else []
    if file.shortlist is not None and file.claimed is None and len(file.candidates) > 1:
        if file.shortlist:
            people = shortlist(file.shortlist, None)
            lines.append(f"Going only by {_STRUCTURE}, it could be by {people}. {_RIGHT_LIST}")
        else:
            lines.append(
                f"Going only by {_STRUCTURE}, it fits no known author. "
                "That also happens to some of their own files."
            )
    return lines


def model_line(model: ModelSummary) -> str:
    sizes = f"{counted(model.authors, 'author')}, {counted(model.files, 'file')}"
    if model.authors == 1:
        return f"Model: {sizes}, compared with {CROWD}."
    start = f"Model: {sizes}, from {_LABEL_SOURCES[model.labels]}."
    if model.names_no_one:
        return start
    if model.accuracy is None:
        return f"{start} No one has a second, different file to test it on, so its odds come from {CROWD}."
    stale = " (stale)" if model.stale else ""
    views = "" if model.joint else f" on the {model.form} form"
    guessing = f"always guessing the main author gets {model.main_author_share:.1%}."
    if model.on_this_class:
        share = f"{model.accuracy:.0%}{stale}"
        return f"{start} It puts the claimed author first for {share} of this class's new work."
    if model.is_estimate:
        return (
            f"{start} On a later homework or another project, expect an accuracy of about "
            f"{model.accuracy:.0%}{stale}; {guessing}"
        )
    tested = "On later work of known authors its accuracy" if model.on_later_work else "Held-out accuracy"
    is_untested = model.labels is Labels.GIT and not model.on_later_work
    untested = " It is not tested on later work, where it will do worse." if is_untested else ""
    return f"{start} {tested}{views} is {model.accuracy:.1%}{stale}; {guessing}{untested}"


def accuracy(share: float | None) -> str:
    return "untested" if share is None else f"{share:.1%}"


def view_name(aim: Aim, model: ModelSummary) -> str:
    if aim is Form.RAW:
        return f"{aim} (undefended)"
    if aim is model.form and not model.joint:
        return f"{aim} (verdict)"
    return str(aim)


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


def _cohorts(files: Sequence[FileResult]) -> list[str]:
    counts = Counter(file.cohort for file in files if file.cohort)
    if not counts:
        return []
    if len(counts) == 1:
        return [f"To tell what is unusual, each file is compared with {_COHORTS[next(iter(counts))]}."]
    each = (f"{_COHORTS[cohort]} ({counted(count, 'file')})" for cohort, count in counts.most_common())
    return [f"To tell what is unusual, each file is compared with {', or '.join(each)}."]


def footnotes(report: Report, shown: Sequence[FileResult] | None = None) -> list[str]:
    """For a table of those files, or of all."""
    files = [entry.result for entry in report.entries] if shown is None else shown
    is_scan = report.command is Command.SCAN
    notes = [f"* {SEEN}"] if any(file.seen_in_training for file in files) else []
    if lone := sum(ONLY_FILE_NOTE in file.notes for file in files) * is_scan:
        notes.append(
            f"No exposure for {counted(lone, 'file')}: the model has no other by that author to link to."
        )
    if is_scan and len(files) > 1:
        if any(file.rests_on for file in files):
            notes.append(RESTS_ON)
        if any(file.shortlist and not file.check for file in files):
            notes.append(SHORTLIST)
    if known := known_count(report):
        notes.append(f"The baseline already has what is wrong with {counted(known, 'file')}.")
    if is_scan and (report.commit_model or (report.model and report.model.names_no_one)):
        notes.append(_NO_PROOF)
    elif report.model and is_scan:
        notes += _cohorts(files) if report.model.authors > 1 else ()
        if report.model.joint and not report.model.guarded and report.model.authors > 1:
            notes.append(UNGUARDED)
        notes.append(f"This model names an author above {percent(report.model.name_above)}. {_NO_PROOF}")
    return notes
