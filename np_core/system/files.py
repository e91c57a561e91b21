"""Finding the C or C++ files behind the paths that a user names."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath

from np_core.system.errors import NpError
from np_core.system.git import ignored_paths
from np_core.system.languages import INCLUDE_SUFFIXES, SUFFIXES, is_code
from np_core.system.passed_over import include_files_warning, suffix_warning

MAX_BYTES = 2_000_000

# Compared without case, hyphens and underscores.
_VENDORED_FOLDERS = frozenset(
    {"thirdparty", "3rdparty", "vendor", "vendors", "vendored", "extern", "external", "externals"}
    | {"deps", "nodemodules", "vcpkginstalled", "cmakefiles"}
)


def is_vendored_folder(name: str) -> bool:
    return name.lower().replace("-", "").replace("_", "") in _VENDORED_FOLDERS


def is_hidden_folder(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def is_own_source(relative: PurePath) -> bool:
    """Whether a search from the top of a project would find this file."""
    folders = relative.parts[:-1]
    return is_code(relative) and not any(
        is_hidden_folder(name) or is_vendored_folder(name) for name in folders
    )


def list_folder(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError as error:
        raise NpError(f"Cannot read the folder {folder}: {error.strerror}.") from error


def require_existing(path: Path) -> None:
    try:
        path.stat()
    except OSError as error:
        raise NpError(f"Cannot read {path}: {error.strerror}.") from error


def find_sources(paths: Iterable[Path]) -> list[Path]:
    """Every named file, and the project's own C or C++ files below every named folder, each once."""
    found: dict[Path, Path] = {}
    for path in paths:
        require_existing(path)
        for file in filter(_is_source, walk(path)) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def as_paths(paths: Iterable[Path | str] | Path | str) -> list[Path]:
    return [Path(paths)] if isinstance(paths, Path | str) else [Path(path) for path in paths]


def require_sources(paths: Sequence[Path]) -> list[Path]:
    if files := find_sources(paths):
        return files
    raise no_sources(paths)


def no_sources(paths: Sequence[Path]) -> NpError:
    message = f"There are no C or C++ files in {', '.join(map(str, paths)) or 'the paths given'}."
    return NpError(" ".join([message, *passed_over_in(paths)]))


def passed_over_in(paths: Sequence[Path], may_be_class: bool = False) -> tuple[str, ...]:
    """Warnings, if any. A file that is named is read whatever its suffix, and a class's zips are opened."""
    found = {file for path in paths if path.is_dir() for file in walk(path)} - set(paths)
    files = [file for file in found if file.suffix.lower() not in SUFFIXES and file.is_file()]
    if not may_be_class:
        return suffix_warning(files, paths)
    unread = (file for file in files if file.suffix.lower() not in (".zip", *INCLUDE_SUFFIXES))
    return suffix_warning(unread, paths) + include_files_warning(files)


def _is_source(path: Path) -> bool:
    return is_code(path) and not path.is_symlink() and path.is_file()


def walk(folder: Path, ignored: set[Path] | None = None) -> Iterator[Path]:
    """The files and folders below one, but for hidden and vendored folders and what git ignores."""
    ignored = ignored_paths(folder) if ignored is None else ignored
    for entry in list_folder(folder):
        path = folder / entry.name
        is_folder = entry.is_dir(follow_symlinks=False)
        if path in ignored or (
            is_folder and (is_hidden_folder(entry.name) or is_vendored_folder(entry.name))
        ):
            continue
        yield path
        if is_folder:
            # A nested repository has ignore rules of its own.
            yield from walk(
                path, ignored | ignored_paths(path) if os.path.lexists(path / ".git") else ignored
            )


def mirrored_paths(files: Sequence[Path], named: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Where each file's copy goes: its path below the folder that was named, or else its name."""
    targets: dict[Path, Path] = {}
    sources = {file.resolve() for file in files}
    taken: dict[Path, Path] = {}
    tops = [path for path in named if path.is_dir()]
    for file in files:
        top = next(filter(file.is_relative_to, tops), file.parent)
        targets[file] = target = folder / file.relative_to(top)
        if target.resolve() in sources:
            raise NpError(f"Writing {target} would overwrite a file being read; choose another --output-dir.")
        if not target.resolve().is_relative_to(folder.resolve()):
            raise NpError(f"{target} is a link that leads out of {folder}; choose another --output-dir.")
        if taken.setdefault(target, file) != file:
            raise NpError(
                f"{taken[target]} and {file} would both be written to {target}; name a folder above both."
            )
    return targets


def on_disk(path: Path, most_bytes: int = -1) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(most_bytes)
    except (OSError, ValueError):
        pass  # the analysis will give the reason
    return b""
