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
from np_core.corpus.labels_csv import load_csv
from np_core.corpus.layouts import Matching
from np_core.corpus.roster import load_roster
from np_core.cpp.bodies import has_main
from np_core.scanning.report import Unread
from np_core.system.archives import is_archive
from np_core.system.files import no_sources, on_disk
from np_core.system.passed_over import suffix_warning
from np_core.system.text import counted, listed

_MOST_SECTIONS = 20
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
    exports += _exports(others, known, settings.author_pattern) if others else []
    is_asked = settings.max_mismatches is not None or settings.roster or settings.labels is Labels.FOLDERS
    has_archive = any(map(is_archive, others))
    files, warnings = [], [warning for export in exports for warning in export.matching.warnings]
    zipped = (
        it for export in exports for it in export.others if not it.exists()
    )  # the selection has the rest
    warnings += suffix_warning(zipped, [*filter(is_archive, others)])
    for export in exports:
        is_class = export.matching.is_certain or _looks_like_a_class(export, bool(is_asked or has_archive))
        files += [
            (export.top / it.name, it if is_class else replace(it, student=None)) for it in export.files
        ]
    if not selection.may_be_class:
        by_path = {file.path.resolve(): file.student for _, file in files if file.path}
        students = [by_path.get(source.path.resolve()) for source in selection.sources]
        return Intake(selection.sources, students, warnings=tuple(warnings), spellings=known.enrolled)
    present = {file.student for _, file in files if file.student}
    if not present and not has_archive:
        if not selection.sources:
            raise no_sources(selection.named)
        is_expected = authors and len(selection.sources) > 1 and any(path.is_dir() for path in others)
        unmatched = f"Few paths name a known author, so no claim is checked. {_CURE}" if is_expected else None
        return Intake(
            selection.sources, [None] * len(selection.sources), matching=unmatched, warnings=tuple(warnings)
        )
    if not files:
        raise no_sources(selection.named)
    readable = [(name, file, file.path) for name, file in files if file.path]
    return Intake(
        [Source(path, name=name) for name, _, path in readable],
        [file.student for _, file, _ in readable],
        [Unread(name, file.student, str(file.problem)) for name, file in files if not file.path],
        sorted(known.enrolled.keys() - present),
        _described(exports, [file for _, file in files], authors, known),
        tuple(warnings),
        known.enrolled,
    )


def _exports(paths: Sequence[Path], known: ClassList, pattern: str | None) -> list[Export]:
    """Several paths are parts of one export, unless they are sections with students of their own."""
    if 1 < len(paths) <= _MOST_SECTIONS and all(path.is_dir() or is_archive(path) for path in paths):
        each = [read_export([path], known, pattern) for path in paths]
        people = [set(export.matching.students.values()) for export in each]
        is_known = any(it.matching.is_certain and len(own) > 1 for it, own in zip(each, people, strict=True))
        is_apart = len(set().union(*people)) == sum(map(len, people))
        if is_known or (is_apart and all(_looks_like_a_class(export, False) for export in each)):
            return each
    return [read_export(paths, known, pattern)]


def _of_table(table: Path, known: ClassList) -> Export:
    corpus = load_csv(table, known)
    files = [HandedIn(sample.name, sample.author, sample.path) for sample in corpus.samples]
    files += [HandedIn(it.name, corpus.unread[it.name], problem=it.reason) for it in corpus.left_out]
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
        any(names[it.name] > 1 or has_main(on_disk(it)) for it in paths) for paths in by_student.values()
    )
    return 2 * alike > len(by_student)


def _described(
    exports: Sequence[Export], files: Sequence[HandedIn], authors: Sequence[str], known: ClassList
) -> str:
    students = sorted({file.student for file in files if file.student})
    if not students:
        return f"No path names a student. {_CURE}"
    how = " and ".join(dict.fromkeys(export.matching.how for export in exports))
    sentences = [
        f"Matched {counted(len(students), 'student')} by {how}{' and the roster' * bool(known.enrolled)}."
    ]
    if loose := [file.name for file in files if file.path and not file.student]:
        sentences.append(f"No student for {listed(loose)}.")
    if strangers := [it for it in students if known.enrolled and it not in known.enrolled]:
        sentences.append(f"Not on the roster: {listed(strangers)}.")
    if authors and set(authors).isdisjoint(students):
        sentences.append(f"None of them is among the authors of the past work ({listed(authors)}). {_CURE}")
    elif len(students) > 1 and (gone := sorted(set(authors) - set(students) - known.enrolled.keys())):
        sentences.append(f"With past work but nothing here: {listed(gone)}.")
    return " ".join(sentences)
