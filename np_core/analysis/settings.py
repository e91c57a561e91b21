"""The one settings type. A settings file comes with a repository, so it is read as untrusted data."""

import os
import tomllib
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, cast

from msgspec import Meta

from np_core.cpp.flag_finder import FlagFinder
from np_core.cpp.flags import STANDARD, Flags, sift
from np_core.system.errors import NpError
from np_core.system.serialization import UNIT_INTERVAL, InvalidData, from_plain
from np_core.system.text import read_text

MAX_FINDINGS = 8


class Labels(StrEnum):
    """Where the authors' names come from."""

    FOLDERS = "folders"
    CSV = "csv"
    GIT = "git"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The limits are checked when a table is read. Every path that one can give is only ever read."""

    model: Path | None = None
    train_on: Path | None = None
    labels: Labels | None = None
    base_code: tuple[Path, ...] = ()
    group: str | None = None
    compile_database: Path | None = None
    std: str | None = None
    extra_args: tuple[str, ...] = ()
    jobs: Annotated[int, Meta(ge=1, le=256)] | None = None
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    timeout: Annotated[float, Meta(gt=0, le=3600)] = 120  # seconds for one file
    author: str | None = None  # who the user says they are
    ignore: tuple[str, ...] = ()
    max_findings: Annotated[int, Meta(ge=0)] = MAX_FINDINGS
    max_exposure: Annotated[float, Meta(ge=0, le=100)] | None = None
    max_mismatches: Annotated[int, Meta(ge=0)] | None = None
    min_robust: Annotated[float, UNIT_INTERVAL] | None = None
    baseline: Path | None = None
    scheduler: str | None = None
    checkpoints: Path | None = None
    mine: Path | None = None  # the user's own files
    author_pattern: str | None = None
    roster: Path | None = None
    known: tuple[Path, ...] = ()  # solutions that are no student's
    min_share: Annotated[float, UNIT_INTERVAL] | None = None  # how far down to list pairs of files

    @property
    def workers(self) -> int:
        available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.jobs or available or 1

    def overridden(self, **given: Any) -> "Settings":
        """These settings, with each value that was given in place of its own."""
        return replace(self, **{name: value for name, value in given.items() if value not in (None, ())})

    @property
    def model_sources(self) -> tuple[Path, ...]:
        """Those that are set. The first counts."""
        return tuple(filter(None, (self.mine, self.model, self.train_on)))

    def without_model(self) -> "Settings":
        return replace(self, mine=None, model=None, train_on=None)

    def flag_finder(self) -> FlagFinder:
        if self.std and not STANDARD.fullmatch(self.std):
            raise NpError(
                f"{self.std!r} is not a C++ standard, nor one of C; write it as c11, c++17 or gnu++20."
            )
        flags, others = sift(self.extra_args, Path.cwd())
        standard = (f"-std={self.std}",) if self.std else ()
        return FlagFinder(self.compile_database, flags + Flags((*standard, *others)))


_FOR_FLAGS_ONLY = ("scheduler", "checkpoints")  # they send code elsewhere and write files
_KEYS = {
    field.name.replace("_", "-"): field for field in fields(Settings) if field.name not in _FOR_FLAGS_ONLY
}


def load_settings(start: Path | str = ".") -> Settings:
    """From the nearest `np.toml`, or `pyproject.toml` with a `[tool.np]` table, at or above `start`."""
    start = Path(start).resolve()
    for folder in (start, *start.parents):
        for file in (folder / "np.toml", folder / "pyproject.toml"):
            if file.is_file() and (table := _table(file)) is not None:
                return with_table(Settings(), table, file.parent, str(file))
    return Settings()


def _table(file: Path) -> object | None:
    try:
        document = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise NpError(f"{file} is not valid TOML: {error}") from error
    tools = document.get("tool")
    own = tools.get("np") if isinstance(tools, dict) else None
    return document if own is None and file.name == "np.toml" else own


def with_table(settings: Settings, table: object, folder: Path, origin: str) -> Settings:
    """The settings, with the values of an untrusted table in place of their own."""
    try:
        values = _values(table)
    except InvalidData as error:
        raise NpError(f"{origin}: {error}. The settings are: {', '.join(_KEYS)}.") from error
    flags, refused = sift(values.get("extra_args", ()), folder)
    if refused:
        raise NpError(
            f"{origin}: extra-args may not hold {refused[0]!r}; if you trust it, pass it with --extra-arg."
        )
    values["extra_args"] = flags.dialect + flags.preprocessor
    for name in ("base_code", "known"):
        values[name] = tuple(folder / path for path in values.get(name, ()))
    values |= {name: folder / value for name, value in values.items() if isinstance(value, Path)}
    return settings.overridden(**values)


def _values(table: object) -> dict[str, Any]:
    """By the names of the fields. An editor writes null for what is not set."""
    values = {}
    for key, value in from_plain(table, dict[str, Any]).items():
        if key not in _KEYS:
            raise InvalidData(f"{key}: there is no such setting")
        try:
            if value is not None:
                values[_KEYS[key].name] = from_plain(value, cast(Any, _KEYS[key].type))
        except InvalidData as error:
            raise InvalidData(f"{key}: {error}") from error
    return values
