"""`np-cli attack`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import np_core
from np_cli.commands import options
from np_cli.commands.preparation import check_output, with_settings
from np_cli.output import attack_format, terminal
from np_cli.output.results import Format
from np_core import NpError, Settings
from np_core.attacks.modes import Mode
from np_core.training.model_source import choose_model


@with_settings("model", "mine", "seed")
def attack(
    settings: Settings,
    file: Annotated[Path, Argument(help="The C or C++ file to rewrite. It is never changed.")],
    author: Annotated[str | None, Option(help="Whose file it is.", show_default="the best candidate")] = None,
    target: Annotated[str | None, Option(help="Impersonate this author, rather than evade.")] = None,
    mode: options.AttackMode = Mode.WIDE,
    budget: options.Budget = 500,
    time_limit: options.TimeLimit = None,
    form: options.AttackedForm = None,
    imitate: options.Imitate = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write the attacked program here.")] = None,
    output_format: options.OutputFormat = Format.TEXT,
    run_with: Annotated[
        Path | None,
        Option(
            metavar="INPUT", help="Compile and run both programs on this input. Only for code that you trust."
        ),
    ] = None,
    run_timeout: Annotated[float, Option(min=0.001, help="Seconds allowed for each of those runs.")] = 10,
) -> None:
    """Search for mechanical rewrites that change whom a file points to."""
    check_output(output, file, *settings.model_sources, run_with, imitate, may_be_code=True)
    if not file.is_file():
        raise NpError(
            f"{file} is not a file. To attack a folder, use np-cli robustness."
            if file.is_dir()
            else f"There is no file at {file}."
        )
    for folder, whose in ((settings.mine, "your own files"), (imitate, "the files to imitate")):
        if output and folder and output.exists() and output.resolve().is_relative_to(folder.resolve()):
            raise NpError(f"--output names {output}, one of {whose}; name another file.")
    with terminal.progress_bars() as progress:
        chosen = choose_model(file, settings, progress)
        if chosen.model is None:
            raise NpError(
                "There is no model to attack: give --mine with your other files, or --model with a file made "
                "by np-cli train."
            )
        result = np_core.attack(
            file,
            model=chosen.model,
            author=author,
            target=target,
            mode=mode,
            budget=budget,
            time_limit=time_limit,
            form=form,
            imitate=imitate,
            run_with=run_with,
            run_timeout=run_timeout,
            settings=settings,
            progress=progress,
        )
    stale = chosen.model.card.warnings()
    warnings = (*chosen.warnings, *(warning for warning in result.warnings if warning not in stale))
    terminal.warn(*warnings)
    if result.reason:
        terminal.warn(f"{file} is {result.status}: {result.reason}")
    if result.run and not result.run.same_output:
        terminal.warn(result.run.detail)
    if output:
        terminal.write(result.text, output)
    report = attack_format.attack_report(result)
    output_format.show(replace(result, warnings=warnings), *report, width=terminal.NARROW)
