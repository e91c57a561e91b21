"""Takes in a class: the files to judge with their students, and those of whom there is nothing to judge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from np_core.analysis.analyser import Source
from np_core.analysis.selection import Selection, is_export
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.class_list import ClassList
from np_core.corpus.exports import Export, HandedIn, read_export, set_aside
from np_core.corpus.hidden_work import with_hidden_work
from np_core.corpus.labels_csv import load_csv
from np_core.corpus.matching import Matching
from np_core.corpus.roster import load_roster
from np_core.corpus.spellings import split_number
from np_core.cpp.bodies import has_main
from np_core.scanning.report import Unread
from np_core.system.archives import is_archive
from np_core.system.files import no_sources, on_disk
from np_core.system.languages import is_include_file
from np_core.system.passed_over import suffix_warning
from np_core.system.text import counted, listed

_MOST_SECTIONS = 20
_TITLE = (
    "No one called {title} handed in, so that first row of the roster is taken for its title. "
    "If it is a student's, put a header such as 'name' above it."
)
_CURE = "--author-pattern or --roster can say whose each file is."


@dataclass(frozen=True)
class Intake:
    sources: Sequence[Source]
    students: Sequence[str | None]  # for each
    unread: Sequence[Unread] = ()
    absent: Sequence[str] = ()  # on the roster, with nothing handed in
    matching: str | None = None
    warnings: tuple[str, ...] = ()
    spellings: dict[str, tuple[str, ...]] = field(default_factory=dict)


def take_in(selection: Selection, authors: Sequence[str], settings: Settings) -> Intake:
    known = ClassList(authors, load_roster(settings.roster) if settings.roster else ())
    tables = [path for path in selection.named if is_export(path) and not is_archive(path)]
    others = [path for path in selection.named if path not in tables]
    exports = [_of_table(table, known) for table in tables]
    if others:
        exports += _exports(others, known, settings.author_pattern)
    archives = [path for path in others if is_archive(path)]
    is_asked = settings.max_mismatches is not None or settings.roster or settings.labels is Labels.FOLDERS
    files = []
    for export in exports:
        if not export.matching.is_certain and not _looks_like_a_class(export, bool(is_asked or archives)):
            own = [replace(file, student=None) for file in export.files]
        else:
            own = with_hidden_work(export.files, export.others, settings.base_code)
        files += [(export.top / file.name, file) for file in own]
    warnings = _warnings(exports, {name for name, _ in files}, archives)
    spellings = _spellings(exports, known)
    if not selection.may_be_class:
        by_path = {file.path.resolve(): file.student for _, file in files if file.path}
        students = [by_path.get(source.path.resolve()) for source in selection.sources]
        return Intake(selection.sources, students, warnings=warnings, spellings=spellings)
    present = _present(exports, [file for _, file in files])
    if not present and not archives:
        if not selection.sources:
            raise no_sources(selection.named)
        is_expected = authors and len(selection.sources) > 1 and any(path.is_dir() for path in others)
        unmatched = f"Few paths name a known author, so no claim is checked. {_CURE}" if is_expected else None
        return Intake(
            selection.sources, [None] * len(selection.sources), matching=unmatched, warnings=warnings
        )
    if not files:
        raise no_sources(selection.named)
    readable = [(name, file, file.path) for name, file in files if file.path]
    # Of namesakes who cannot be told apart, none can be said to have handed in nothing.
    accounted_for = present.union(*(_may_be(student, known) for student in present))
    if known.possible_title and known.possible_title not in accounted_for:
        accounted_for.add(known.possible_title)
        warnings += (_TITLE.format(title=known.possible_title),)
    claimed = {file.student for _, file in files}
    return Intake(
        [Source(path, name=name) for name, _, path in readable],
        [file.student for _, file, _ in readable],
        [Unread(name, file.student, str(file.problem)) for name, file in files if not file.path],
        sorted(known.enrolled.keys() - accounted_for),
        _described(
            exports, [file for _, file in files], set(authors) - accounted_for - claimed, authors, known
        ),
        warnings,
        spellings,
    )


def _exports(paths: Sequence[Path], known: ClassList, pattern: str | None) -> list[Export]:
    """Several paths are parts of one export, unless they are sections with students of their own."""
    if 1 < len(paths) <= _MOST_SECTIONS and all(path.is_dir() or is_archive(path) for path in paths):
        each = [read_export([path], known, pattern) for path in paths]
        people = [set(export.matching.students.values()) for export in each]
        is_known = any(
            export.matching.is_certain and len(own) > 1 for export, own in zip(each, people, strict=True)
        )
        is_apart = len(set().union(*people)) == sum(map(len, people))
        # Only a reading of all together shows whether a name in two of a system's exports is one student's.
        may_have_namesakes = not is_apart and all(export.matching.is_by_system for export in each)
        are_sections = is_known or (is_apart and all(_looks_like_a_class(export, False) for export in each))
        if are_sections and not may_have_namesakes:
            return each
    return [read_export(paths, known, pattern)]


def _warnings(exports: Sequence[Export], reported: set[Path], archives: Sequence[Path]) -> tuple[str, ...]:
    """The selection has counted the files of other kinds that are in no archive."""
    names = (export.top / file.name for export in exports for file in export.others)
    zipped = (
        name for name in names if not name.exists() and not (is_include_file(name) and name in reported)
    )
    of_matching = (warning for export in exports for warning in export.matching.warnings)
    return (*dict.fromkeys(of_matching), *suffix_warning(zipped, archives))


def _spellings(exports: Sequence[Export], known: ClassList) -> dict[str, tuple[str, ...]]:
    spellings = dict(known.enrolled)
    for export in exports:
        for student, own in export.matching.spellings.items():
            spellings[student] = tuple(dict.fromkeys([*spellings.get(student, ()), *own]))
    return spellings


def _present(exports: Sequence[Export], files: Sequence[HandedIn]) -> set[str]:
    """Those who handed in, with each team's members in its place."""
    teams = {team: members for export in exports for team, members in export.matching.teams.items()}
    return {member for file in files if file.student for member in teams.get(file.student, [file.student])}


