"""A class as it is handed in: each file with its student, and what could not be read."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from np_core.corpus.class_list import ClassList
from np_core.corpus.generated import looks_generated
from np_core.corpus.layouts import match_students
from np_core.corpus.listing import Entry, list_entries
from np_core.corpus.matching import Matching
from np_core.cpp.bodies import has_main
from np_core.system.archives import is_archive, is_record, workspace
from np_core.system.atomic import replacing
from np_core.system.cache import digest
from np_core.system.files import on_disk
from np_core.system.languages import is_code, is_include_file
from np_core.system.paths import storable
from np_core.system.text import encode, listed

NO_CODE_FILES = "no C or C++ files in this folder"
GENERATED = "it is generated code"
LIBRARY_BYTES = 50_000  # a student's own json.hpp is smaller

_NOT_CODE = "it is not a C or C++ file or a zip"
_LIBRARY = re.compile(r"catch(?:_amalgamated)?\.[ch]pp|doctest\.h|json\.hpp|stb_\w+\.h|httplib\.h")


@dataclass(frozen=True)
class HandedIn:
    name: str  # below the export's top
    student: str | None
    path: Path | None = None
    problem: str | None = None  # if there is no path
    stored: Path | None = None  # if there is no path, where the file or folder can be looked at all the same


@dataclass(frozen=True)
class Export:
    top: Path
    files: tuple[HandedIn, ...]
    matching: Matching
    others: tuple[HandedIn, ...] = ()  # that are no code, by their suffix


def read_export(sources: Sequence[Path], known: ClassList, pattern: str | None) -> Export:
    """Of folders, archives or files. Each student has at least one of the files, if only to say why not."""
    top, entries = list_entries(sources, known.names)
    is_lone_file = len(sources) == 1 and sources[0].is_file() and not is_archive(sources[0])
    matching = match_students(entries, top, known, pattern, may_guess=not is_lone_file)
    by_student = defaultdict(list)
    for entry in entries:
        by_student[matching.students.get(entry)].append(entry)
    files = []
    others = []
    for student, own in by_student.items():
        copies = _with_given_names([entry for entry in own if entry not in matching.left_out], matching)
        work = _work_among(own)
        for entry in work:
            if entry in matching.left_out:
                files.append(HandedIn(entry.name, student, problem=matching.left_out[entry]))
            else:
                files.append(_handed_in(entry, student, copies.get(entry, entry.path)))
        if student is not None and not work:
            files.append(_nothing(own, student))
        for entry in own:
            was_read = matching.is_by_system and is_record(entry.parts[-1])
            if not (entry.path or entry.problem or entry.is_folder or was_read):
                others.append(HandedIn(entry.name, student, stored=copies.get(entry, entry.stored)))
    return Export(top, tuple(sorted(files, key=lambda file: file.name)), matching, tuple(others))


def set_aside(file: HandedIn) -> HandedIn:
    """With a problem in place of its path, if it seems that no student wrote it."""
    if file.path is None:
        return file
    name = file.path.name
    content = on_disk(file.path)
    if is_well_known_library(name, content):
        return HandedIn(file.name, file.student, problem="it is a well-known library")
    has_banner = looks_generated(name, content)
    if looks_generated(name, content, needs_proof=True) or (has_banner and not has_main(content)):
        return HandedIn(file.name, file.student, problem=GENERATED, stored=file.path)
    return file


def is_well_known_library(name: str, content: bytes) -> bool:
    return bool(_LIBRARY.fullmatch(name)) and len(content) > LIBRARY_BYTES


def _work_among(entries: Sequence[Entry]) -> list[Entry]:
    """A document is worth a mention only where it may stand in place of the code."""
    work = [entry for entry in entries if not entry.is_folder and entry.may_be_work]
    if not any(entry.path for entry in work):
        return work
    return [entry for entry in work if entry.path or entry.problem or not _is_document(entry)]


def _is_document(entry: Entry) -> bool:
    return entry.name.lower().endswith((".pdf", ".doc", ".docx"))


def _handed_in(entry: Entry, student: str | None, path: Path | None) -> HandedIn:
    if entry.problem:
        return HandedIn(entry.name, student, problem=entry.problem, stored=entry.stored)
    if entry.path:
        return set_aside(HandedIn(entry.name, student, path))
    stem = Path(entry.parts[-1]).stem
    cure = f"; if it is code, rename it to {stem}" if is_code(Path(stem)) else ""
    return HandedIn(entry.name, student, problem=_NOT_CODE + cure)


def _nothing(entries: Sequence[Entry], student: str) -> HandedIn:
    first = entries[0]
    if not first.is_folder:
        return HandedIn(first.name, student, problem=_NOT_CODE)
    others = [entry.parts[-1] for entry in entries if not entry.is_folder]
    only = f", only {listed(others)}" if others else ""
    return HandedIn(first.name, student, problem=NO_CODE_FILES + only)


def _with_given_names(entries: Sequence[Entry], matching: Matching) -> dict[Entry, Path]:
    """Copies of one student's files under the names that their includes use."""
    contents = {}
    for entry in entries:
        source = entry.path or (entry.stored if is_include_file(Path(entry.name)) else None)
        if source and entry in matching.given_names:
            contents[entry] = on_disk(source)
    if len(contents) < 2:
        return {}
    top = workspace(digest([(entry.parts, content) for entry, content in contents.items()]))
    seen: Counter[tuple[tuple[str, ...], str]] = Counter()
    paths = {}
    for entry, content in contents.items():
        name = _as_included(matching.given_names[entry], contents)
        if not (is_code(Path(name)) or is_include_file(Path(name))):
            continue
        # One folder may hold a student's main.cpp for each of several assignments.
        place = entry.parts[:-1], name.casefold()
        paths[entry] = top / digest(entry.parts[:-1], seen[place]) / storable(name)
        seen[place] += 1
        if not paths[entry].is_file():
            with replacing(paths[entry]) as temporary:
                temporary.write_bytes(content)
    return paths


def _as_included(name: str, contents: Mapping[Entry, bytes]) -> str:
    """Canvas numbers a file that is uploaded again, as `util-1.h`, and browsers as `util (1).h`."""
    if any(encode(name) in content for content in contents.values()):
        return name
    return re.sub(r"(?:-\d+| ?\(\d+\))(?=\.\w+$)", "", name)
