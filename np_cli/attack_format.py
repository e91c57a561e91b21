"""Attacks as tables and sentences."""

from collections import Counter
from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from np_cli.tables import counted, table
from np_cli.terminal import plain
from np_cli.text_format import SEEN_NOTE, best_few, model_line
from np_core.adversary.report import NOT_NEEDED, StepTaken
from np_core.adversary.search import Ending
from np_core.attacking import Attack
from np_core.forms import Form
from np_core.stress import Result, Robustness, Tally, ViewOutcome
from np_core.text import unified_diff

_UPPER_BOUND = "A search gives only an upper bound on robustness: a longer one, or a person, may do better."
_STOPPED = {
    Ending.BUDGET: "the budget ran out",
    Ending.TIME: "the time ran out",
    Ending.CANCELLED: "it was cancelled",
    Ending.NO_MOVES: "no move was left",
}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}
_RESULT_STYLES = {Result.HELD: "green", Result.FLIPPED: "red", Result.UNTESTED: "dim"}


def attack_report(attack: Attack) -> list[RenderableType]:
    parts: list[RenderableType] = []
    if attack.ending != NOT_NEEDED:
        lines = unified_diff(plain(attack.path).plain, attack.original, attack.text, "attacked").split("\n")
        parts += [plain(line.expandtabs(4), _DIFF_STYLES.get(line[:1], "")) for line in lines]
    if attack.steps:
        steps = table("Step", "Move", "What it does", "Habits of")
        for number, step in enumerate(attack.steps, 1):
            steps.add_row(
                str(number),
                step.move + " (lossy)" * step.lossy,
                plain(step.description),
                plain(step.template or ""),
            )
        parts += [steps, ""]
    views = table("View", "Before", "After")
    for form, before in attack.views_before.items():
        name = f"{form} (attacked)" if form is attack.form else form
        views.add_row(name, best_few(before.candidates), best_few(attack.views_after[form].candidates))
    return [*parts, views, "", *(plain(line) for line in _conclusions(attack))]


def _conclusions(attack: Attack) -> list[str]:
    spent = f"{attack.queries:,} of {attack.budget:,} queries in {attack.mode} mode"
    if attack.ending == NOT_NEEDED:
        lines = [f"There is nothing to attack: the {attack.form} view points to {attack.before} already."]
    elif attack.success:
        how = counted(len(attack.steps), "step") if attack.steps else "reprinting alone"
        lines = [f"Flipped from {attack.before} to {attack.after} by {how}, using {spent}."]
    else:
        nearest = " The steps are those that came nearest." if attack.steps else ""
        verdict = f"Did not reach {attack.target}" if attack.target else f"Held for {attack.author}"
        lines = [f"{verdict} after {spent}; {_STOPPED[Ending(attack.ending)]}.{nearest}", _UPPER_BOUND]
    if attack.form and attack.views_before[attack.form].author and not attack.views_after[attack.form].author:
        lines.append(f'{attack.after} is only the best candidate: that view now answers "unknown".')
    if attack.rejected:
        lines.append(f"The real front end and model turned down {counted(attack.rejected, 'candidate')}.")
    if attack.possibly_disguised:
        lines.append("A scan would mark the result as possibly disguised.")
    if attack.seen_in_training:
        lines.append(SEEN_NOTE)
    if attack.run:
        return [*lines, attack.run.detail]
    is_changed = attack.ending != NOT_NEEDED
    return lines + ["Nothing was run; --run-with INPUT compares the two programs' output."] * is_changed


def robustness_report(report: Robustness) -> list[RenderableType]:
    if report.model is None:
        return [Text(f"{counted(len(report.files), 'file')} untested: there is no model.")]
    roles = {Form.RAW: " (undefended)", report.model.form: " (verdict)"}
    files = table("File", "Author", *(form + roles.get(form, "") for form in report.views))
    for file in report.files:
        author = plain(file.author, "bold") if file.author else Text("unknown", "dim")
        files.add_row(
            plain(file.path + " *" * file.seen_in_training), author, *map(_cell, file.views.values())
        )
    files.add_section()
    files.add_row("All", "", *map(_total, report.views.values()), style="bold")
    problems = [
        plain(f"{file.path} is {file.status}: {file.reason}", "yellow")
        for file in report.files
        if file.reason
    ]
    seen = [Text(f"* {SEEN_NOTE}")] * any(file.seen_in_training for file in report.files)
    seconds = f" or {report.time_limit:g} seconds" if report.time_limit else ""
    budget = f"Each attack had {report.budget:,} queries{seconds}, in {report.mode} mode. {_UPPER_BOUND}"
    return [model_line(report.model), "", files, "", *problems, *seen, Text(budget)]


def _cell(outcome: ViewOutcome) -> Text:
    if outcome.result is Result.FLIPPED:
        text = f"flipped to {outcome.after} by {_summary(outcome.steps)}"
    elif outcome.result is Result.HELD:
        text = f"held for {outcome.queries:,} queries" + ", as best candidate only" * (not outcome.named)
    else:
        text = f"untested: {outcome.reason}"
    return plain(text, _RESULT_STYLES[outcome.result])


def _summary(steps: Sequence[StepTaken]) -> str:
    counts = Counter(step.move for step in steps)
    return (
        ", ".join(f"{move} ({count})" if count > 1 else move for move, count in counts.items())
        or "reprinting alone"
    )


def _total(tally: Tally) -> str:
    held = "none tested" if tally.robust is None else f"{tally.held:,} of {tally.held + tally.flipped:,} held"
    return held + f", {tally.untested:,} untested" * bool(tally.untested and tally.robust is not None)
