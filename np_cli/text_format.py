"""Results as tables and sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text

from np_cli.exposure_format import exposure_lines, findings_table, score
from np_cli.habit_reference import describe_habit, titles_of
from np_cli.rule_reference import describe_rule, form_of
from np_cli.tables import counted, table
from np_cli.terminal import plain
from np_core.analysis import Status
from np_core.claims import Check
from np_core.doctor import Diagnosis
from np_core.exposure.habit import Habit
from np_core.learn.evaluation import Evaluation
from np_core.learn.samples import Labels, LeftOut
from np_core.learn.training import Training
from np_core.rewrite.rule import Rule
from np_core.scanning import FileResult, ModelSummary, Scan, summarize
from np_core.verdicts import Candidate

_CHECK_STYLES = {Check.CONSISTENT: "green", Check.MISMATCH: "bold red", Check.INCONCLUSIVE: "dim"}
_LABEL_SOURCES = {Labels.GIT: "git history", Labels.FOLDERS: "author folders", Labels.CSV: "a CSV file"}
_LISTED_FILES = 10
_DISGUISE_NOTE = "Possibly disguised: the views disagree as after an attack. A few honest files do too."

SEEN_NOTE = "This file or a close copy was trained on, so it was scored by a model that never saw it."


def best_few(candidates: Sequence[Candidate]) -> Text:
    shown = [found for rank, found in enumerate(candidates[:3]) if rank == 0 or found.probability >= 0.01]
    # Rounding must not turn evidence into certainty.
    return plain(", ".join(f"{found.author} {min(found.probability, 0.99):.0%}" for found in shown))


def model_line(model: ModelSummary) -> Text:
    stale, source = " (stale)" if model.stale else "", _LABEL_SOURCES[model.labels]
    return Text(
        f"Model: {model.authors:,} authors, {counted(model.files, 'file')}, from {source}. "
        f"Held-out accuracy on the {model.form} form is {model.accuracy:.1%}{stale}; "
        f"always guessing the main author gets {model.main_author_share:.1%}."
    )


def scan_report(scan: Scan) -> list[RenderableType]:
    parts: list[RenderableType] = [model_line(scan.model), "", _verdicts(scan.files)] if scan.model else []
    if len(scan.files) == 1 and (exposure := scan.files[0].exposure):
        parts += ["", *exposure_lines(exposure)]
    if (scan.model is None or len(scan.files) == 1) and any(file.findings for file in scan.files):
        parts += [*([""] if parts else []), findings_table(scan.files)]
    problems = [
        plain(f"{file.path} is {file.status}: {file.reason}", "yellow") for file in scan.files if file.reason
    ]
    parts += ["", *problems] if problems else []
    counts = Counter([*(file.status for file in scan.files), *(file.check for file in scan.files)])
    tally = ", ".join(f"{counts[kind]:,} {kind}" for kind in (*Status, *Check) if counts[kind])
    parts += ["", Text(f"{counted(len(scan.files), 'file')}: {tally}.")]
    if any(file.seen_in_training for file in scan.files):
        parts.append(Text(f"* {SEEN_NOTE}"))
    if any(file.possibly_disguised for file in scan.files):
        parts.append(Text(_DISGUISE_NOTE))
    if scan.model:
        bar = f"This model names an author above {min(scan.model.name_above, 0.99):.0%}."
        parts.append(Text(f"{bar} A prediction is evidence, not proof.", "dim"))
    return parts


def _verdicts(files: Sequence[FileResult]) -> Table:
    has_claims = any(file.claimed for file in files)
    users = {file.exposure.author for file in files if file.exposure and file.exposure.is_user}
    headers = (*["Your exposure"] * bool(users), *("Claimed", "Check") * has_claims)
    rows = table("File", "Author", "Best candidates", *headers)
    for file in sorted(files, key=lambda file: file.check is not Check.MISMATCH):
        author = (
            plain(file.author, "bold")
            if file.author
            else Text("unknown" if file.candidates else "skipped", "dim")
        )
        author.append(" (possibly disguised)" * file.possibly_disguised, "yellow")
        claim = [
            plain(file.claimed or ""),
            Text(file.check or "", _CHECK_STYLES[file.check] if file.check else ""),
        ]
        rows.add_row(
            plain(file.path + " *" * file.seen_in_training),
            author,
            best_few(file.candidates),
            *[score(file.exposure.score) if file.exposure else ""] * bool(users),
            *claim * has_claims,
        )
    return rows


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
    return [model_line(summarize(card)), "", rows, "", plain(privacy_notice(output))]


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