def _may_be(student: str, known: ClassList) -> set[str]:
    """The known namesakes of whom a student who was not found may be any."""
    return set() if known.has(student) else known.namesakes(split_number(student)[0])


def _of_table(table: Path, known: ClassList) -> Export:
    corpus = load_csv(table, known)
    files = [HandedIn(sample.name, sample.author, sample.path) for sample in corpus.samples]
    files += [HandedIn(file.name, corpus.unread[file.name], problem=file.reason) for file in corpus.left_out]
    return Export(
        table.parent, tuple(map(set_aside, files)), Matching(f"the table {table.name}", is_certain=True)
    )


def _looks_like_a_class(export: Export, is_expected: bool) -> bool:
    """No name in it is known. Unlike a project's folders, students each have a program, or the same file."""
    by_student = defaultdict(list)
    for file in export.files:
        if file.student and file.path:
            by_student[file.student].append(file.path)
    if len(by_student) < 2 or (export.matching.is_flat and not is_expected):
        return False
    names = Counter(name for paths in by_student.values() for name in {path.name for path in paths})
    alike = sum(
        any(names[path.name] > 1 or has_main(on_disk(path)) for path in paths)
        for paths in by_student.values()
    )
    return 2 * alike > len(by_student)


def _described(
    exports: Sequence[Export],
    files: Sequence[HandedIn],
    missing: set[str],
    authors: Sequence[str],
    known: ClassList,
) -> str:
    """`missing` are the authors of past work who handed in nothing."""
    students = sorted(_present(exports, files))
    if not students:
        return f"No path names a student. {_CURE}"
    how = " and ".join(dict.fromkeys(export.matching.how for export in exports))
    if known.enrolled:
        how += " and the roster"
    sentences = [f"Matched {counted(len(students), 'student')} by {how}."]
    if teams := {team for export in exports for team in export.matching.teams}:
        sentences.append(f"They handed in {counted(len(teams), 'piece')} of work as teams.")
    if loose := [file.name for file in files if file.path and not file.student]:
        sentences.append(f"No student for {listed(loose)}.")
    unenrolled = [student for student in students if known.enrolled and student not in known.enrolled]
    if strangers := [student for student in unenrolled if not _may_be(student, known)]:
        sentences.append(f"Not on the roster: {listed(strangers)}.")
    if namesakes := [student for student in unenrolled if _may_be(student, known)]:
        sentences.append(f"The roster has several students who may be {listed(namesakes)}.")
    if authors and missing == set(authors):
        sentences.append(f"None of them is among the authors of the past work ({listed(authors)}). {_CURE}")
    elif len(students) > 1 and (gone := sorted(missing - known.enrolled.keys())):
        sentences.append(f"With past work but nothing here: {listed(gone)}.")
    return " ".join(sentences)
