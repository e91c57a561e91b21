"""The commands that read a labelled corpus."""

from pathlib import Path
from typing import Annotated

from typer import Option

import np_core
from np_cli.commands import options
from np_cli.commands.preparation import check_output, with_settings
from np_cli.output import terminal, text_format
from np_cli.output.results import Format, as_json
from np_core import Settings
from np_core.attacks.modes import Mode
from np_core.corpus.splits import Split
from np_core.features.extraction import Learner
from np_core.scanning.results import summarize

_SETTINGS = ("labels", "author_pattern", "roster", "base_code", "group", "seed", "scheduler", "checkpoints")


@with_settings(*_SETTINGS)
def train(
    settings: Settings,
    source: options.CorpusSource,
    output: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    form: options.OneForm = None,
    output_format: options.OutputFormat = Format.TEXT,
    learner: options.LearnerChoice = Learner.LINEAR.value,
    adversarial: options.Adversarial = False,
    pgd: options.Pgd = 0,
    prune: Annotated[bool, Option("--prune", help="Leave out the files that audit finds.")] = False,
) -> None:
    """Learn authors from labelled code, and write a model file."""
    check_output(output, source, settings.roster)
    with terminal.progress_bars() as progress:
        training = np_core.train(
            source,
            form=form,
            learner=learner,
            adversarial=adversarial,
            pgd=pgd,
            prune=prune,
            settings=settings,
            progress=progress,
        )
    np_core.save_model(training.model, output)
    terminal.warn(*training.warnings, *text_format.listing("left out", training.left_out))
    terminal.warn(*text_format.listing("only partly analysed", training.partial))
    if output_format is Format.JSON:
        terminal.write(as_json({"model": summarize(training.model.card), "left_out": training.left_out}))
        terminal.warn(text_format.privacy_notice(output))
    else:
        terminal.show(*text_format.training_report(training, output))


@with_settings(*_SETTINGS)
def evaluate(
    settings: Settings,
    source: options.CorpusSource,
    form: options.OneForm = None,
    attack: Annotated[
        Mode | None, Option(help=f"Also attack a sample of the held-out files. {options.MODES}")
    ] = None,
    budget: options.Budget = 500,
    sample: Annotated[int, Option(min=1, help="How many files to attack.")] = 100,
    white_box: Annotated[
        bool, Option("--white-box", help="Also run gradient attacks on the sample's features.")
    ] = False,
    split: Annotated[Split, Option(help="How files are held out; time needs git history.")] = Split.RANDOM,
    output_format: options.OutputFormat = Format.TEXT,
    learner: options.LearnerChoice = Learner.LINEAR.value,
    adversarial: options.Adversarial = False,
    pgd: options.Pgd = 0,
) -> None:
    """Measure accuracy on held-out files, by cross-validation."""
    with terminal.progress_bars() as progress:
        evaluation = np_core.evaluate(
            source,
            form=form,
            learner=learner,
            attack=attack,
            budget=budget,
            sample=sample,
            adversarial=adversarial,
            pgd=pgd,
            white_box=white_box,
            split=split,
            settings=settings,
            progress=progress,
        )
    terminal.warn(*evaluation.warnings, *text_format.listing("left out", evaluation.left_out))
    output_format.show(evaluation, *text_format.evaluation_report(evaluation))


@with_settings(*_SETTINGS)
def audit(
    settings: Settings, source: options.CorpusSource, output_format: options.OutputFormat = Format.TEXT
) -> None:
    """Find training files that do not fit their author, and fragments that act as backdoors."""
    with terminal.progress_bars() as progress:
        found = np_core.audit(source, settings=settings, progress=progress)
    terminal.warn(*found.warnings, *text_format.listing("left out", found.left_out))
    output_format.show(found, *text_format.audit_report(found))
