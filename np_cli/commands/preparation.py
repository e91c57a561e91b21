"""What the commands do before their work: settle the settings, and check where output will go."""

from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from np_core import NpError, Settings, load_settings
from np_core.system.files import is_cpp


def settings_for(start: Path, arguments: Mapping[str, Any]) -> Settings:
    """The arguments that are named like settings, then the settings above `start` or the working folder."""
    given = {field.name: arguments.get(field.name) for field in fields(Settings)}
    found = load_settings(start)
    found = load_settings() if found == Settings() else found
    if given["model"] and given["train_on"]:
        raise NpError("Give --model or --train-on, not both.")
    if given["model"] or given["train_on"]:  # either flag overrides both settings
        found = replace(found, model=None, train_on=None)
    return found.overridden(**{name: tuple(it) if isinstance(it, list) else it for name, it in given.items()})


def check_output(
    output: Path | None, *inputs: Path | None, may_be_cpp: bool = False, option: str = "--output"
) -> None:
    """Fail before the long work rather than after it."""
    if output and output.resolve() in [path.resolve() for path in inputs if path]:
        raise NpError(f"{option} names the input {output}, which would be overwritten; name another file.")
    if output and output.is_dir():
        raise NpError(f"{option} names the folder {output}; name a file.")
    if output and is_cpp(output) and not may_be_cpp:
        raise NpError(f"{option} names the C++ file {output}, which would be overwritten; name another file.")
