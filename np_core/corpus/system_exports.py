"""Whose each file is, in a course system's export."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from np_core.corpus.class_list import ClassList
from np_core.corpus.listing import Entry
from np_core.corpus.matching import Matching
from np_core.corpus.repeats import repeated_for_teammates, replaced_by_later, unreadable_and_later
from np_core.corpus.samples import MAY_BE_THEIR_WORK
from np_core.corpus.submitters import identify
from np_core.corpus.systems import blackboard, brightspace, canvas, github_classroom, gradescope, moodle
from np_core.corpus.systems.labels import Label, Submitter

_REPLACED = "a later attempt replaces it"
_UNREADABLE = "it is a later attempt, but no C or C++ file or zip that can be read" + MAY_BE_THEIR_WORK
_REPEATED = "the export repeats it for each member of the team"
_EVIDENCE = {"Gradescope": "Gradescope's metadata", "GitHub Classroom": "GitHub Classroom's folder names"}


def match_by_system(entries: Sequence[Entry], top: str, known: ClassList) -> Matching | None:
    """`top` is the name of the folder that holds the entries."""
    labels = _labels(entries, top, known)
    if not labels or _is_one_students(labels, entries):
        return None
    identities = identify(labels.values(), known)
    teammates, repeated = repeated_for_teammates(labels)
    students = {}
    teams = {}
    for entry, label in labels.items():
        submitters = teammates.get((label.assignment, label.submitters), label.submitters)
        members = sorted({identities.students[submitter] for submitter in submitters})
        student = " & ".join(members)
        students[entry] = student
        if len(members) > 1:
            teams[student] = tuple(members)
    systems = dict.fromkeys(label.system for label in labels.values())
    return Matching(
        " and ".join(_EVIDENCE.get(system, f"{system}'s file names") for system in systems),
        students,
        is_certain=True,
        is_by_system=True,
        given_names=_given_names(labels),
        left_out=dict.fromkeys(replaced_by_later(labels, students), _REPLACED)
        | dict.fromkeys(unreadable_and_later(labels, students), _UNREADABLE)
        | dict.fromkeys(repeated, _REPEATED),
        teams=teams,
        untraceable=identities.untraceable,
        has_several_assignments=len({label.assignment for label in labels.values()}) > 1,
        spellings=_spellings(identities.students),
        warnings=identities.warnings,
    )


def _labels(entries: Sequence[Entry], top: str, known: ClassList) -> dict[Entry, Label]:
    """The outermost label counts, since students name what is within. Weeks may differ in their system."""
    labels: dict[Entry, Label] = {}

    def add(found: Mapping[Entry, Label]) -> None:
        for entry, label in found.items():
            if entry not in labels or label.depth < labels[entry].depth:
                labels[entry] = label

    add(moodle.read(entries))
    add(blackboard.read(entries, known))
    add(brightspace.read(entries))
    # These have less telling names, so they go by most of what is left.
    add(gradescope.read([entry for entry in entries if entry not in labels]))
    add(github_classroom.read([entry for entry in entries if entry not in labels], top, known))
    add(canvas.read([entry for entry in entries if entry not in labels]))
    return labels


def _is_one_students(labels: Mapping[Entry, Label], entries: Sequence[Entry]) -> bool:
    """Whether the labels all lie within one of several students' folders, as when one hands in a download."""
    above = {entry.parts[: label.depth] for entry, label in labels.items()}
    submitters = {label.submitters for label in labels.values()}
    folder = min(above, key=len)
    if not all(other[: len(folder)] == folder for other in above):
        return False
    for depth, name in enumerate(folder):
        beside = {
            entry.parts[depth]
            for entry in entries
            if entry.path and len(entry.parts) > depth + 1 and entry.parts[:depth] == folder[:depth]
        }
        if len(beside - {name}) > len(submitters):
            return True
    return False


def _given_names(labels: Mapping[Entry, Label]) -> dict[Entry, str]:
    return {
        entry: label.file_name
        for entry, label in labels.items()
        if label.file_name and label.depth == len(entry.parts) - 1 and not entry.is_folder
    }


def _spellings(students: Mapping[Submitter, str]) -> dict[str, tuple[str, ...]]:
    spellings: defaultdict[str, set[str]] = defaultdict(set)
    for submitter, student in students.items():
        spellings[student].add(submitter.other_name)
        # An id that does not last stands for an upload, rather than for a person.
        if submitter.is_number_lasting:
            spellings[student].update(submitter.ids)
    return {student: tuple(sorted(own - {"", student})) for student, own in spellings.items()}
