"""The `np-cli` commands. Exit status: 0 done, 1 findings past a threshold that the user set, 2 failure."""

import os
import sys
import traceback
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import np_core
from np_cli.commands import attack_command, corpus_commands, fix_command, options, report_commands
from np_cli.commands.exit_status import FAILURE, INTERRUPTED
from np_cli.commands.options import Format
from np_cli.commands.preparation import settings_for
from np_cli.output import normal_forms, terminal, text_format
from np_cli.output.json_format import as_json
from np_cli.output.rule_reference import form_of
from np_core import NpError
from np_core.doctor import diagnose
from np_core.habits.catalog import HABITS
from np_core.rewrite.forms import Form
from np_core.rewrite.rule_order import RULES, STRICT_RULES
from np_core.system.files import is_cpp, require_sources

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        terminal.write(f"np-cli {version('normalize-and-predict')}\n")
        raise typer.Exit


@app.callback()
def overview(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Tell who wrote C++ code, even when it was disguised.

    A prediction is evidence, not proof, and no rewrite makes code anonymous. Code leaves this machine
    only with --scheduler.
    """


app.command()(corpus_commands.train)
app.command()(report_commands.scan)


@app.command()
def normalize(
    paths: Annotated[list[Path], Argument(help="Files and folders.")],
    form: Annotated[Form, Option(help="The form to print.")] = Form.STANDARD,
    diff: Annotated[bool, Option("--diff", help="Print what changes.")] = False,
    output_dir: Annotated[
        Path | None, Option(help="Write the forms here, under the same relative paths.")
    ] = None,
    database: options.Database = None,
    std: options.Std = None,
    extra_args: options.ExtraArgs = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
) -> None:
    """Print the normal form that models see. Never edits a file in place."""
    settings = settings_for(
        paths[0], jobs=jobs, timeout=timeout, compile_database=database, std=std, extra_args=extra_args
    )
    files = require_sources(paths)
    targets = normal_forms.mirrored_paths(files, paths, output_dir) if output_dir else {}
    with terminal.progress_bars() as progress:
        forms = np_core.normalize(files, form=form, settings=settings, progress=progress)
    normal_forms.emit(forms, targets, diff)
    if all(found.text is None for found in forms):
        raise typer.Exit(FAILURE)


app.command()(fix_command.fix)
app.command()(attack_command.attack)
app.command()(report_commands.robustness)
app.command()(corpus_commands.evaluate)
app.command()(corpus_commands.audit)


@app.command()
def rules(
    rule: Annotated[str | None, Argument(help="The rule to explain.")] = None,
    output_format: options.OutputFormat = Format.TEXT,
) -> None:
    """List the normalizing rules and the habits that findings report, or explain one with examples."""
    known = (*RULES, *STRICT_RULES)
    chosen = [found for found in known if rule in (None, found.id)]
    habits = [habit for habit in HABITS.values() if rule in (None, habit.id)]
    if not chosen and not habits:
        names = dict.fromkeys([*(found.id for found in known), *HABITS])
        raise NpError(f"There is no rule {rule!r}. The rules are: {', '.join(names)}.")
    if output_format is Format.JSON:
        entries = [
            {"id": found.id, "form": form_of(found), "safety": found.safety, "explanation": found.explanation}
            for found in chosen
        ]
        described = [
            {"id": habit.id, "fix": habit.remedy and habit.remedy.safety, "explanation": habit.advice}
            for habit in habits
        ]
        terminal.write(as_json({"rules": entries, "habits": described}))
    elif rule:
        terminal.show(text_format.rule_page(chosen, habits))
    else:
        terminal.show(text_format.rules_table(chosen), "", text_format.habits_table(habits))


@app.command()
def doctor(output_format: options.OutputFormat = Format.TEXT) -> None:
    """Check libclang, the compiler's headers, the cache and the settings."""
    diagnoses = diagnose()
    if output_format is Format.JSON:
        terminal.write(as_json({"checks": diagnoses}))
    else:
        terminal.show(text_format.doctor_table(diagnoses))
    if not all(found.ok for found in diagnoses):
        raise typer.Exit(FAILURE)


def _as_file_if_one(argument: str) -> str:
    """Neither pre-commit nor a shell's `*` keeps a file called `-o.cpp` from being read as an option."""
    is_file = argument.startswith("-") and is_cpp(Path(argument)) and os.path.lexists(argument)
    return "./" * is_file + argument


def main() -> None:
    sys.argv[1:] = map(_as_file_if_one, sys.argv[1:])
    try:
        app()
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
