"""A class as it is handed in: each file with its student, and what could not be read."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from np_core.corpus.class_list import ClassList
from np_core.corpus.generated import looks_generated
from np_core.corpus.layouts import Matching, match_students, may_be_work
from np_core.corpus.listing import Entry, list_entries
from np_core.cpp.bodies import has_main
from np_core.system.archives import is_archive, workspace
from np_core.system.atomic import replacing
from np_core.system.cache import digest
from np_core.system.files import on_disk
from np_core.system.languages import is_code
from np_core.system.paths import storable
from np_core.system.text import listed

NO_CODE_FILES = "no C or C++ files in this folder"

_LIBRARY = re.compile(r"catch(?:_amalgamated)?\.[ch]pp|doctest\.h|json\.hpp|stb_\w+\.h|httplib\.h")
_LIBRARY_BYTES = 50_000  # a student's own json.hpp is smaller


@dataclass(frozen=True)
class HandedIn:
    name: str  # below the export's top
    student: str | None
    path: Path | None = None
    problem: str | None = None  # if there is no path


@dataclass(frozen=True)
class Export:
    top: Path
    files: tuple[HandedIn, ...]
    matching: Matching
    others: tuple[Path, ...] = ()  # that are no code, by their suffix


def read_export(sources: Sequence[Path], known: ClassList, pattern: str | None) -> Export:
    """Of folders, archives or files. Each student has at least one of the files, if only to say why not."""
    top, entries = list_entries(sources)
    is_lone_file = len(sources) == 1 and sources[0].is_file() and not is_archive(sources[0])
    matching = match_students(entries, top, known, pattern, may_guess=not is_lone_file)
    by_student = defaultdict(list)
    for entry in entries:
        by_student[matching.students.get(entry)].append(entry)
    files = []
    for student, own in by_student.items():
        paths = _with_given_names([it for it in own if it in matching.given_names], matching.given_names)
        work = [entry for entry in own if not entry.is_folder and may_be_work(entry)]
        has_code = any(entry.path for entry in work)
        work = [it for it in work if it.path or it.problem or not (has_code and _is_document(it))]
        files += [_handed_in(entry, student, paths.get(entry, entry.path)) for entry in work]
        if student is not None and not work:
            files.append(_nothing(own, student))
    others = tuple(top / it.name for it in entries if not (it.path or it.problem or it.is_folder))
    return Export(top, tuple(sorted(files, key=lambda file: file.name)), matching, others)


def _is_document(entry: Entry) -> bool:
    return entry.name.lower().endswith((".pdf", ".doc", ".docx"))


def _handed_in(entry: Entry, student: str | None, path: Path | None) -> HandedIn:
    name = Path(entry.parts[-1])
    if path is None:
        cure = f"; if it is code, rename it to {name.stem}" if is_code(Path(name.stem)) else ""
        return HandedIn(
            entry.name, student, problem=entry.problem or f"it is not a C or C++ file or a zip{cure}"
        )
    return set_aside(HandedIn(entry.name, student, path))


def set_aside(file: HandedIn) -> HandedIn:
    """With a problem in place of its path, if no student wrote it."""
    name, content = (file.path.name, on_disk(file.path)) if file.path else ("", b"")
    if looks_generated(name, content, needs_proof=True) or (
        looks_generated(name, content) and not has_main(content)
    ):
        return HandedIn(file.name, file.student, problem="it is generated code")
    if _LIBRARY.fullmatch(name) and len(content) > _LIBRARY_BYTES:
        return HandedIn(file.name, file.student, problem="it is a well-known library")
    return file


def _nothing(entries: Sequence[Entry], student: str) -> HandedIn:
    others = [entry.parts[-1] for entry in entries if not entry.is_folder]
    if not entries[0].is_folder:
        return HandedIn(entries[0].name, student, problem="it is not a C or C++ file or a zip")
    only = f", only {listed(others)}" * bool(others)
    return HandedIn(entries[0].name, student, problem=NO_CODE_FILES + only)


def _with_given_names(entries: Sequence[Entry], names: Mapping[Entry, str]) -> dict[Entry, Path]:
    """Copies of one student's files under the names that their includes use."""
    if len(entries) < 2:
        return {}
    contents = {entry: on_disk(entry.path) for entry in entries if entry.path}
    folder = workspace(digest([(entry.parts, it) for entry, it in contents.items()]))
    paths: dict[Entry, Path] = {}
    for entry, content in contents.items():
        bare = re.sub(r"-\d+(?=\.\w+$)", "", names[entry])  # Canvas numbers a file that is uploaded again
        path = folder / digest(entry.parts[:-1]) / storable(bare)
        if path not in paths.values() and is_code(path):
            paths[entry] = path
            if not path.is_file():
                with replacing(path) as temporary:
                    temporary.write_bytes(content)
    return paths
