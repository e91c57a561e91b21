"""A scan for a terminal: the summary, what needs action, and of the rest only as much as is short."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from np_cli.formats.disclosure_text import disclosure_blocks
from np_cli.output.exposure_format import exposure_lines, findings_list
from np_cli.output.terminal import bullets, plain, table
from np_core.analysis.analyser import Status
from np_core.analysis.settings import Labels
from np_core.reporting import attention, claim_words, exposure_words, words
from np_core.reporting.gates import concerns
from np_core.scanning.claims import Check, Claim
from np_core.scanning.report import Concern, Report, ScannedFile
from np_core.scanning.results import FileResult

_STYLES = {Check.CONSISTENT: "green", Check.MISMATCH: "bold red", Check.INCONCLUSIVE: "dim"}
_FEW = 15  # files, which are listed unasked


def scan_blocks(report: Report) -> list[Sequence[RenderableType]]:
    opening = attention.useless_model(report), *attention.summary_lines(report), report.matching
    blocks: list[Sequence[RenderableType]] = disclosure_blocks(report)
    blocks.append([*map(plain, filter(None, opening))])
    for section in attention.sections(report):
        title = Text(f"{section.title}. ", "bold red" if section.is_flag else "bold")
        blocks.append([Text.assemble(title, (section.meaning, "dim")), bullets(section.items)])
    files = [entry.result for entry in report.entries]
    listed = _listed(report)
    if listed and not (len(files) == 1 and report.model and report.model.names_no_one):
        blocks.append([_verdicts(report, listed)])
    if len(files) == 1 and not report.checks_others:
        blocks.append([plain(line) for line in words.grounds(files[0])])
    if report.lists_all and report.pools_files and not report.commit_model:
        blocks.append([_claims(report.claims)])
    if report.lists_functions and any(file.functions for file in files):
        blocks.append([_functions(files)])
    if len(files) == 1 and files[0].exposure and not report.checks_others:
        blocks.append(exposure_lines(files[0].exposure))
    blocks.append(findings_list(_with_findings(report), report.lists_all))
    return [*blocks, [Text(line, "dim") for line in _closing(report, listed)]]


def _has_exposure(report: Report) -> bool:
    is_users = any(entry.result.exposure and entry.result.exposure.is_user for entry in report.entries)
    return is_users or report.for_hook or report.thresholds.max_exposure is not None


def _listed(report: Report) -> list[ScannedFile]:
    entries = report.by_urgency() if report.model else []
    if report.lists_all or report.for_hook or (len(entries) == 1 and not report.checks_others):
        return entries
    exposed = [entry for entry in entries if Concern.EXPOSED in concerns(report, entry)]
    if report.checks_others:
        return exposed
    if report.model and report.model.names_no_one:
        return exposed
    if len(entries) <= _FEW and not report.is_class:
        return entries
    # Where no one is claimed, the names are what was asked for.
    return (
        exposed
        if report.claims
        else [entry for entry in entries if entry.result.author or entry in exposed][: 2 * _FEW]
    )


def _with_findings(report: Report) -> list[FileResult]:
    entries = report.entries
    if report.checks_others or (not report.lists_all and len(entries) > 1 and report.model):
        entries = tuple(entry for entry in entries if Concern.EXPOSED in concerns(report, entry))
    return [entry.result for entry in entries]


def _closing(report: Report, listed: Sequence[ScannedFile]) -> list[str]:
    files = [entry.result for entry in report.entries]
    lines = [claim_words.commit_model_line(report.commit_model)] if report.commit_model else []
    if report.history:
        lines.append(claim_words.commit_model_line(report.history.model))
    if report.model and files and (not lines or (listed and not report.model.names_no_one)):
        subject = "For whole files: " if lines else ""
        lines.append(subject + words.model_line(report.model))
    is_of_history = report.model and report.model.labels is Labels.GIT and (report.claims or report.history)
    if is_of_history and not report.commit_model:
        lines.append("This model has learned every commit, so check new ones with --since.")
    if any(file.claimed_probability is not None for file in files):
        lines.append(claim_words.FIT)
    if len(files) > 1 and _has_exposure(report) and not report.checks_others and _has_lower_bound(files):
        lines.append(exposure_words.LOWER_BOUND)
    lines += words.footnotes(report, [entry.result for entry in listed])
    if not report.lists_functions and any(file.functions for file in files):
        lines.append(words.shared(files))
    if report.model and len(listed) < sum(file.status is not Status.SKIPPED for file in files):
        lines.append("--all lists every file, with its findings.")
    return lines


def _has_lower_bound(files: Sequence[FileResult]) -> bool:
    return any(file.exposure and exposure_words.is_lower_bound(file.exposure) for file in files)


def _answer(file: FileResult) -> Text:
    best = file.candidates[0] if file.candidates else None
    if file.author and best:
        return plain(f"{file.author} {words.percent(best.probability)}", "bold").append(
            f", on {file.rests_on}", "not bold"
        )
    nearest = (
        f" ({words.best_few(file.candidates)})"
        if best and file.claimed is None and file.shortlist is not None
        else ""
    )
    return plain(words.author(file) + nearest, "dim")


def _check(file: FileResult) -> Text:
    if not file.check:
        return Text()
    rank = f" #{file.rank}" if file.rank else ""
    return Text(f"{file.check}{rank}", _STYLES[file.check])


def _verdicts(report: Report, entries: Sequence[ScannedFile]) -> Table:
    files = [entry.result for entry in entries]
    is_users = any(file.exposure and file.exposure.is_user for file in files)
    has_exposure = _has_exposure(report)
    has_claims = any(file.check for file in files) and not report.commit_model
    has_shortlist = len(files) > 1 and not has_claims and any(file.shortlist for file in files)
    columns = ["File", "Author"]
    if has_shortlist:
        columns.append("Shortlist")
    if has_exposure:
        columns.append("Your exposure" if is_users else "Exposure")
    if has_claims:
        columns += ["Claimed", "Fit", "Check"]
    rows = table(*columns)
    for entry in entries:
        file = entry.result
        cells: list[Text | str] = [plain(words.starred_path(file)), _answer(file)]
        if has_shortlist:
            cells.append(plain(words.shortlist(file.shortlist, 2)))
        if has_exposure:
            style = "bold red" if Concern.EXPOSED in concerns(report, entry) else ""
            cells.append(Text(words.score(file.exposure.score) if file.exposure else "", style))
        if has_claims:
            cells += [plain(file.claimed or ""), words.chance(file.claimed_probability), _check(file)]
        rows.add_row(*cells)
    return rows


def _functions(files: Sequence[FileResult]) -> Table:
    rows = table(*words.FUNCTION_COLUMNS)
    for file in files:
        for function in file.functions:
            rows.add_row(*map(plain, words.function_cells(file, function)))
    return rows


def _claims(claims: Sequence[Claim]) -> Table:
    rows = table("Claimed", "All files together", "Fit", "Named", "File by file")
    for claim in claims:
        check = Text(claim.check, _STYLES[claim.check])
        fit = words.chance(claim.claimed_probability)
        rows.add_row(plain(claim.claimed), check, fit, plain(claim.author or ""), words.files_of(claim))
    return rows
