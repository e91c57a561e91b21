"""The options that several commands share."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from np_cli.formats import ReportFormat
from np_cli.output.results import Format
from np_core.attacks.modes import Mode
from np_core.rewrite.forms import Form

_compiling = partial(Option, rich_help_panel="Compiling")
_learning = partial(Option, rich_help_panel="Learning")
_exposure = partial(Option, rich_help_panel="Exposure")
_checking = partial(Option, rich_help_panel="Hooks and CI")

CorpusSource = Annotated[
    Path,
    Argument(
        help="A folder or zip of the authors' files, a CSV with path,author columns, or a git repository."
    ),
]
Paths = Annotated[list[Path] | None, Argument(help="Files and folders.", show_default="this folder")]
MODES = (
    "matched: control flow, types and I/O. full: names, includes and helpers too. adaptive: only those "
    "three, starting from the standard form. wide: every rewrite. forge: also another author's template, "
    "macros, comments and layout."
)
AttackMode = Annotated[Mode, Option("--mode", help=f"Which moves the attack may use. {MODES}")]
AttackedForm = Annotated[
    Form | None, Option("--form", help="Attack this view alone.", show_default="the verdict")
]
Imitate = Annotated[
    Path | None,
    Option("--imitate", metavar="PATH", help="For --mode forge: a file or folder of the target's code."),
]
Budget = Annotated[int, Option("--budget", min=1, metavar="QUERIES", help="Queries for each attack.")]
TimeLimit = Annotated[
    float | None, Option("--time-limit", min=0.001, help="Seconds for each attack.", show_default="none")
]
OneForm = Annotated[Form | None, Option("--form", help="Use this form alone.", show_default="all")]
OutputFormat = Annotated[Format, Option("--format", help="How to print the result.")]
OutputFile = Annotated[Path | None, Option("--output", "-o", help="Write the result to this file.")]
ReportAs = Annotated[ReportFormat, Option("--format", help="How to print the result.")]
Also = Annotated[
    list[str] | None, Option("--also", metavar="FORMAT=FILE", help="Write another format too. Repeatable.")
]
Pseudonymize = Annotated[
    bool, Option("--pseudonymize", help="Replace people's names, in paths and code too.")
]
PseudonymKey = Annotated[
    Path | None, Option("--pseudonym-key", help="Pseudonymize, and keep who is who in this CSV file.")
]
Since = Annotated[
    str | None, _checking("--since", metavar="REF", help="Only files changed since this branch or commit.")
]
Staged = Annotated[bool, _checking("--staged", help="Only staged files, as they are staged.")]
Hook = Annotated[
    bool, _checking("--hook", help="Reuse the model of git history, and pass over vendored files.")
]
WholeFiles = Annotated[
    bool,
    _checking(
        "--whole-files", help="With --hook, --staged or --since: go by every line, not only the changed ones."
    ),
]
WriteBaseline = Annotated[
    Path | None, _checking("--write-baseline", help="Accept today's results into this file.")
]
LearnerChoice = Annotated[str, _learning("--learner", metavar="linear|rf|lstm", help="The kind of model.")]
Adversarial = Annotated[bool, _learning("--adversarial", help="Also learn from attacks on the files. Slow.")]
Pgd = Annotated[
    float,
    _learning(
        "--pgd",
        min=0,
        metavar="RADIUS",
        help="Also train an LSTM on gradient attacks of this radius, such as 0.1.",
    ),
]

# The options that override a setting, by its name.
SETTINGS = {
    "model": Option("--model", "-m", help="A model file made by train."),
    "train_on": Option(help="Learn from this source first."),
    "mine": _exposure(metavar="PATH", help="Your other files: go by how well a file links to these alone."),
    "max_mismatches": _checking(min=0, help="Exit with 1 past this many mismatches."),
    "max_exposure": _checking(
        min=0, max=100, metavar="SCORE", help="Exit with 1 if a file's exposure, from 0 to 100, is higher."
    ),
    "min_robust": _checking(
        min=0, max=1, metavar="FRACTION", help="Exit with 1 if a smaller share of the verdicts holds."
    ),
    "baseline": _checking(help="Fail only on what is worse than in this file."),
    "author": _exposure(help="Who you are.", show_default="git's user"),
    "ignore": _exposure(metavar="RULE", help="A habit to pass over. Repeatable."),
    "max_findings": _exposure(min=0, help="The most for one file.", show_default="8"),
    "labels": _learning(help="Where authors' names come from, if not as the source suggests."),
    "author_pattern": _learning(metavar="REGEX", help="Its first group, in a file's path, is the author."),
    "roster": _learning(
        metavar="CSV", help="The class list: each student's name, and number, login or address."
    ),
    "base_code": _learning(help="Starter code that is no one's style: a file or folder. Repeatable."),
    "known": _checking(
        metavar="PATH", help="Solutions that are no student's, such as last year's. Repeatable."
    ),
    "min_share": _checking(
        min=0,
        max=1,
        metavar="FRACTION",
        help="Also list unflagged pairs, down to this share.",
    ),
    "group": _learning(metavar="REGEX", help="Hold out together the files whose paths give the same match."),
    "seed": _learning(
        min=0, max=2**32 - 1, help="Seeds the folds, the learner and the attack.", show_default="0"
    ),
    "compile_database": _compiling(
        "-p",
        "--compile-database",
        metavar="DIR",
        help="The folder of compile_commands.json or compile_flags.txt.",
    ),
    "std": _compiling(help="The standard, such as c++20 or c11. It counts for the files of its language."),
    "extra_args": _compiling("--extra-arg", help="Any other compile flag. Repeatable."),
    "jobs": Option("--jobs", "-j", min=1, help="Worker processes.", show_default="one per core"),
    "timeout": Option(min=0.001, help="Seconds allowed for one file.", show_default="120"),
    "scheduler": Option(metavar="ADDRESS", help="Send the work, and the code, to this Dask cluster."),
    "checkpoints": Option(metavar="DIR", help="Keep finished fits and attacks here, and resume from them."),
}
