"""Training, evaluation, rules and diagnoses as tables and sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text

from np_cli.output.habit_reference import describe_habit, titles_of
from np_cli.output.rule_reference import describe_rule, form_of
from np_cli.output.terminal import plain, table
from np_core.corpus.samples import LeftOut
from np_core.doctor import Diagnosis
from np_core.habits.habit import Habit
from np_core.reporting.words import UNGUARDED, USELESS_MODEL, accuracy, model_line
from np_core.rewrite.rules.rule import Description
from np_core.scanning.results import summarize
from np_core.system.text import counted, first_few, listed
from np_core.training.auditing import Audit
from np_core.training.evaluation import Evaluation
from np_core.training.trainer import Training
from np_core.training.under_attack import UnderAttack

_LISTED_FILES = 10


def listing(verb: str, files: Iterable[LeftOut]) -> list[str]:
    """A line for each reason, with the files that it applies to."""
    by_reason = defaultdict(list)
    for file in files:
        by_reason[file.reason].append(file.name)
    return [f"{verb} {first_few(names, _LISTED_FILES)}: {reason}" for reason, names in by_reason.items()]


def training_report(training: Training, output: Path) -> list[RenderableType]:
    card = training.model.card
    rows = table("Form", "Held-out accuracy", "Gives the verdict")
    for form, view in card.views.items():
        rows.add_row(form, accuracy(view.accuracy), "yes" if form is card.verdict and not card.joint else "")
    if card.joint:
        name = "all together, on new work" if card.joint.is_for_new_subjects else "all together"
        rows.add_row(name, accuracy(card.joint.accuracy), "yes")
    caveat: list[RenderableType] = []
    if card.joint and not card.joint.guard and len(card.authors) > 1:
        caveat = [Text(UNGUARDED), ""]
    opening = [USELESS_MODEL] if card.is_no_better_than_guessing else []
    opening.append(model_line(summarize(card)))
    if training.matched_by:
        opening.append(f"Matched the authors by {training.matched_by}: {listed(card.authors)}.")
    return [*map(plain, opening), "", rows, "", *caveat, plain(privacy_notice(output))]


def privacy_notice(output: Path) -> str:
    return (
        f"Wrote {output}. It holds the authors' names and source fragments, some of them readable: "
        "share it only as you would share the code."
    )


def evaluation_report(evaluation: Evaluation) -> list[RenderableType]:
    views = [*evaluation.views.values(), *filter(None, [evaluation.joint])]
    columns = ["Held out", "Files", *evaluation.views]
    if evaluation.joint:
        columns.append("verdict")
    rows = table(*columns)
    for folds in zip(*(view.folds for view in views), strict=True):
        rows.add_row(plain(folds[0].name), f"{folds[0].files:,}", *(f"{fold.accuracy:.1%}" for fold in folds))
    rows.add_section()
    tested = sum(fold.files for fold in evaluation.views[evaluation.form].folds)
    rows.add_row("All", f"{tested:,}", *(f"{view.accuracy:.1%}" for view in views), style="bold")
    rows.add_row("95% interval", "", *("{:.1%} to {:.1%}".format(*view.interval) for view in views))
    if attacks := [view.attack for view in views if view.attack]:
        rows.add_section()
        rows.add_row(
            "Sample, clean", f"{attacks[0].files:,}", *(f"{found.clean_accuracy:.1%}" for found in attacks)
        )
        _add_attack(rows, f"Under {attacks[0].mode} attack, {attacks[0].budget:,} queries", attacks)
        if (misnamed := attacks[-1].misnamed) is not None:
            rows.add_row("A wrong name, unmarked", "", *[""] * (len(attacks) - 1), f"{misnamed:.1%}")
    if attacks := [view.unseen_moves for view in views if view.unseen_moves]:
        _add_attack(rows, "Under only the moves kept out of training", attacks)
    baseline = f"always guessing the main one gets {evaluation.main_author_share:.1%}"
    notes = []
    if evaluation.joint and (attack := evaluation.joint.attack):
        forms = " and ".join(attack.mode.undone_by)
        notes.append(
            Text(f"{forms}: scored on the programs of the attack on the verdict. --form searches one.")
        )
    notes.append(Text(f"{evaluation.authors:,} authors; {baseline}."))
    if (commits := evaluation.commits) and commits.accuracy is not None:
        notes.append(
            Text(
                f"scan --since goes by the code that commits add. On {commits.tested:,} later commits of "
                f"known authors it gets {commits.accuracy:.1%}, and guessing {commits.main_author_share:.1%}."
            )
        )
    return [rows, "", *_white_box(evaluation), *notes]


def _add_attack(rows: Table, name: str, attacks: Sequence[UnderAttack]) -> None:
    rows.add_row(name, f"{attacks[0].files:,}", *(f"{found.accuracy:.1%}" for found in attacks), style="bold")
    rows.add_row("95% interval", "", *("{:.1%} to {:.1%}".format(*found.interval) for found in attacks))


def _white_box(evaluation: Evaluation) -> list[RenderableType]:
    by_attack = list(zip(*(view.white_box for view in evaluation.views.values()), strict=True))
    if not by_attack:
        return []
    rows = table("Method", "Norm", "Radius", *evaluation.views)
    for results in by_attack:
        cells = (f"{found.accuracy:.0%} ({found.impersonated:.0%})" for found in results)
        rows.add_row(results[0].method, results[0].norm, f"{results[0].radius:g}", *cells)
    title = (
        f"White-box stress test on {counted(by_attack[0][0].files, 'file')}: accuracy (and impersonation). "
        "It changes features, and the result need not be a program."
    )
    return [Text(title), "", rows, ""]


def audit_report(audit: Audit) -> list[RenderableType]:
    parts: list[RenderableType] = []
    if audit.misfits:
        rows = table("File", "Labelled", "Resembles", "Deviations")
        for misfit in audit.misfits:
            names = map(plain, (misfit.path, misfit.author, misfit.resembles))
            rows.add_row(*names, f"{misfit.deviations:.1f}")
        parts += [rows, ""]
    for trigger in audit.triggers:
        files = counted(len(trigger.paths), "file")
        parts.append(
            plain(f"A fragment in {files} points the {trigger.form} view to {trigger.author}:", "bold")
        )
        if trigger.line:
            parts.append(plain(f"  {trigger.paths[0]}:{trigger.line}: {trigger.text}"))
        parts += [*(plain(f"  {path}") for path in trigger.paths[bool(trigger.line) :]), ""]
    found = f"{counted(len(audit.misfits), 'misfit')} and {counted(len(audit.triggers), 'trigger')}"
    advice = " Check them by eye; train --prune leaves them out." if parts else ""
    return [*parts, Text(f"{audit.files:,} files by {audit.authors:,} authors: {found}.{advice}")]


def rules_table(rules: Sequence[Description]) -> Table:
    rows = table("Rule", "Form", "Safety", "Erases")
    for rule in rules:
        rows.add_row(rule.id, form_of(rule), rule.safety, plain(rule.habit))
    return rows


def habits_table(habits: Sequence[Habit]) -> Table:
    rows = table("Habit", "Fix", "Finds")
    for habit in habits:
        rows.add_row(habit.id, habit.remedy.safety if habit.remedy else "", plain(titles_of(habit)))
    return rows


def rule_page(rules: Sequence[Description], habits: Sequence[Habit]) -> Markdown:
    return Markdown("\n".join([*map(describe_rule, rules), *map(describe_habit, habits)]))


def doctor_table(diagnoses: Sequence[Diagnosis]) -> Table:
    rows = table("Check", "Result", "Detail")
    for found in diagnoses:
        rows.add_row(
            found.subject, Text("ok", "green") if found.ok else Text("failed", "red"), plain(found.detail)
        )
    return rows
