"""Finds a student's real work among what was set aside: in `external/`, an `.inc` file or under a banner.

Such code is judged where all points to its being theirs. Where that is open, it is marked, so that the rest
of their work cannot vouch for it. To judge a real library as theirs would accuse an honest student.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from np_core.corpus.exports import GENERATED, LIBRARY_BYTES, HandedIn, is_well_known_library
from np_core.corpus.generated import COMMENT_OR_LITERAL, looks_generated
from np_core.corpus.listing import BORROWED
from np_core.corpus.samples import MAY_BE_THEIR_WORK
from np_core.cpp.banners import without_banners
from np_core.cpp.lexer import lex
from np_core.system.cache import digest
from np_core.system.files import MAX_BYTES, is_hidden_folder, on_disk
from np_core.system.languages import is_code, is_include_file
from np_core.system.text import decode

_INCLUDED = "their program includes it, and it is not read"
_MOST_FILES = 200  # that are looked at in one folder; a larger one is a library's
_FEWEST_STATEMENTS = 3  # a table, or a function of a line or two, is no one's real work
_FEWEST_HOLDERS = 3  # two who have the same code may have copied it
_BANNER_CHARACTERS = 4_000

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
_CALL = re.compile(r"\b(\w+)\s*\(")
_DEFINITION = re.compile(r"\b(?!(?:if|for|while|switch|catch)\b)(\w+)\s*\([^;{}]{0,500}\)[\w\s]{0,30}\{")
_ACTION = re.compile(r"\)[\w\s]{0,30}\{|\b(?:return|for|while|if)\b|=[^;{]{1,200};")
_GENERATOR_INPUTS = (".l", ".ll", ".lex", ".y", ".yy", ".ypp", ".g4", ".proto", ".ui", ".qrc", ".pro", ".fbs")
_LIBRARY_FOLDER = re.compile(r"(?i)(?:googletest|gtest|gmock|catch2|doctest|eigen3?|boost|fmt|nlohmann)\b.*")


@dataclass(frozen=True)
class _Code:
    """A file that was set aside, or one in a folder that was."""

    name: str
    path: Path
    listed_as: HandedIn

    @property
    def content(self) -> bytes:
        """Read anew each time, since every student may have the same large library."""
        return on_disk(self.path, MAX_BYTES)

    @property
    def bare(self) -> str:
        return _without_comments(self.content)

    @cached_property
    def size(self) -> int:
        return len(self.content)

    @cached_property
    def fingerprint(self) -> str:
        return _fingerprint(self.bare)

    @property
    def is_work(self) -> bool:
        return _is_work(self.bare)

    @cached_property
    def has_licence(self) -> bool:
        tokens = lex(decode(self.content)[:_BANNER_CHARACTERS])
        return len(without_banners(tokens)) < len(tokens)

    @property
    def is_by_a_tool(self) -> bool:
        return looks_generated(self.path.name, self.content, needs_proof=True)


class _Include(NamedTuple):
    written: str  # between its quotes
    name: str  # below the export's top


def with_hidden_work(
    files: Sequence[HandedIn], others: Sequence[HandedIn], starter_code: Iterable[Path]
) -> list[HandedIn]:
    """A class's files, in the order of their names. `others` are those that are no code by their suffix."""
    own_files = _by_student(files)
    own_others = _by_student(others)
    students = [student for student in own_files if student is not None]
    aside = {student: list(_set_aside(own_files[student], own_others[student])) for student in students}
    holders = Counter(mark for codes in aside.values() for mark in {code.fingerprint for code in codes})
    given = {mark for mark, count in holders.items() if _is_most(count, len(students))}
    if holders:
        given |= {
            _fingerprint(_without_comments(on_disk(path, MAX_BYTES))) for path in _code_in(starter_code)
        }
    includes = {
        student: list(_unread_includes(own_files[student], own_others[student], aside[student]))
        for student in students
    }
    includers = Counter(name for own in includes.values() for name in {include.written for include in own})
    found = list(own_files[None])
    for student in students:
        unexplained = [code for code in aside[student] if code.fingerprint not in given]
        rows = _reconsidered(own_files[student], own_others[student], unexplained, aside[student])
        for include in includes[student]:
            if not _is_most(includers[include.written], len(students)):
                rows[include.name] = HandedIn(include.name, student, problem=_INCLUDED + MAY_BE_THEIR_WORK)
        found += rows.values()
    return sorted(found, key=lambda file: file.name)


