"""The commands that explain the rules and check the machine."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from np_cli.commands import options
from np_cli.commands.exit_status import FAILURE
from np_cli.commands.preparation import settings_for
from np_cli.output import terminal, text_format
from np_cli.output.results import Format, as_json
from np_cli.output.rule_reference import form_of
from np_core import NpError
from np_core.doctor import diagnose
from np_core.habits.catalog import HABITS
from np_core.rewrite.canonical.catalog import PASSES
from np_core.rewrite.rule_order import RULES


def rules(
    rule: Annotated[str | None, Argument(help="The rule to explain.")] = None,
    output_format: options.OutputFormat = Format.TEXT,
) -> None:
    """List the normalizing rules and the habits that findings report, or explain one with examples."""
    known = (*RULES, *PASSES)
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


def doctor(
    file: Annotated[Path | None, Argument(help="Also show this file's language, flags and status.")] = None,
    output_format: options.OutputFormat = Format.TEXT,
    compile_database: Annotated[Path | None, options.SETTINGS["compile_database"]] = None,
    std: Annotated[str | None, options.SETTINGS["std"]] = None,
    extra_args: Annotated[list[str] | None, options.SETTINGS["extra_args"]] = None,
) -> None:
    """Check libclang, the compilers' headers, the cache, git and the settings."""
    given = {"compile_database": compile_database, "std": std, "extra_args": extra_args}
    diagnoses = diagnose(file, settings_for(file, given) if file else None)
    output_format.show({"checks": diagnoses}, text_format.doctor_table(diagnoses))
    if not all(found.ok for found in diagnoses):
        raise typer.Exit(FAILURE)
