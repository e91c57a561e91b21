"""A report as tables for a terminal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from np_cli.output.exposure_format import exposure_lines, findings_table
from np_cli.output.terminal import as_text, plain, table
from np_core.attacks.steps import AnswerStatus
from np_core.reporting import words
from np_core.reporting.gates import concerns
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check, Claim
from np_core.scanning.report import Command, Concern, Report
from np_core.scanning.results import FileResult, ModelSummary

_STYLES = {
    Check.CONSISTENT: "green",
    Check.MISMATCH: "bold red",
    Check.INCONCLUSIVE: "dim",
    AnswerStatus.NAMED: "green",
    AnswerStatus.UNKNOWN: "yellow",
    AnswerStatus.OTHER: "bold red",
    AnswerStatus.UNTESTED: "dim",
}


def render(report: Report) -> str:
    return as_text(*renderables(report))


def renderables(report: Report) -> list[RenderableType]:
    blocks: list[Sequence[RenderableType]] = []
    if report.model and report.entries:
        blocks.append([Text(words.model_line(report.model))])
    if report.command is Command.SCAN:
        blocks += _scan(report)
    elif report.model:
        blocks.append([_attacks(report, report.model)])
    else:
        blocks.append([plain(f"{entry.result.path}: untested") for entry in report.entries])
    blocks.append([plain(words.problem(it.result), "yellow") for it in report.entries if it.result.reason])
    blocks.append([Text(words.summary(report)), *(Text(note, "dim") for note in words.footnotes(report))])
    return [part for block in blocks if block for part in ("", *block)][1:]


def _scan(report: Report) -> list[Sequence[RenderableType]]:
    files = [entry.result for entry in report.entries]
    blocks: list[Sequence[RenderableType]] = [[_verdicts(report)]] if report.model and files else []
    if len(files) == 1:
        blocks.append([plain(line) for line in words.grounds(files[0])])
    if report.pools_files:
        blocks.append([_claims(report.claims)])
    if any(file.functions for file in files):
        blocks.append([_functions(files) if report.lists_functions else Text(words.shared(files), "dim")])
    if len(files) == 1 and files[0].exposure:
        blocks.append(exposure_lines(files[0].exposure))
    if report.model and len(files) > 1:
        files = [entry.result for entry in report.entries if Concern.EXPOSED in concerns(report, entry)]
    if any(file.findings for file in files):
        blocks.append([findings_table(files)])
    return blocks


def _author(file: FileResult) -> Text:
    return plain(words.author(file), "bold" if file.author else "dim")


def _path(file: FileResult) -> Text:
    return plain(file.path + " *" * file.seen_in_training)


def _verdicts(report: Report) -> Table:
    is_users = any(it.result.exposure and it.result.exposure.is_user for it in report.entries)
    has_exposure = is_users or report.for_hook or report.thresholds.max_exposure is not None
    has_claims = bool(report.claims)
    exposure = ["Your exposure" if is_users else "Exposure"] * has_exposure
    has_grounds = len(report.entries) > 1 and Form.STRICT in report.forms
    grounds = ("Rests on", "Shortlist") * has_grounds
    rows = table(
        "File", "Author", "Best candidates", *grounds, *exposure, *("Claimed", "Fit", "Check") * has_claims
    )
    for entry in report.by_urgency():
        file = entry.result
        is_exposed = Concern.EXPOSED in concerns(report, entry)
        score = Text(words.score(file.exposure.score) if file.exposure else "", "bold red" * is_exposed)
        check = (
            Text(f"{file.check}{f' #{file.rank}' * bool(file.rank)}", _STYLES[file.check])
            if file.check
            else ""
        )
        rows.add_row(
            _path(file),
            _author(file).append(" (possibly disguised)" * file.possibly_disguised, "yellow"),
            plain(words.best_few(file.candidates)),
            *(file.rests_on or "", plain(words.shortlist(file.shortlist, 2))) * has_grounds,
            *[score] * has_exposure,
            *(plain(file.claimed or ""), words.chance(file.claimed_probability), check) * has_claims,
        )
    return rows


def _functions(files: Sequence[FileResult]) -> Table:
    rows = table(*words.FUNCTION_COLUMNS)
    for file in files:
        for function in file.functions:
            rows.add_row(*map(plain, words.function_cells(file, function)))
    return rows


def _claims(claims: Sequence[Claim]) -> Table:
    rows = table(
        "Claimed", "All files together", "Fit", "Best candidates", "Rests on", "Shortlist", "File by file"
    )
    for claim in claims:
        rows.add_row(
            plain(claim.claimed),
            Text(claim.check, _STYLES[claim.check]),
            words.chance(claim.claimed_probability),
            plain(words.best_few(claim.candidates)),
            claim.rests_on or "",
            plain(words.shortlist(claim.shortlist, 2)),
            words.files_of(claim),
        )
    return rows


def _attacks(report: Report, model: ModelSummary) -> Table:
    rows = table("File", "Author", "Under attack", *(words.view_name(aim, model) for aim in report.aims))
    for entry in report.entries:
        first, *views = entry.attacks.values()
        answer = plain(words.outcome(first), _STYLES[first.outcome])
        results = (
            plain(words.result(first) if first.queries else ""),
            *(Text(it.result, "dim") for it in views),
        )
        rows.add_row(_path(entry.result), _author(entry.result), answer, *results)
    rows.add_section()
    totals = (words.total(report.tally_of(aim)) for aim in report.aims)
    rows.add_row("All", "", words.outcomes(report), *totals, style="bold")
    return rows