def _is_most(count: int, students: int) -> bool:
    return count >= _FEWEST_HOLDERS and 2 * count > students


def _by_student(files: Iterable[HandedIn]) -> defaultdict[str | None, list[HandedIn]]:
    by_student = defaultdict(list)
    for file in files:
        by_student[file.student].append(file)
    return by_student


def _set_aside(files: Sequence[HandedIn], others: Sequence[HandedIn]) -> Iterator[_Code]:
    for file in (*files, *others):
        if file.stored is None:
            continue
        if file.problem == BORROWED:
            for path in islice(_code_in([file.stored]), _MOST_FILES):
                name = f"{file.name}/{path.relative_to(file.stored).as_posix()}"
                yield _Code(name, path, file)
        elif file.problem == GENERATED or is_include_file(file.stored):
            yield _Code(file.name, file.stored, file)


def _code_in(places: Iterable[Path]) -> Iterator[Path]:
    """Also in vendored folders, those nearest the top first. A link could lead to anyone's file."""
    waiting = list(places)
    while waiting:
        place = waiting.pop(0)
        if place.is_file():
            yield place
            continue
        for folder, below, names in islice(os.walk(place), 1):
            paths = [Path(folder, name) for name in sorted(names)]
            paths = [path for path in paths if is_code(path) or is_include_file(path)]
            paths += [Path(folder, name) for name in sorted(below) if not is_hidden_folder(name)]
            waiting += [path for path in paths if not path.is_symlink()]


def _reconsidered(
    files: Sequence[HandedIn], others: Sequence[HandedIn], codes: Sequence[_Code], aside: Sequence[_Code]
) -> dict[str, HandedIn]:
    """One student's files by name. Of the `codes`, their own are to be judged and the doubtful are marked."""
    if not codes:
        return {file.name: file for file in files}
    own = "\n".join(_without_comments(on_disk(file.path, MAX_BYTES)) for file in files if file.path)
    included = _included_names(own).union(*(_included_names(code.bare) for code in codes))
    has_generator_input = any(file.name.lower().endswith(_GENERATOR_INPUTS) for file in others)
    unclaimed = []  # that nothing in them says are someone else's
    doubtful = []
    for code in codes:
        is_unused_fragment = is_include_file(code.path) and code.path.name.casefold() not in included
        if is_unused_fragment or _is_library(code, codes) or (has_generator_input and code.is_by_a_tool):
            continue
        if not code.is_by_a_tool and not code.has_licence:
            unclaimed.append(code)
        elif code.is_work and _is_part_of_program(code, own):
            doubtful.append(code)
    theirs = _theirs(unclaimed, own)
    doubtful += [code for code in unclaimed if code.is_work and code not in theirs]
    return _listed(files, aside, theirs, doubtful)


def _theirs(codes: Sequence[_Code], own: str) -> list[_Code]:
    """An `.inc` file beside their code is theirs, and so is the rest if it is most of the program."""
    theirs = []
    apart = []
    for code in codes:
        if code.listed_as.problem or looks_generated(code.path.name, code.content):
            apart.append(code)
        elif code.is_work:
            theirs.append(code)
    size = sum(len(code.bare) for code in apart if code.is_work)
    return theirs + apart if len(own) < size <= LIBRARY_BYTES else theirs


