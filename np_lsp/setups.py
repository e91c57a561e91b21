"""The settings and compile flags for one file, found as `scan` finds them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakSet

from np_core.analysis.settings import Settings, load_settings, with_table
from np_core.cpp.flag_finder import FlagFinder
from np_core.cpp.flags import Flags
from np_core.exposure.viewer import check_ignored
from np_core.system.cache import Stamp, stamp
from np_core.system.errors import NpError
from np_core.system.languages import Language
from np_lsp.preferences import Switches, split_switches, with_choices

_FINDERS: WeakSet[FlagFinder] = WeakSet()


@dataclass(frozen=True)
class Setup:
    """Equal for as long as nothing that it depends on has changed."""

    folder: Path  # that the editor's paths are relative to
    workspace: Path  # that the user's choices are kept for
    settings: Settings
    switches: Switches
    flags: Flags
    model_stamp: Stamp | None
    problems: tuple[str, ...]  # each was worked around by using the default


def find_setup(path: Path, folder: Path, workspace: Path, editor_settings: dict[str, Any]) -> Setup:
    settings = Settings()
    flags = Flags(language=Language.of_name(path))
    problems = []
    try:
        editor_settings = with_choices(workspace, editor_settings)
    except (NpError, OSError) as error:
        problems.append(str(error))
    try:
        settings = load_settings(path)
    except (NpError, OSError) as error:
        problems.append(str(error))
    switches, table, refused = split_switches(editor_settings)
    problems += refused
    try:
        own = with_table(Settings(), table, folder, "The editor's np settings")
        settings = settings.without_model() if own.model_sources else settings
        settings = with_table(settings, table, folder, "")
        check_ignored(settings)
    except NpError as error:
        problems.append(str(error))
    if not switches.enable:
        return Setup(folder, workspace, settings, switches, flags, None, ())
    try:
        database = settings.flag_finder().database_for(path)
        flags = _flags(path, settings, database, stamp(database) if database else None)
    except (NpError, OSError) as error:
        problems.append(str(error))
    return Setup(
        folder,
        workspace,
        settings,
        switches,
        flags,
        stamp(settings.model) if settings.model else None,
        tuple(problems),
    )


def forget_sources() -> None:
    """A header's language depends on what includes it, and the project may have grown."""
    _flags.cache_clear()
    for finder in _FINDERS:
        finder.forget_sources()


@lru_cache(maxsize=256)
def _flags(path: Path, settings: Settings, database: Path | None, changed: Stamp | None) -> Flags:
    return _finder(replace(settings, compile_database=database), changed).flags_for(path)


@lru_cache(maxsize=8)
def _finder(settings: Settings, _: Stamp | None) -> FlagFinder:
    _FINDERS.add(finder := settings.flag_finder())
    return finder
