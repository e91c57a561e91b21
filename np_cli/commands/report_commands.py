"""The `scan` and `robustness` commands."""

from pathlib import Path
from typing import Annotated

from typer import Option

from np_cli.commands import options
from np_cli.commands.delivery import Delivery, outputs_of
from np_cli.commands.preparation import settings_for
from np_cli.formats import ReportFormat
from np_core import NpError
from np_core.analysis.selection import select
from np_core.attacks.modes import Mode
from np_core.scanning.pipeline import Request
from np_core.scanning.report import Command, Effort

BUDGET, HOOK_BUDGET = 200, 15

_HTML = "HTML report"


def scan(
    paths: options.Paths = None,
    model: options.ModelFile = None,
    train_on: options.TrainOn = None,
    output_format: options.ReportAs = ReportFormat.TEXT,
    output: options.OutputFile = None,
    also: options.Also = None,
    pseudonymize: options.Pseudonymize = False,
    pseudonym_key: options.PseudonymKey = None,
    since: options.Since = None,
    staged: options.Staged = False,
    hook: options.Hook = False,
    max_mismatches: options.MaxMismatches = None,
    max_exposure: options.MaxExposure = None,
    baseline: options.BaselineFile = None,
    write_baseline: options.WriteBaseline = None,
    functions: Annotated[
        bool, Option("--functions", help="Attribute each function too, even in a file with one author.")
    ] = False,
    sample: Annotated[
        int, Option(min=0, help="How many files to attack for its plot.", rich_help_panel=_HTML)
    ] = 10,
    mode: Annotated[
        Mode, Option(help=f"Which moves those attacks may use. {options.MODES}", rich_help_panel=_HTML)
    ] = Mode.WIDE,
    budget: Annotated[
        int, Option(min=1, metavar="QUERIES", help="Queries for each of them.", rich_help_panel=_HTML)
    ] = 100,
    author: options.Author = None,
    ignore: options.Ignore = None,
    max_findings: options.MaxFindings = None,
    labels: options.LabelsChoice = None,
    base_code: options.BaseCode = None,
    seed: options.Seed = None,
    compile_database: options.Database = None,
    std: options.Std = None,
    extra_args: options.ExtraArgs = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
) -> None:
    """Say who wrote each file, and check it against its owner. Without a model, learn from git history."""
    paths = paths or [Path()]
    settings = settings_for(paths[0], locals())
    if base_code and settings.model:
        raise NpError("--base-code acts when a model is made: give it to np-cli train, or use --train-on.")
    delivery = Delivery(outputs_of(output_format, output, also), pseudonymize, pseudonym_key, write_baseline)
    selection = select(paths, since=since, staged=staged, for_hook=hook)
    effort = Effort(mode, budget) if delivery.has_html else None
    delivery.make(Request(Command.SCAN, selection, effort, sample, functions=functions), settings)


def robustness(
    paths: options.Paths = None,
    model: options.ModelFile = None,
    train_on: options.TrainOn = None,
    mode: options.AttackMode = Mode.WIDE,
    budget: Annotated[
        int | None,
        Option(
            min=1,
            metavar="QUERIES",
            help="Queries for each attack.",
            show_default=f"{BUDGET}, or {HOOK_BUDGET} with --hook",
        ),
    ] = None,
    time_limit: options.TimeLimit = None,
    output_format: options.ReportAs = ReportFormat.TEXT,
    output: options.OutputFile = None,
    also: options.Also = None,
    pseudonymize: options.Pseudonymize = False,
    pseudonym_key: options.PseudonymKey = None,
    since: options.Since = None,
    staged: options.Staged = False,
    hook: options.Hook = False,
    min_robust: options.MinRobust = None,
    baseline: options.BaselineFile = None,
    write_baseline: options.WriteBaseline = None,
    labels: options.LabelsChoice = None,
    seed: options.Seed = None,
    compile_database: options.Database = None,
    std: options.Std = None,
    extra_args: options.ExtraArgs = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
) -> None:
    """Attack many files, and report for each view which answers held."""
    paths = paths or [Path()]
    settings = settings_for(paths[0], locals())
    delivery = Delivery(outputs_of(output_format, output, also), pseudonymize, pseudonym_key, write_baseline)
    effort = Effort(mode, budget or (HOOK_BUDGET if hook else BUDGET), time_limit)
    selection = select(paths, since=since, staged=staged, for_hook=hook)
    delivery.make(Request(Command.ROBUSTNESS, selection, effort), settings)
