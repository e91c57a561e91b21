"""A report as tables for a terminal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from np_cli.output.exposure_format import exposure_lines, findings_table
from np_cli.output.terminal import as_text, plain, table
from np_core.reporting import words
from np_core.reporting.gates import concerns
from np_core.scanning.claims import Check, Claim
from np_core.scanning.report import Command, Concern, Report
from np_core.scanning.results import AttackStatus, FileResult, ModelSummary

_STYLES = {
    Check.CONSISTENT: "green",
    Check.MISMATCH: "bold red",
    Check.INCONCLUSIVE: "dim",
    AttackStatus.HELD: "green",
    AttackStatus.FLIPPED: "red",
    AttackStatus.UNTESTED: "dim",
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
    rows = table("File", "Author", "Best candidates", *exposure, *("Claimed", "Fit", "Check") * has_claims)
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
    rows = table("Claimed", "All files together", "Fit", "Best candidates", "File by file")
    for claim in claims:
        rows.add_row(
            plain(claim.claimed),
            Text(claim.check, _STYLES[claim.check]),
            words.chance(claim.claimed_probability),
            plain(words.best_few(claim.candidates)),
            words.files_of(claim),
        )
    return rows


def _attacks(report: Report, model: ModelSummary) -> Table:
    rows = table("File", "Author", *(words.view_name(form, model) for form in report.forms))
    for entry in report.entries:
        cells = (plain(words.outcome(attack), _STYLES[attack.result]) for attack in entry.attacks.values())
        rows.add_row(_path(entry.result), _author(entry.result), *cells)
    rows.add_section()
    rows.add_row("All", "", *map(words.total, report.as_robustness().views.values()), style="bold")
    return rows
