"""A report for a terminal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from np_cli.formats.scan_text import scan_blocks
from np_cli.output.terminal import NARROW, as_text, bullets, diff_lines, plain, table
from np_core.attacks.report_parts import AnswerStatus
from np_core.reporting import attack_words, attention, hook_words, words
from np_core.scanning.report import Command, Report, ScannedFile
from np_core.scanning.results import ViewOutcome
from np_core.system.text import counted, printable

_UNBROKEN = 10_000  # columns. A hook's lines are left for the screen to break.
_MOST_DIFF_LINES = 40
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
    return _UNBROKEN if is_brief(report) else NARROW


def renderables(report: Report) -> list[RenderableType]:
    if is_brief(report):
        return [plain(line) for line in hook_words.hook_lines(report)]
    blocks = scan_blocks(report) if report.command is Command.SCAN else _robustness(report)
    return [part for block in blocks if block for part in ("", *block)][1:]


def _robustness(report: Report) -> list[Sequence[RenderableType]]:
    blocks: list[Sequence[RenderableType]] = []
    if useless := attention.useless_model(report):
        blocks.append([Text(useless)])
    blocks.append([Text(attention.summary(report), "bold")])
    if report.model and report.entries:
        blocks.append([_answers(report)])
    else:
        blocks.append([plain(f"{entry.result.path}: untested") for entry in report.entries])
    blocks.append(
        [plain(words.problem(entry.result), "yellow") for entry in report.entries if entry.result.reason]
    )
    blocks += [_edit(report, entry, attack) for entry, attack in attack_words.changed_answers(report)]
    if report.model and report.entries:
        if views := attack_words.view_totals(report):
            blocks.append([Text(attack_words.VIEWS), bullets(views)])
        blocks.append([Text(words.model_line(report.model))])
    blocks.append([Text(note, "dim") for note in (*words.footnotes(report), *attack_words.footnotes(report))])
    return blocks


def _answers(report: Report) -> Table:
    rows = table("File", "Author", "Under attack")
    for entry in report.entries:
        if attack := report.verdict_attack(entry):
            file = entry.result
            path = f"{file.path} *" if file.seen_in_training else file.path
            author = plain(words.author(file), "bold" if file.author else "dim")
            rows.add_row(plain(path), author, plain(attack_words.outcome(attack), _STYLES[attack.outcome]))
    return rows


def _edit(report: Report, entry: ScannedFile, attack: ViewOutcome) -> list[RenderableType]:
    parts: list[RenderableType] = [
        plain(attack_words.edit_heading(entry.result, attack), "bold"),
        bullets([attack_words.REPRINTING, *attack_words.moves(attack.steps)]),
    ]
    if edit := report.verdict_edit(entry):
        lines = edit.diff(printable(entry.result.path)).removesuffix("\n").split("\n")
        shown = lines[:_MOST_DIFF_LINES]
        parts += ["", *diff_lines(shown)]
        if left_out := len(lines) - len(shown):
            more = f"The diff has {counted(left_out, 'more line')}; --format html or json has them all."
            parts.append(Text(more, "dim"))
    return parts
