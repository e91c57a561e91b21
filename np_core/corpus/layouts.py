"""Whose each file is, by a pattern, a course system, or where a teacher put it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from np_core.corpus.authors import folder_author
from np_core.corpus.class_list import ClassList, is_task, without_attempt, without_task
from np_core.corpus.listing import Entry
from np_core.corpus.matching import Matching
from np_core.corpus.system_exports import match_by_system
from np_core.system.archives import is_archive
from np_core.system.errors import NpError
from np_core.system.languages import is_code

_OTHER_WAY_ROUND = (
    "The top folders are taken for the authors. If they are assignments, with a folder for each student in "
    "them, give --author-pattern '^[^/]+/([^/]+)'."
)
_OF_A_PROJECT = re.compile(
    r"src|sources?|include|inc|headers|lib|tests?|build|bin|docs?|cmake-build-.*", re.I
)
_WRAPPER = re.compile(
    r"(?<![a-z])(?:submissions|export|class|course|students|past|hand.?ins?|downloads?|uploads)(?![a-z])",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"|readme|index|hw|homework|assignment|lab|program|source|code|test|starter|grades", re.I
)


def match_students(
    entries: Sequence[Entry], top: Path, known: ClassList, pattern: str | None, may_guess: bool
) -> Matching:
    """`top` is the folder or archive that holds the entries."""
    found = _by_pattern(entries, top, pattern, known) if pattern else None
    if found is None:
        found = _by_layout(entries, top, known, may_guess)
        if pattern:
            warning = f"The author pattern {pattern!r} matches no path in {top}, so it is not used there."
            found = replace(found, warnings=(warning, *found.warnings))
    strangers = set(found.students.values()) - known.enrolled.keys()
    teams = {name: members for name in strangers if (members := known.team(name))}
    return replace(found, teams={**teams, **found.teams})


def _by_layout(entries: Sequence[Entry], top: Path, known: ClassList, may_guess: bool) -> Matching:
    name = top.stem if is_archive(top) else top.resolve().name
    found = match_by_system(entries, name, known)
    if not may_guess:
        return found or Matching()
    if found is None:
        return _by_known_names(entries, name, known) or _by_shape(entries, known)
    # Late work may have been put beside the export.
    late = _by_known_names([entry for entry in entries if entry not in found.students], "", known)
    return replace(found, students={**late.students, **found.students}) if late else found


def _by_pattern(entries: Sequence[Entry], top: Path, pattern: str, known: ClassList) -> Matching | None:
    try:
        compiled = re.compile(pattern)
    except re.error as error:
        raise NpError(f"The author pattern {pattern!r} is not a regular expression: {error}.") from error
    group = next(
        (group_name for group_name in ("author", "name") if group_name in compiled.groupindex),
        int(compiled.groups > 0),
    )
    parents = {entry.parts[:-1] for entry in entries}
    leaves = (entry for entry in entries if entry.parts not in parents)
    paths = {entry: f"{entry.name}/" if entry.is_folder else entry.name for entry in leaves}
    for spelled in (
        paths,
        {path: path.parts[-1] for path in paths},
        {path: f"{top.as_posix()}/{paths[path]}" for path in paths},
    ):
        matches = ((entry, compiled.search(path)) for entry, path in spelled.items())
        labels = {
            entry: label for entry, match in matches if match and (label := folder_author(match[group] or ""))
        }
        if any(entry.path for entry in labels):
            people = known.find_each(labels.values())
            students = {entry: people[label] or label for entry, label in labels.items()}
            return Matching("the author pattern", students, is_certain=True)
    return None


def _label(entry: Entry, depth: int) -> str:
    name = PurePosixPath(entry.parts[depth])
    if depth == len(entry.parts) - 1 and not entry.is_folder:
        name = PurePosixPath(name.stem)
        return folder_author(name.stem if is_code(name) or name.suffix == ".tar" else name.name)
    return folder_author(name.stem if is_archive(name) else name.name)


def _children(entries: Sequence[Entry], depth: int) -> tuple[dict[str, list[Entry]], list[Entry]]:
    """Each folder's entries with its own, and the loose files."""
    folders = defaultdict(list)
    files = []
    for entry in entries:
        if len(entry.parts) > depth + 1 or (len(entry.parts) > depth and entry.is_folder):
            folders[entry.parts[depth]].append(entry)
        elif len(entry.parts) > depth:
            files.append(entry)
    return folders, files


