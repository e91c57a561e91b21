"""What a user chose for a workspace by a command. It is kept outside the workspace, which may be public."""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field, structs

from np_core.system.atomic import replacing
from np_core.system.cache import digest, state_folder
from np_core.system.errors import NpError
from np_core.system.serialization import InvalidData, from_json, from_plain, to_json
from np_core.system.text import read_text


class Switches(Struct, frozen=True):
    """The settings that only an editor has."""

    enable: bool = True
    lens: bool = True
    findings: bool = True
    learn: Literal["ask", "always", "never"] = "ask"

    @property
    def show_anything(self) -> bool:
        return self.enable and (self.lens or self.findings)


class _Choice(Struct):
    value: Any
    over: Any = None  # the editor's own setting at the time. Once that changes, it counts again.


class _Choices(Struct):
    folder: str
    settings: dict[str, _Choice] = field(default_factory=dict)
    may_learn: bool | None = None  # None until the user has been asked


def with_choices(folder: Path, editor_settings: dict[str, Any]) -> dict[str, Any]:
    chosen = _read(folder).settings.items()
    return editor_settings | {
        key: choice.value for key, choice in chosen if choice.over == editor_settings.get(key)
    }


def split_switches(table: dict[str, Any]) -> tuple[Switches, dict[str, Any], list[str]]:
    """With the other settings, less the empty ones, and what is wrong. One bad switch spoils no other."""
    others = {key: value for key, value in table.items() if value not in (None, "", [])}
    own = {}
    problems = []
    for key in [name for name in Switches.__struct_fields__ if name in others]:
        try:
            own[key] = getattr(from_plain({key: others.pop(key)}, Switches), key)
        except InvalidData as error:
            problems.append(f"The editor's np settings: {error}.")
    return Switches(**own), others, problems


def choose(folder: Path, key: str, value: object, over: object) -> None:
    earlier = _readable(folder)
    _write(folder, structs.replace(earlier, settings=earlier.settings | {key: _Choice(value, over)}))


def forget(folder: Path, key: str) -> None:
    if (choices := _readable(folder)).settings.pop(key, None):
        _write(folder, choices)


def may_learn(repository: Path) -> bool | None:
    return _readable(repository).may_learn


def allow_learning(repository: Path, is_allowed: bool) -> None:
    _write(repository, structs.replace(_readable(repository), may_learn=is_allowed))


def _file(folder: Path) -> Path:
    return state_folder() / "workspaces" / f"{digest(str(folder))}.json"


def _read(folder: Path) -> _Choices:
    if not (file := _file(folder)).is_file():
        return _Choices(str(folder))
    try:
        return from_json(read_text(file), _Choices)
    except InvalidData as error:
        raise NpError(
            f"Your choices for {folder} in {file} cannot be read, so make them again: {error}."
        ) from error


def _readable(folder: Path) -> _Choices:
    try:
        return _read(folder)
    except NpError:
        return _Choices(str(folder))  # reading the settings has warned of it


def _write(folder: Path, choices: _Choices) -> None:
    with replacing(_file(folder)) as temporary:
        temporary.write_bytes(to_json(choices))
