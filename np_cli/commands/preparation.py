"""What the commands do before their work: settle the settings, and check where output will go."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import np_core
from np_core import NpError, Settings
from np_core.system.files import is_cpp


def settings_for(start: Path, **given: Any) -> Settings:
    """Flags, then the settings above the path that was named, then those above the working folder."""
    found = np_core.load_settings(start)
    lists = {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    return (np_core.load_settings() if found == Settings() else found).overridden(**given | lists)


def with_model_source(settings: Settings, model: Path | None, train_on: Path | None) -> Settings:
    """Either flag overrides both settings."""
    if model and train_on:
        raise NpError("Give --model or --train-on, not both.")
    return replace(settings, model=model, train_on=train_on) if model or train_on else settings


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
