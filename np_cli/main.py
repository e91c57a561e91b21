"""The `np-cli` commands. Exit status: 0 done, 1 findings past a threshold that the user set, 2 failure."""

import os
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from np_cli.commands.exit_status import FAILURE, INTERRUPTED
from np_cli.output import terminal
from np_core import NpError
from np_core.system.languages import is_code

_MODULES = {
    "compare": "compare_command",
    "train": "corpus_commands",
    "scan": "report_commands",
    "normalize": "normalize_command",
    "fix": "fix_command",
    "attack": "attack_command",
    "robustness": "report_commands",
    "evaluate": "corpus_commands",
    "audit": "corpus_commands",
    "rules": "help_commands",
    "doctor": "help_commands",
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        terminal.write(f"np-cli {version('normalize-and-predict')}\n")
        raise typer.Exit


def overview(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Tell who wrote C or C++ code, even when it was disguised.

    A prediction is evidence, not proof, and no rewrite makes code anonymous. Code leaves this machine
    only with --scheduler.
    """


def _app(arguments: list[str]) -> typer.Typer:
    """A command that is named need not wait for the others' imports."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(overview)
    for name in _MODULES.keys() & arguments[:1] or _MODULES:
        app.command()(getattr(import_module(f"np_cli.commands.{_MODULES[name]}"), name))
    return app


def _as_file_if_one(argument: str) -> str:
    """Neither pre-commit nor a shell's `*` keeps a file called `-o.cpp` from being read as an option."""
    is_file = argument.startswith("-") and is_code(Path(argument)) and os.path.lexists(argument)
    return f"./{argument}" if is_file else argument


def main() -> None:
    sys.argv[1:] = map(_as_file_if_one, sys.argv[1:])
    try:
        _app(sys.argv[1:])()
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            terminal.tell("interrupted", "each file is either finished or as it was.", "yellow")
        raise
    except NpError as error:
        terminal.tell("error", error, "bold red")
        sys.exit(FAILURE)
    except Exception as error:
        # Before Python 3.13, resolving a loop of symbolic links wraps the system's error.
        cause = error.__context__ if isinstance(error, RuntimeError) else error
        if isinstance(cause, OSError):
            terminal.tell(
                "error", f"{cause.filename}: {cause.strerror}" if cause.filename else cause, "bold red"
            )
        else:
            traceback.print_exc()
        sys.exit(FAILURE)  # Python's own status, 1, would read as "findings"
