"""All that a folder or an archive holds, with the archives in it opened."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from np_core.system.archives import DEEPEST, Allowance, BadArchive, is_archive, unpack
from np_core.system.errors import NpError
from np_core.system.files import is_hidden_folder, is_vendored_folder, list_folder, walk
from np_core.system.git import ignored_paths
from np_core.system.languages import is_code
from np_core.system.paths import path_from

_BORROWED = "a folder of this name is taken for other people's code"


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]  # below what was listed. An archive counts as a folder.
    path: Path | None = None  # where a C or C++ file can be read
    problem: str | None = None
    is_folder: bool = False

    @property
    def name(self) -> str:
        return "/".join(self.parts)


def list_entries(sources: Sequence[Path]) -> tuple[Path, list[Entry]]:
    """What the entries are below, and the entries in order. Hidden and vendored folders are left out."""
    places = [Path(os.path.abspath(source)) for source in sources]  # noqa: PTH100 (links stay as they are named)
    if len({place.drive.lower() for place in places}) > 1:
        raise NpError("These paths are on several drives; put them on one.")
    top = Path(os.path.commonpath([it if _holds_files(it) else it.parent for it in places]))
    found = set()
    for source, place in zip(sources, places, strict=True):
        above = place.relative_to(top).parts
        if not _holds_files(source):
            found.add(Entry(above, source))
            continue
        try:
            inside = [*(_in_folder(source) if source.is_dir() else _in_archive(source, (), Allowance(), 1))]
        except BadArchive as error:
            raise NpError(f"{source} cannot be used: {error}.") from error
        found |= {replace(entry, parts=above + entry.parts) for entry in inside}
        found |= {Entry(above, is_folder=True)} if above else set()
    shown = top if sources[0].is_absolute() else path_from(Path(), top)
    return shown, sorted(found, key=lambda entry: (entry.parts, entry.problem or ""))


def _holds_files(path: Path) -> bool:
    return path.is_dir() or is_archive(path)


def _in_folder(folder: Path) -> Iterator[Entry]:
    left = Allowance()
    # A student's own folder may be a link, be ignored by git, or be called what a vendored one is.
    tops = (folder / it.name for it in list_folder(folder) if not is_hidden_folder(it.name))
    ignored = ignored_paths(folder)
    for top in (it for it in tops if it not in ignored or is_archive(it) or it.is_dir()):
        if top.is_symlink() and top.is_dir() and _overlap(top.resolve(), folder.resolve()):
            continue
        own = None if top.is_symlink() or os.path.lexists(top / ".git") else ignored
        for path in (top, *(walk(top, own) if top.is_dir() else ())):
            parts = path.relative_to(folder).parts
            if path.is_dir():
                yield Entry(parts, is_folder=True)
                inside = (it.name for it in list_folder(path) if it.is_dir() and _is_borrowed(it.name))
                yield from (Entry((*parts, name), problem=_BORROWED) for name in inside)
            elif path.is_symlink():
                yield Entry(parts, problem="it is a symbolic link" if is_code(path) else None)
            else:
                yield from _of_file(path, parts, left, 0)


def _is_borrowed(name: str) -> bool:
    return is_vendored_folder(name) and name != "CMakeFiles"


def _overlap(folder: Path, other: Path) -> bool:
    return folder.is_relative_to(other) or other.is_relative_to(folder)


def _of_file(path: Path, parts: tuple[str, ...], left: Allowance, depth: int) -> Iterator[Entry]:
    if not is_archive(path):
        yield Entry(parts, path if is_code(path) else None)
    elif depth >= DEEPEST:
        yield Entry(parts, problem=f"archives may nest only {DEEPEST} deep")
    else:
        try:
            yield from [*_in_archive(path, parts, left, depth + 1), Entry(parts, is_folder=True)]
        except BadArchive as error:
            yield Entry(parts, problem=str(error))


def _in_archive(archive: Path, above: tuple[str, ...], left: Allowance, depth: int) -> Iterator[Entry]:
    for member in unpack(archive, left, is_inner=bool(above)):
        is_folder, own = member.name.endswith("/"), PurePosixPath(member.name).parts
        folders = own if is_folder else own[:-1]
        skipped = [
            n
            for n, it in enumerate(folders)
            if is_hidden_folder(it) or (is_vendored_folder(it) and (n or above))
        ]
        kept = folders[: min(skipped, default=None)]
        yield from (Entry((*above, *kept[: n + 1]), is_folder=True) for n in range(len(kept)))
        if skipped:
            name = folders[len(kept)]
            yield from [Entry((*above, *kept, name), problem=_BORROWED)] * _is_borrowed(name)
            continue
        if member.path:
            yield from _of_file(member.path, (*above, *own), left, depth)
        elif not is_folder:
            yield Entry((*above, *own), problem=member.problem)
