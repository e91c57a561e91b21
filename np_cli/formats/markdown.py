"""A report as GitHub's Markdown, for a job summary or a review comment."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from np_core.reporting import words
from np_core.reporting.gates import concerns, failures
from np_core.scanning.report import Command, Concern, Report
from np_core.system.text import printable

_MOST_ROWS = 500  # GitHub drops a summary of more than 1 MiB
_MARKUP = re.compile(r"[\\`*\[\]|~$#@!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def render(report: Report) -> str:
    is_scan = report.command is Command.SCAN
    blocks = ["## Authorship" if is_scan else "## Robustness"]
    blocks += [f"**Failed:** {_text(failure.message)}" for failure in failures(report)]
    blocks.append(_text(words.summary(report)))
    blocks += [f"**Warning:** {_text(warning)}" for warning in report.warnings]
    if report.model:
        blocks.append(_text(words.model_line(report.model)))
    blocks += _scan(report) if is_scan else [_attacks(report)]
    files = [entry.result for entry in report.entries]
    blocks.append(
        _table(("File", "Status", "Reason"), [(it.path, it.status, it.reason) for it in files if it.reason])
    )
    blocks += map(_text, words.footnotes(report))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _scan(report: Report) -> Iterator[str]:
    if report.pools_files:
        yield _table(
            (
                "Claimed",
                "All files together",
                "Fit",
                "Best candidates",
                "Rests on",
                "Shortlist",
                "File by file",
            ),
            [
                (
                    claim.claimed,
                    claim.check,
                    words.chance(claim.claimed_probability),
                    words.best_few(claim.candidates),
                    claim.rests_on,
                    words.shortlist(claim.shortlist),
                    words.files_of(claim),
                )
                for claim in report.claims
            ],
        )
    entries = report.by_urgency()
    if report.model:
        yield _table(
            (
                "File",
                "Author",
                "Best candidates",
                "Rests on",
                "Shortlist",
                "Exposure",
                *("Claimed", "Fit", "Check") * bool(report.claims),
            ),
            [
                (
                    file.path + " *" * file.seen_in_training,
                    words.author(file) + " (possibly disguised)" * file.possibly_disguised,
                    words.best_few(file.candidates),
                    file.rests_on,
                    words.shortlist(file.shortlist),
                    words.score(file.exposure.score) if file.exposure else "",
                    *(file.claimed, words.chance(file.claimed_probability), file.check) * bool(report.claims),
                )
                for file in (entry.result for entry in entries)
            ],
        )
    yield from map(_text, words.grounds(entries[0].result) if len(entries) == 1 else ())
    if report.lists_functions:
        files = [entry.result for entry in entries]
        yield _table(
            words.FUNCTION_COLUMNS,
            [words.function_cells(file, it) for file in files for it in file.functions],
        )
    if report.model and len(entries) > 1:
        entries = [entry for entry in entries if Concern.EXPOSED in concerns(report, entry)]
    yield _table(
        ("File", "Line", "Habit", "Rule"),
        [
            (it.result.path, str(found.line), found.message, found.rule)
            for it in entries
            for found in it.result.findings
        ],
    )


def _attacks(report: Report) -> str:
    views = [words.view_name(aim, report.model) for aim in report.aims] if report.model else []
    rows = [
        (
            entry.result.path + " *" * entry.result.seen_in_training,
            words.author(entry.result),
            words.outcome(attack) if (attack := report.verdict_attack(entry)) else "untested",
            *map(words.result, entry.attacks.values()),
        )
        for entry in report.by_urgency()
    ]
    totals = [words.total(report.tally_of(aim)) for aim in report.aims]
    first = [("All", "", words.outcomes(report), *totals)] if report.model else []
    return _table(("File", "Author", "Under attack", *views), [*first, *rows])


def _table(headers: Sequence[str], rows: Sequence[Iterable[str | None]]) -> str:
    lines = [_row(headers), "|---" * len(headers) + "|", *map(_row, rows[:_MOST_ROWS])]
    if len(rows) > _MOST_ROWS:
        lines += ["", f"{len(rows) - _MOST_ROWS:,} more rows are left out here; the other formats have them."]
    return "\n".join(lines) if rows else ""


def _row(cells: Iterable[str | None]) -> str:
    return "| " + " | ".join(_text(cell or "") for cell in cells) + " |"


def _text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", printable(text)), quote=False)
