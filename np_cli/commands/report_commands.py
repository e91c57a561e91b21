"""The `scan` and `robustness` commands."""

from pathlib import Path
from typing import Annotated

from typer import Option

from np_cli.commands import options
from np_cli.commands.delivery import Delivery, outputs_of
from np_cli.commands.preparation import with_settings
from np_cli.formats import ReportFormat
from np_core import Settings
from np_core.analysis.selection import select
from np_core.attacks.modes import Mode
from np_core.scanning.pipeline import Request
from np_core.scanning.report import Command, Effort

BUDGET = 200
HOOK_BUDGET = 49  # the most at which the search takes long steps; with short ones, 100 queries find no more
_PLOT_SAMPLE = 10
_PLOT_BUDGET = 100

_HTML = "HTML report"
_SETTINGS = ("model", "train_on", "mine", "baseline", "labels", "author_pattern", "roster", "seed")
_OF_A_CLASS = ("max_mismatches", "base_code", "known", "min_share")


@with_settings(*_SETTINGS, *_OF_A_CLASS, "max_exposure", "author", "ignore", "max_findings")
def scan(
    settings: Settings,
    paths: options.Paths = None,
    output_format: options.ReportAs = ReportFormat.TEXT,
    output: options.OutputFile = None,
    also: options.Also = None,
    pseudonymize: options.Pseudonymize = False,
    pseudonym_key: options.PseudonymKey = None,
    since: options.Since = None,
    staged: options.Staged = False,
    hook: options.Hook = False,
    whole_files: options.WholeFiles = False,
    write_baseline: options.WriteBaseline = None,
    lists_all: Annotated[
        bool, Option("--all", help="List every file and finding, not only what needs action.")
    ] = False,
    functions: Annotated[
        bool, Option("--functions", help="Attribute each function too, even in a file with one author.")
    ] = False,
    sample: Annotated[
        int | None,
        Option(
            min=0,
            help="Attack so many files, and add a plot of that and the model's confusion matrix.",
            show_default=f"none, or {_PLOT_SAMPLE} with an option below",
            rich_help_panel=_HTML,
        ),
    ] = None,
    mode: Annotated[
        Mode | None,
        Option(
            help=f"Which moves those attacks may use. {options.MODES}",
            show_default=str(Mode.WIDE),
            rich_help_panel=_HTML,
        ),
    ] = None,
    budget: Annotated[
        int | None,
        Option(
            min=1,
            metavar="QUERIES",
            help="Queries for each of them.",
            show_default=str(_PLOT_BUDGET),
            rich_help_panel=_HTML,
        ),
    ] = None,
    imitate: Annotated[
        Path | None,
        Option(metavar="PATH", help="For --mode forge: the target's code.", rich_help_panel=_HTML),
    ] = None,
) -> None:
    """Say who wrote each file, check a class or a change, and find copies. It can learn from git history."""
    delivery = Delivery(outputs_of(output_format, output, also), pseudonymize, pseudonym_key, write_baseline)
    is_whole = whole_files or write_baseline is not None
    selection = select(
        paths or [Path()], since=since, staged=staged, for_hook=hook, whole_files=is_whole, may_be_class=True
    )
    if sample is None:
        sample = _PLOT_SAMPLE if mode or budget or imitate else 0
    effort = None
    if delivery.has_html and sample:
        effort = Effort(mode or Mode.WIDE, budget or _PLOT_BUDGET, imitate=imitate)
    delivery.make(
        Request(Command.SCAN, selection, effort, sample, functions=functions, lists_all=lists_all), settings
    )


@with_settings(*_SETTINGS, "min_robust")
def robustness(
    settings: Settings,
    paths: options.Paths = None,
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
    form: options.AttackedForm = None,
    imitate: options.Imitate = None,
    output_format: options.ReportAs = ReportFormat.TEXT,
    output: options.OutputFile = None,
    also: options.Also = None,
    pseudonymize: options.Pseudonymize = False,
    pseudonym_key: options.PseudonymKey = None,
    since: options.Since = None,
    staged: options.Staged = False,
    hook: options.Hook = False,
    write_baseline: options.WriteBaseline = None,
) -> None:
    """Attack many files, and report what becomes of the answer, and of each view."""
    delivery = Delivery(outputs_of(output_format, output, also), pseudonymize, pseudonym_key, write_baseline)
    effort = Effort(mode, budget or (HOOK_BUDGET if hook else BUDGET), time_limit, form, imitate)
    selection = select(
        paths or [Path()],
        since=since,
        staged=staged,
        for_hook=hook,
        whole_files=True,
        may_be_class=True,
        for_attacks=True,
    )
    delivery.make(Request(Command.ROBUSTNESS, selection, effort), settings)
