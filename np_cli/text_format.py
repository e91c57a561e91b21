"""Training, evaluation, rules and diagnoses as tables and sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text

from np_cli.habit_reference import describe_habit, titles_of
from np_cli.rule_reference import describe_rule, form_of
from np_cli.tables import table
from np_cli.terminal import plain
from np_core.doctor import Diagnosis
from np_core.exposure.habit import Habit
from np_core.learn.evaluation import Evaluation
from np_core.learn.samples import LeftOut
from np_core.learn.training import Training
from np_core.reporting.words import model_line
from np_core.rewrite.rule import Rule
from np_core.scanning import summarize

_LISTED_FILES = 10


def listing(verb: str, files: Iterable[LeftOut]) -> list[str]:
    """A line for each reason, with the files that it applies to."""
    by_reason = defaultdict(list)
    for file in files:
        by_reason[file.reason].append(file.name)
    return [
        f"{verb} {', '.join(names[:_LISTED_FILES])}"
        + (f" and {len(names) - _LISTED_FILES:,} more" if len(names) > _LISTED_FILES else "")
        + f": {reason}"
        for reason, names in by_reason.items()
    ]


def training_report(training: Training, output: Path) -> list[RenderableType]:
    card = training.model.card
    rows = table("Form", "Held-out accuracy", "Gives the verdict")
    for form, view in card.views.items():
        rows.add_row(form, f"{view.accuracy:.1%}", "yes" if form is card.verdict else "")
    return [Text(model_line(summarize(card))), "", rows, "", plain(privacy_notice(output))]


def privacy_notice(output: Path) -> str:
    return (
        f"Wrote {output}. It holds the authors' names and source fragments, some of them readable: "
        "share it only as you would share the code."
    )


def evaluation_report(evaluation: Evaluation) -> list[RenderableType]:
    views = evaluation.views.values()
    rows = table("Held out", "Files", *evaluation.views)
    for folds in zip(*(view.folds for view in views), strict=True):
        rows.add_row(plain(folds[0].name), f"{folds[0].files:,}", *(f"{fold.accuracy:.1%}" for fold in folds))
    rows.add_section()
    rows.add_row("All", f"{evaluation.files:,}", *(f"{view.accuracy:.1%}" for view in views), style="bold")
    rows.add_row("95% interval", "", *("{:.1%} to {:.1%}".format(*view.interval) for view in views))
    attacks = [view.attack for view in views if view.attack]
    if attacks:
        rows.add_section()
        rows.add_row(
            "Sample, clean", f"{attacks[0].files:,}", *(f"{found.clean_accuracy:.1%}" for found in attacks)
        )
        name = f"Under {attacks[0].mode} attack, {attacks[0].budget:,} queries"
        rows.add_row(
            name, f"{attacks[0].files:,}", *(f"{found.accuracy:.1%}" for found in attacks), style="bold"
        )
        rows.add_row("95% interval", "", *("{:.1%} to {:.1%}".format(*found.interval) for found in attacks))
    baseline = f"always guessing the main one gets {evaluation.main_author_share:.1%}"
    return [rows, "", Text(f"{evaluation.authors:,} authors; {baseline}.")]


def rules_table(rules: Sequence[Rule]) -> Table:
    rows = table("Rule", "Form", "Safety", "Erases")
    for rule in rules:
        rows.add_row(rule.id, form_of(rule), rule.safety, plain(rule.habit))
    return rows


def habits_table(habits: Sequence[Habit]) -> Table:
    rows = table("Habit", "Fix", "Finds")
    for habit in habits:
        rows.add_row(habit.id, habit.remedy.safety if habit.remedy else "", plain(titles_of(habit)))
    return rows


def rule_page(rules: Sequence[Rule], habits: Sequence[Habit]) -> Markdown:
    return Markdown("\n".join([*map(describe_rule, rules), *map(describe_habit, habits)]))


def doctor_table(diagnoses: Sequence[Diagnosis]) -> Table:
    rows = table("Check", "Result", "Detail")
    for found in diagnoses:
        rows.add_row(
            found.subject, Text("ok", "green") if found.ok else Text("failed", "red"), plain(found.detail)
        )
    return rows
