"""A report as GitHub's Markdown, for a job summary or a review comment."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from np_core.reporting import attack_words, attention, claim_words, disclosure_words, words
from np_core.reporting.gates import concerns, failures
from np_core.scanning.report import Command, Concern, Report
from np_core.scanning.results import FileResult
from np_core.system.text import counted, printable

_MOST_ROWS = 500  # GitHub drops a summary of more than 1 MiB
_MOST_EDITS = 20
_MOST_DIFF_CHARACTERS = 20_000
_MARKUP = re.compile(r"[\\`*\[\]|~$#@!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def render(report: Report) -> str:
    is_scan = report.command is Command.SCAN
    blocks = ["## Authorship" if is_scan else "## Robustness"]
    blocks.append(_text(attention.useless_model(report) or ""))
    blocks += [f"**Failed:** {_text(failure.message)}" for failure in failures(report)]
    blocks += map(_part, disclosure_words.parts(report))
    blocks += [_text(attention.summary(report)), _text(report.matching or "")]
    blocks += [f"**Warning:** {_text(warning)}" for warning in report.warnings]
    blocks += map(_section, attention.sections(report) if is_scan else ())
    if report.commit_model:
        blocks.append(_text(claim_words.commit_model_line(report.commit_model)))
    if report.model:
        blocks.append(_text(words.model_line(report.model)))
    blocks += _scan(report) if is_scan else _attacks(report)
    files = [entry.result for entry in report.entries]
    blocks.append(
        _table(
            ("File", "Status", "Reason"),
            [(file.path, file.status, file.reason) for file in files if file.reason and not is_scan],
        )
    )
    blocks += map(_text, words.footnotes(report))
    if not is_scan:
        blocks += map(_text, attack_words.footnotes(report))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _part(part: disclosure_words.Part) -> str:
    title = f"**{_text(part.title)}** " if part.title else ""
    items = _list(part.items[:_MOST_ROWS])
    return f"{title}{_text(part.meaning)}\n\n{items}".strip()


def _section(section: attention.Section) -> str:
    items = _list(section.items[:_MOST_ROWS])
    return f"**{_text(section.title)}.** {_text(section.meaning)}\n\n{items}"


def _scan(report: Report) -> Iterator[str]:
    if report.pools_files and not report.commit_model:
        yield _table(
            ("Claimed", "All files together", "Fit", "Named", "Rests on", "File by file"),
            [
                (
                    claim.claimed,
                    claim.check,
                    words.chance(claim.claimed_probability),
                    claim.author,
                    claim.rests_on,
                    words.files_of(claim),
                )
                for claim in report.claims
            ],
        )
    entries = report.by_urgency()
    if report.model:
        columns = ["File", "Author", "Best candidates", "Rests on", "Shortlist", "Exposure"]
        if report.claims:
            columns += ["Claimed", "Fit", "Check"]
        yield _table(columns, [_file_row(entry.result, bool(report.claims)) for entry in entries])
    yield from map(_text, words.grounds(entries[0].result) if len(entries) == 1 else ())
    if report.lists_functions:
        files = [entry.result for entry in entries]
        yield _table(
            words.FUNCTION_COLUMNS,
            [words.function_cells(file, function) for file in files for function in file.functions],
        )
    if report.model and len(entries) > 1:
        entries = [entry for entry in entries if Concern.EXPOSED in concerns(report, entry)]
    yield _table(
        ("File", "Line", "Habit", "Rule"),
        [
            (entry.result.path, str(found.line), found.message, found.rule)
            for entry in entries
            for found in entry.result.findings
        ],
    )


def _attacks(report: Report) -> Iterator[str]:
    rows = []
    for entry in report.by_urgency():
        file = entry.result
        attack = report.verdict_attack(entry)
        path = f"{file.path} *" if file.seen_in_training else file.path
        rows.append((path, words.author(file), attack_words.outcome(attack) if attack else "untested"))
    yield _table(("File", "Author", "Under attack"), rows)
    for entry, attack in attack_words.changed_answers(report)[:_MOST_EDITS]:
        yield _text(attack_words.edit_heading(entry.result, attack))
        yield _list([attack_words.REPRINTING, *attack_words.moves(attack.steps)])
        if edit := report.verdict_edit(entry):
            yield _folded_diff(edit.diff(printable(entry.result.path)))
    if left_out := len(attack_words.changed_answers(report)[_MOST_EDITS:]):
        yield f"{counted(left_out, 'more edit')} would not fit here; the other formats have them."
    if views := attack_words.view_totals(report):
        yield _text(attack_words.VIEWS)
        yield _list(views)


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {_text(item)}" for item in items)


def _folded_diff(diff: str) -> str:
    """It is indented rather than fenced, since the code may hold a fence."""
    lines = [f"    {printable(line.expandtabs(4))}" for line in diff.removesuffix("\n").split("\n")]
    code = "\n".join(lines)
    if len(code) > _MOST_DIFF_CHARACTERS:
        code = code[:_MOST_DIFF_CHARACTERS] + "\n\nThe other formats have the rest."
    return f"<details><summary>The diff</summary>\n\n{code}\n\n</details>"


def _file_row(file: FileResult, has_claims: bool) -> list[str | None]:
    is_open = file.claimed is None
    mark = " (possibly disguised)" if file.possibly_disguised else ""
    cells: list[str | None] = [
        words.starred_path(file),
        words.author(file) + mark,
        words.best_few(file.candidates) if is_open else "",
        file.rests_on,
        words.shortlist(file.shortlist) if is_open else "",
        words.score(file.exposure.score) if file.exposure else "",
    ]
    if has_claims:
        cells += [file.claimed, words.chance(file.claimed_probability), file.check]
    return cells


def _table(headers: Sequence[str], rows: Sequence[Iterable[str | None]]) -> str:
    lines = [_row(headers), "|---" * len(headers) + "|", *map(_row, rows[:_MOST_ROWS])]
    if len(rows) > _MOST_ROWS:
        lines += ["", f"{len(rows) - _MOST_ROWS:,} more rows are left out here; the other formats have them."]
    return "\n".join(lines) if rows else ""


def _row(cells: Iterable[str | None]) -> str:
    return "| " + " | ".join(_text(cell or "") for cell in cells) + " |"


def _text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", printable(text)), quote=False)
