"""The settings and compile flags for one file, found as `scan` finds them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from np_core.analysis.settings import Settings, load_settings, with_table
from np_core.cpp.flags import FlagFinder, Flags
from np_core.exposure.viewer import check_ignored
from np_core.system.cache import Stamp, stamp
from np_core.system.errors import NpError


@dataclass(frozen=True)
class Setup:
    """Equal for as long as nothing that it depends on has changed."""

    folder: Path  # of the workspace
    settings: Settings
    flags: Flags
    model_stamp: Stamp | None
    problems: tuple[str, ...]  # each was worked around by using the default


def find_setup(path: Path, folder: Path, editor_settings: object) -> Setup:
    settings, flags, problems = Settings(), Flags(), []
    try:
        settings = load_settings(path)
    except (NpError, OSError) as error:
        problems.append(str(error))
    try:
        own = with_table(Settings(), editor_settings, folder, "The editor's np settings")
        settings = settings.without_model() if own.model_sources else settings
        settings = with_table(settings, editor_settings, folder, "")
        check_ignored(settings)
    except NpError as error:
        problems.append(str(error))
    try:
        database = settings.flag_finder().database_for(path)
        flags = _flags(path, settings, database, stamp(database) if database else None)
    except (NpError, OSError) as error:
        problems.append(str(error))
    return Setup(folder, settings, flags, stamp(settings.model) if settings.model else None, tuple(problems))


@lru_cache(maxsize=256)
def _flags(path: Path, settings: Settings, database: Path | None, changed: Stamp | None) -> Flags:
    return _finder(replace(settings, compile_database=database), changed).flags_for(path)


@lru_cache(maxsize=8)
def _finder(settings: Settings, _: Stamp | None) -> FlagFinder:
    return settings.flag_finder()
