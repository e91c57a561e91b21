"""What the commands do before their work: settle the settings, and check where output will go."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from np_cli.commands.options import SETTINGS
from np_core import NpError, Settings, load_settings
from np_core.system.languages import is_code

_Command = Callable[..., None]
_TYPES = get_type_hints(Settings)
_OF_EVERY_COMMAND = ("compile_database", "std", "extra_args", "jobs", "timeout")


def with_settings(*names: str) -> Callable[[_Command], _Command]:
    """Adds an option for each of these settings. The command takes the settings, then its path or paths."""
    shared = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_option_for(name))
        for name in SETTINGS
        if name in (*names, *_OF_EVERY_COMMAND)
    ]

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            given = {parameter.name: arguments.pop(parameter.name) for parameter in shared}
            named = arguments[own[0].name] or Path()
            command(settings_for(named if isinstance(named, Path) else named[0], given), **arguments)

        _, *own = signature(command).parameters.values()
        vars(run)["__signature__"] = Signature([*own, *shared])
        return run

    return decorate


def _option_for(setting: str) -> object:
    kind = _TYPES[setting]
    repeated: Any = GenericAlias(list, get_args(kind)[:1])
    return Annotated[(repeated if get_origin(kind) is tuple else kind) | None, SETTINGS[setting]]


def settings_for(start: Path, given: Mapping[str, Any]) -> Settings:
    """What is given, then the settings above `start` or the working folder."""
    found = load_settings(start)
    found = load_settings() if found == Settings() else found
    sources = [f"--{name.replace('_', '-')}" for name in ("model", "train_on", "mine") if given.get(name)]
    if len(sources) > 1:
        raise NpError(f"Give {sources[0]} or {sources[1]}, not both.")
    if sources:  # any of these flags overrides all three settings
        found = found.without_model()
    if given.get("base_code") and "model" in given and (given["model"] or (found.model and not found.mine)):
        raise NpError("--base-code acts when a model is made: give it to np-cli train, or use --train-on.")
    return found.overridden(
        **{name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    )


def check_output(
    output: Path | None, *inputs: Path | None, may_be_code: bool = False, option: str = "--output"
) -> None:
    """Fail before the long work rather than after it."""
    if output and output.resolve() in [path.resolve() for path in inputs if path]:
        raise NpError(f"{option} names the input {output}, which would be overwritten; name another file.")
    if output and output.is_dir():
        raise NpError(f"{option} names the folder {output}; name a file.")
    if output and is_code(output) and not may_be_code:
        raise NpError(
            f"{option} names the C or C++ file {output}, which would be overwritten; name another file."
        )