def _listed(
    files: Sequence[HandedIn], aside: Sequence[_Code], theirs: Sequence[_Code], doubtful: Sequence[_Code]
) -> dict[str, HandedIn]:
    rows = {file.name: file for file in files}
    opened = {code.listed_as for code in theirs}
    # A folder of which some is judged is listed file by file.
    for code in aside:
        if code.listed_as in opened:
            rows.pop(code.listed_as.name, None)
            rows[code.name] = replace(code.listed_as, name=code.name)
    for code in theirs:
        rows[code.name] = HandedIn(code.name, code.listed_as.student, code.path)
    for code in doubtful:
        name = code.name if code.listed_as in opened else code.listed_as.name
        problem = (code.listed_as.problem or _INCLUDED) + MAY_BE_THEIR_WORK
        rows[name] = HandedIn(name, code.listed_as.student, problem=problem)
    return rows


def _unread_includes(
    files: Sequence[HandedIn], others: Sequence[HandedIn], aside: Sequence[_Code]
) -> Iterator[_Include]:
    """What their code includes and is never looked at, for its suffix or its folder's name."""
    seen = {code.path.name.casefold() for code in aside}
    seen |= {file.path.name.casefold() for file in files if file.path}
    texts = {code.name: code.bare for code in aside if is_include_file(code.path)}
    texts |= {file.name: _without_comments(on_disk(file.path, MAX_BYTES)) for file in files if file.path}
    for includer, text in texts.items():
        for include in _INCLUDE.findall(text):
            if name := _unread(include.replace("\\", "/"), includer, others, seen):
                yield _Include(include, name)


def _unread(include: str, includer: str, others: Sequence[HandedIn], seen: Collection[str]) -> str | None:
    *folders, name = include.split("/")
    if any(folder == "CMakeFiles" or (is_hidden_folder(folder) and folder.strip(".")) for folder in folders):
        return str(PurePosixPath(includer).parent / include)
    # Without a suffix it is a standard header, and a file of that name is the compiled program.
    if name.casefold() in seen or "." not in name:
        return None
    ending = re.compile(rf"(?:^|[/_ ]){re.escape(name)}$", re.IGNORECASE)  # a system's label may be in front
    for other in others:
        if ending.search(other.name):
            is_harmless = other.stored and not _is_work(_without_comments(on_disk(other.stored, MAX_BYTES)))
            return None if is_harmless else other.name
    return None


def _is_library(code: _Code, codes: Sequence[_Code]) -> bool:
    if is_well_known_library(code.path.name, code.content):
        return True
    folders = code.name.removeprefix(code.listed_as.name).split("/")[:-1]
    if not any(map(_LIBRARY_FOLDER.fullmatch, folders)):
        return False
    return sum(other.size for other in codes if other.listed_as is code.listed_as) > LIBRARY_BYTES


def _is_part_of_program(code: _Code, own: str) -> bool:
    """Whether their code includes it or needs a function of it, or it is a program itself."""
    if code.path.name.casefold() in _included_names(own):
        return True
    needed = set(_CALL.findall(own)) - set(_DEFINITION.findall(own))
    if not code.is_by_a_tool:  # a scanner or a build's probe may have a `main` of its own
        needed.add("main")
    return not needed.isdisjoint(_DEFINITION.findall(code.bare))


def _is_work(bare: str) -> bool:
    return bare.count(";") >= _FEWEST_STATEMENTS and bool(_ACTION.search(bare))


def _included_names(text: str) -> set[str]:
    return {re.split(r"[/\\]", include)[-1].casefold() for include in _INCLUDE.findall(text)}


@lru_cache(maxsize=_MOST_FILES)
def _without_comments(content: bytes) -> str:
    return re.sub(
        COMMENT_OR_LITERAL, lambda match: " " if match["comment"] else match[0], decode(content, "replace")
    )


def _fingerprint(bare: str) -> str:
    """A name on top, or other line ends, leave it the same."""
    return digest("".join(bare.split()))
