"""All that a folder or an archive holds, with the archives in it opened."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from np_core.system.archives import DEEPEST, Allowance, BadArchive, Member, is_archive, unpack
from np_core.system.errors import NpError
from np_core.system.files import is_hidden_folder, is_vendored_folder, list_folder, walk
from np_core.system.git import ignored_paths
from np_core.system.languages import is_code
from np_core.system.paths import path_from

BORROWED = "a folder of this name is taken for other people's code"

_MAY_BE_WORK = re.compile(
    r".+\.(?:(?:c|cpp|cc|cxx|h|hpp)\.\w+|zip|rar|7z|tar|tgz|tar\.\w+|cu|ino|pdf|docx?)", re.I
)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]  # below what was listed. An archive counts as a folder.
    path: Path | None = None  # where a C or C++ file can be read
    problem: str | None = None
    is_folder: bool = False
    stored: Path | None = field(default=None, compare=False)  # where another file, or a borrowed folder, is

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def may_be_work(self) -> bool:
        return bool(self.path or self.problem or _MAY_BE_WORK.fullmatch(self.parts[-1]))


def list_entries(sources: Sequence[Path], people: Collection[str] = ()) -> tuple[Path, list[Entry]]:
    """What the entries are below, and the entries in order. Hidden and vendored folders are left out.

    The names of `people` help to read those in a zip that does not say how it writes them.
    """
    places = [Path(os.path.abspath(source)) for source in sources]  # noqa: PTH100 (links stay as they are named)
    if len({place.drive.lower() for place in places}) > 1:
        raise NpError("These paths are on several drives; put them on one.")
    top = Path(os.path.commonpath([path if _holds_files(path) else path.parent for path in places]))
    found = set()
    for source, place in zip(sources, places, strict=True):
        above = place.relative_to(top).parts
        if not _holds_files(source):
            found.add(Entry(above, source))
            continue
        try:
            lister = _Lister(people)
            inside = list(lister.in_folder(source) if source.is_dir() else lister.in_archive(source, (), 1))
        except BadArchive as error:
            raise NpError(f"{source} cannot be used: {error}.") from error
        found |= {replace(entry, parts=above + entry.parts) for entry in inside}
        found |= {Entry(above, is_folder=True)} if above else set()
    shown = top if sources[0].is_absolute() else path_from(Path(), top)
    return shown, sorted(found, key=lambda entry: (entry.parts, entry.problem or ""))


def _holds_files(path: Path) -> bool:
    return path.is_dir() or is_archive(path)


class _Lister:
    """For one source, whose archives share an allowance."""

    def __init__(self, people: Collection[str]) -> None:
        self._people = people
        self._left = Allowance()

    def in_folder(self, folder: Path) -> Iterator[Entry]:
        for path in _paths_below(folder):
            parts = path.relative_to(folder).parts
            if path.is_dir():
                yield Entry(parts, is_folder=True)
                yield from _borrowed_in(path, parts)
            elif path.is_symlink():
                yield Entry(parts, problem="it is a symbolic link" if is_code(path) else None)
            else:
                yield from self._of_file(path, parts, 0)

    def in_archive(self, archive: Path, above: tuple[str, ...], depth: int) -> Iterator[Entry]:
        borrowed: dict[tuple[str, ...], Path | None] = {}
        for member in unpack(archive, self._left, bool(above), self._people):
            own = PurePosixPath(member.name).parts
            is_folder = member.name.endswith("/")
            folders = own if is_folder else own[:-1]
            kept = _count_kept(folders, is_inner=bool(above))
            for length in range(1, kept + 1):
                yield Entry((*above, *folders[:length]), is_folder=True)
            if kept < len(folders):
                if _is_borrowed(folders[kept]):
                    parts = (*above, *folders[: kept + 1])
                    borrowed[parts] = borrowed.get(parts) or _unpacked_folder(member, kept + 1)
            elif member.path:
                yield from self._of_file(member.path, (*above, *own), depth)
            elif not is_folder:
                yield Entry((*above, *own), problem=member.problem)
        for parts, stored in borrowed.items():
            yield Entry(parts, problem=BORROWED, stored=stored)

    def _of_file(self, path: Path, parts: tuple[str, ...], depth: int) -> Iterator[Entry]:
        if is_code(path):
            yield Entry(parts, path)
        elif not is_archive(path):
            yield Entry(parts, stored=path)
        elif depth >= DEEPEST:
            yield Entry(parts, problem=f"archives may nest only {DEEPEST} deep")
        else:
            try:
                yield from [*self.in_archive(path, parts, depth + 1), Entry(parts, is_folder=True)]
            except BadArchive as error:
                yield Entry(parts, problem=str(error))


def _paths_below(folder: Path) -> Iterator[Path]:
    """A student's own folder may be a link, be ignored by git, or be called what a vendored one is."""
    ignored = ignored_paths(folder)
    for child in list_folder(folder):
        top = folder / child.name
        if is_hidden_folder(child.name) or (top in ignored and not is_archive(top) and not top.is_dir()):
            continue
        if top.is_symlink() and top.is_dir() and _overlap(top.resolve(), folder.resolve()):
            continue
        yield top
        if top.is_dir():
            has_own_rules = top.is_symlink() or os.path.lexists(top / ".git")
            yield from walk(top, None if has_own_rules else ignored)


def _borrowed_in(folder: Path, parts: tuple[str, ...]) -> Iterator[Entry]:
    for child in list_folder(folder):
        if child.is_dir() and _is_borrowed(child.name):
            stored = None if child.is_symlink() else folder / child.name
            yield Entry((*parts, child.name), problem=BORROWED, stored=stored)


def _count_kept(folders: Sequence[str], is_inner: bool) -> int:
    """How many come before the first hidden or vendored one. At the top, such a name may be a student's."""
    for place, name in enumerate(folders):
        if is_hidden_folder(name) or (is_vendored_folder(name) and (place or is_inner)):
            return place
    return len(folders)


def _unpacked_folder(member: Member, length: int) -> Path | None:
    """Where the first `length` parts of its name lead."""
    return member.path.parents[member.name.count("/") - length] if member.path else None


def _is_borrowed(name: str) -> bool:
    return is_vendored_folder(name) and name != "CMakeFiles"


def _overlap(folder: Path, other: Path) -> bool:
    return folder.is_relative_to(other) or other.is_relative_to(folder)
