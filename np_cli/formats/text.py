"""A report for a terminal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from np_cli.formats.scan_text import scan_blocks
from np_cli.output.terminal import NARROW, WIDE, as_text, plain, table
from np_core.attacks.steps import AnswerStatus
from np_core.reporting import attention, hook_words, words
from np_core.scanning.report import Command, Report
from np_core.scanning.results import ModelSummary

_UNBROKEN = 10_000  # columns. A hook's lines are left for the screen to break.
_STYLES = {
    AnswerStatus.NAMED: "green",
    AnswerStatus.UNKNOWN: "yellow",
    AnswerStatus.OTHER: "bold red",
    AnswerStatus.UNTESTED: "dim",
}


def render(report: Report) -> str:
    return as_text(*renderables(report), width=width_of(report))


def is_brief(report: Report) -> bool:
    return report.for_hook and not report.lists_all


def width_of(report: Report) -> int:
    if is_brief(report):
        return _UNBROKEN
    return NARROW if report.command is Command.SCAN else WIDE


def renderables(report: Report) -> list[RenderableType]:
    if is_brief(report):
        return [plain(line) for line in hook_words.hook_lines(report)]
    blocks = scan_blocks(report) if report.command is Command.SCAN else _robustness(report)
    return [part for block in blocks if block for part in ("", *block)][1:]


def _robustness(report: Report) -> list[Sequence[RenderableType]]:
    blocks: list[Sequence[RenderableType]] = [[*map(Text, filter(None, [attention.useless_model(report)]))]]
    if report.model and report.entries:
        blocks += [[Text(words.model_line(report.model))], [_attacks(report, report.model)]]
    else:
        blocks.append([plain(f"{entry.result.path}: untested") for entry in report.entries])
    blocks.append([plain(words.problem(it.result), "yellow") for it in report.entries if it.result.reason])
    blocks.append([Text(attention.summary(report)), *(Text(note, "dim") for note in words.footnotes(report))])
    return blocks


def _attacks(report: Report, model: ModelSummary) -> Table:
    rows = table("File", "Author", "Under attack", *(words.view_name(aim, model) for aim in report.aims))
    for entry in (entry for entry in report.entries if entry.attacks):
        file, (first, *views) = entry.result, entry.attacks.values()
        answer = plain(words.outcome(first), _STYLES[first.outcome])
        results = (
            plain(words.result(first) if first.queries else ""),
            *(Text(it.result, "dim") for it in views),
        )
        author = plain(words.author(file), "bold" if file.author else "dim")
        rows.add_row(plain(file.path + " *" * file.seen_in_training), author, answer, *results)
    rows.add_section()
    totals = (words.total(report.tally_of(aim)) for aim in report.aims)
    rows.add_row("All", "", words.outcomes(report), *totals, style="bold")
    return rows