def _level(entries: Sequence[Entry], depth: int, known: ClassList, is_flat: bool) -> dict[Entry, str]:
    """Where each folder is a student's, and perhaps each file."""
    folders, files = _children(entries, depth)
    labels = {name: _label(inside[0], depth) for name, inside in folders.items()}
    names_task = 2 * sum(map(is_task, labels.values())) > len(labels)  # as ada_hw1 and bob_hw1 do
    attempts = Counter(map(without_attempt, labels.values()))
    students: dict[Entry, str] = {}
    people = known.find_each([*labels.values(), *(_label(file, depth) for file in files)])
    for folder, label in labels.items():
        own = (names_task and without_task(label)) or label
        if attempts[without_attempt(label)] > 1:
            own = without_attempt(own)
        if name := people[label] or (None if is_flat and _OF_A_PROJECT.fullmatch(label) else own):
            students |= dict.fromkeys(folders[folder], name)
    for file in files:
        label = _label(file, depth)
        is_work = (
            file.may_be_work and (is_flat or not file.path) and not _NOT_A_NAME.fullmatch(without_task(label))
        )
        if name := people[label] or (without_task(label) if is_work else None):
            students[file] = name
    return students


def _by_known_names(entries: Sequence[Entry], top: str, known: ClassList) -> Matching | None:
    def known_among(students: Mapping[Entry, str]) -> set[str]:
        """Several labels may have one person's name, as their numbered files do."""
        return set(filter(None, map(known.find, set(students.values()))))

    def search(inside: Sequence[Entry], depth: int) -> dict[Entry, str]:
        folders, files = _children(inside, depth)
        code = [file for file in files if file.path]
        in_files = [name for file in code if (name := known.find(_label(file, depth)))]
        is_flat = 2 * len(in_files) > len(code)
        here = {name for contents in folders.values() if (name := known.find(_label(contents[0], depth)))}
        if is_flat:
            here.update(in_files)
        below = {
            entry: name
            for contents in folders.values()
            for entry, name in search(contents, depth + 1).items()
        }
        is_here = here and len(here) >= len(known_among(below))
        return _level(inside, depth, known, is_flat) if is_here else below

    students = search(entries, 0) if known else {}
    owner = known.find(folder_author(top))
    if owner and len(known_among(students)) < 2 - _is_in_folders(students):
        return Matching("the name of the folder", dict.fromkeys(entries, owner), is_certain=True)
    return Matching(_described(students), students, is_certain=True) if students else None


def _is_in_folders(students: Mapping[Entry, str]) -> bool:
    """For half of the students, or more."""
    return 2 * len({name for entry, name in students.items() if entry.is_folder}) >= max(
        len(set(students.values())), 1
    )


def _by_shape(entries: Sequence[Entry], known: ClassList) -> Matching:
    def search(inside: Sequence[Entry], depth: int, is_wrapped: bool) -> dict[Entry, str]:
        folders, files = _children(inside, depth)
        code = [file for file in files if file.path]
        held = {
            name: contents
            for name, contents in folders.items()
            if any(entry.may_be_work for entry in contents)
        }
        tasks = [name for name, contents in held.items() if is_task(_label(contents[0], depth))]
        bare = {without_task(_label(contents[0], depth)) for contents in held.values()}
        is_by_task = 2 * len(tasks) > len(held) + len(code)
        if is_by_task or (len(held) == 1 == len(folders) and not code):
            below = {
                entry: student
                for name, contents in held.items()
                for entry, student in search(
                    contents, depth + 1, is_by_task or bool(_WRAPPER.search(name))
                ).items()
            }
            people = Counter(below.values())
            if len(people) > 1 and not all(map(_OF_A_PROJECT.fullmatch, people)):
                return below
            if is_by_task and (len(bare) < len(held) or "" in bare):  # unlike ada_hw1 and bob_hw1
                return below if len(people) == 1 and not depth else {}
        is_flat = len(code) > len(held)
        is_project = 2 * sum(bool(_OF_A_PROJECT.fullmatch(name)) for name in held) > len(held)
        return {} if is_project or (is_flat and not is_wrapped) else _level(inside, depth, known, is_flat)

    students = search(entries, 0, is_wrapped=True)
    warnings = (_OTHER_WAY_ROUND,) if _may_be_by_task(students) else ()
    return Matching(_described(students), students, is_flat=not _is_in_folders(students), warnings=warnings)


def _may_be_by_task(students: Mapping[Entry, str]) -> bool:
    """Whether every folder holds much the same subfolders, and more of them than there are folders."""
    within = Counter(
        student.parts[1]
        for student in students
        if student.is_folder and len(student.parts) == 2 and not is_task(student.parts[1])
    )
    tops = len(set(students.values()))
    return (
        1
        < tops
        < sum(2 * count > tops and not _OF_A_PROJECT.fullmatch(name) for name, count in within.items())
    )


def _described(students: Mapping[Entry, str]) -> str:
    return "the names of their folders" if _is_in_folders(students) else "the names of their files"
