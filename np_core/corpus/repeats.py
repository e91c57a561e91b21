"""The files that an export holds more than once: for each attempt, or for each member of a team."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from np_core.corpus.listing import Entry
from np_core.corpus.systems.labels import Label, Submitter
from np_core.system.archives import is_archive
from np_core.system.cache import digest
from np_core.system.files import MAX_BYTES, on_disk

Submitters = tuple[Submitter, ...]
Submission = tuple[tuple[str, ...], Submitters]  # an assignment, and who handed in


def replaced_by_later(labels: Mapping[Entry, Label], students: Mapping[Entry, str]) -> list[Entry]:
    """File by file, since a second attempt often adds only the file that was forgotten."""
    versions = defaultdict(list)
    for entry, label in labels.items():
        if label.time and entry.path:
            versions[label.assignment, students[entry], _own_path(entry, label)].append(entry)
    replaced = []
    for entries in versions.values():
        latest = max(labels[entry].time for entry in entries)
        replaced += [entry for entry in entries if labels[entry].time < latest]
    return replaced


def unreadable_and_later(labels: Mapping[Entry, Label], students: Mapping[Entry, str]) -> list[Entry]:
    """Gives what may be work, but is no code, in an attempt after all of its student's code."""
    attempts = defaultdict(list)
    for entry, label in labels.items():
        if label.time and not entry.is_folder:
            attempts[label.assignment, students[entry]].append(entry)
    found = []
    for entries in attempts.values():
        times = [labels[entry].time for entry in entries if entry.path]
        if times:
            unreadable = (entry for entry in entries if not entry.path and entry.may_be_work)
            found += [entry for entry in unreadable if labels[entry].time > max(times)]
    return found


def repeated_for_teammates(labels: Mapping[Entry, Label]) -> tuple[dict[Submission, Submitters], list[Entry]]:
    """The whole team for each member's submission, and the files of all members but the first."""
    files: defaultdict[Submission, list[Entry]] = defaultdict(list)
    for entry, label in labels.items():
        if label.team_mark and entry.path:
            files[label.assignment, label.submitters].append(entry)
    by_marks: defaultdict[tuple[str, ...], defaultdict[frozenset[str], list[Submission]]]
    by_marks = defaultdict(lambda: defaultdict(list))
    for submission, entries in files.items():
        assignment, _ = submission
        by_marks[assignment][frozenset(labels[entry].team_mark for entry in entries)].append(submission)
    teammates: dict[Submission, Submitters] = {}
    repeated = []
    for marked in by_marks.values():
        teams = [team for team in marked.values() if len(team) > 1]
        # Marks that do not always go with the same files are alike by chance, and must not hide a copy.
        if len(marked) < 2 or not all(_are_identical([files[member] for member in team]) for team in teams):
            continue
        for team in teams:
            everyone = tuple(submitter for _, submitters in team for submitter in submitters)
            teammates |= dict.fromkeys(team, everyone)
            repeated += [entry for member in team[1:] for entry in files[member]]
    return teammates, repeated


def _own_path(entry: Entry, label: Label) -> tuple[str, ...]:
    """Within the attempt, whatever its zip is called."""
    parts = (label.file_name or "", *entry.parts[label.depth + 1 :])
    return tuple(part for part in parts if part and not is_archive(PurePosixPath(part)))


def _are_identical(submissions: Sequence[Iterable[Entry]]) -> bool:
    contents = {
        frozenset(digest(on_disk(entry.path, MAX_BYTES)) for entry in entries if entry.path)
        for entries in submissions
    }
    return len(contents) == 1
