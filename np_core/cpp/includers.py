"""Which files of a project include a header. That tells its language, and where a fragment belongs."""

import os
import re
from collections import defaultdict
from functools import cached_property
from itertools import islice
from pathlib import Path

from np_core.system.files import MAX_BYTES, is_hidden_folder, is_vendored_folder, on_disk
from np_core.system.languages import Language, is_code, is_header
from np_core.system.text import decode

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*[<"]([^>"\n\0]+)[>"]')
_HEADER_FOLDERS = frozenset({"include", "includes", "inc", "headers", "hdr", "impl", "detail"})
_MOST_FOLDERS = 200  # outside a repository, where the folder may be someone's home


def project_of(folder: Path) -> Path:
    """The repository; or else the folder, or the one that has it among its headers."""
    line = (folder, *folder.parents)
    root = next((path for path in line if os.path.lexists(path / ".git")), None)
    above = (path.parent for path in reversed(line[:2]) if path.name.lower() in _HEADER_FOLDERS)
    return root or next(above, folder)


class Includers:
    """It goes by the text, so an include counts under any condition."""

    def __init__(self, project: Path) -> None:
        limit = None if os.path.lexists(project / ".git") else _MOST_FOLDERS
        self._files: list[Path] = []
        for folder, below, names in islice(os.walk(project), limit):
            below[:] = sorted(
                name for name in below if not (is_hidden_folder(name) or is_vendored_folder(name))
            )
            self._files += [Path(folder, name) for name in sorted(names) if is_code(Path(name))]
        self._sources = [file for file in self._files if not is_header(file)]
        self.languages = frozenset(map(Language.of_name, self._sources))

    def languages_of(self, header: Path) -> set[Language]:
        """Of the sources that include it, directly or not, and of such headers as can only be C++."""
        found = {header}
        waiting = [header]
        while waiting:
            new = [path for path in self._direct.get(waiting.pop(), ()) if path not in found]
            found.update(new)
            waiting += new
        return {Language.of_name(path) for path in found if path.suffix.lower() != ".h"}

    def languages_near(self, header: Path) -> set[Language]:
        """Of the sources in the nearest folder that has any."""
        for folder in header.parents:
            if near := {
                Language.of_name(source) for source in self._sources if source.is_relative_to(folder)
            }:
                return near
        return set()

    def first_of(self, header: Path, language: Language) -> Path | None:
        """The likeliest one to have been written with it."""
        fitting = (
            path
            for path in self._direct.get(header, ())
            if is_header(path) or Language.of_name(path) is language
        )
        return min(
            fitting, key=lambda path: (path.stem != header.stem, path.parent != header.parent), default=None
        )

    @cached_property
    def _direct(self) -> dict[Path, list[Path]]:
        by_name: defaultdict[str, list[Path]] = defaultdict(list)
        direct: defaultdict[Path, list[Path]] = defaultdict(list)
        for file in filter(is_header, self._files):
            by_name[file.name].append(file)
        for file in self._files:
            for name in _INCLUDE.findall(decode(on_disk(file, MAX_BYTES))):
                for header in _meant(name, file, by_name.get(name.rpartition("/")[2], [])):
                    if header != file:
                        direct[header].append(file)
        return direct


def _meant(name: str, includer: Path, namesakes: list[Path]) -> list[Path]:
    """The one beside the includer, or else the nearest whose paths end so."""
    if not namesakes:
        return []
    if (beside := Path(os.path.normpath(includer.parent / name))) in namesakes:
        return [beside]
    ending = "/" + name.rpartition("../")[2].removeprefix("./")
    fitting = [namesake for namesake in namesakes if namesake.as_posix().endswith(ending)]
    nearness = {path: len(os.path.commonpath([path, includer])) for path in fitting}
    return [path for path in fitting if nearness[path] == max(nearness.values())]
