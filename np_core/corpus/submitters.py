"""Which student each submitter of an export is. Two of them never become one by their names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from np_core.corpus.class_list import ClassList
from np_core.corpus.spellings import numbered
from np_core.corpus.systems.labels import Label, Submitter
from np_core.system.text import listed

# Weeks have most of their students in common. Sections of this size or more have under a quarter.
_SMALLEST_SECTION = 4
_FEWEST_ANONYMOUS = 3  # if so many have one name, and no one has another, it is Moodle's "Participant"

_ANONYMOUS = (
    "The export is anonymous, so its students cannot be matched with their work on other assignments. "
    "Download it again once their names are shown."
)
_NAMESAKES = (
    "Several students are called {names}, and nothing here tells whose past work is whose, so none is used "
    "for them. For Moodle, give the assignments' grading worksheets in one file as --roster; otherwise "
    "give a roster with the export's numbers or logins."
)

_Scope = Sequence[Submitter]  # those among whom each number stands for another person


class Identities(NamedTuple):
    students: dict[Submitter, str]
    untraceable: frozenset[str]  # the students who cannot be found again in another assignment
    warnings: tuple[str, ...]


def identify(labels: Iterable[Label], known: ClassList) -> Identities:
    scopes = _scopes(labels)
    submitters = [submitter for scope in scopes for submitter in scope]
    shared = _shared_names(scopes, known)
    by_id = {submitter: person for submitter in submitters if (person := _by_id(submitter, known))}
    found = {submitter: _by_name(submitter, shared, known) for submitter in submitters} | by_id
    mistaken = _mistaken(scopes, found, by_id, known)
    students = {}
    unmatched = []
    for submitter in submitters:
        person = found[submitter]
        is_mistaken = _lasting(submitter) in mistaken and submitter not in by_id
        if person and not is_mistaken:
            students[submitter] = person
        elif submitter.name in shared or (is_mistaken and known.has(submitter.name)):
            students[submitter] = numbered(submitter.name, submitter.number)
            unmatched.append(submitter)
        else:
            students[submitter] = submitter.name
    untraceable = frozenset(students[submitter] for submitter in unmatched if not submitter.is_number_lasting)
    return Identities(students, untraceable, _warnings(unmatched, scopes, known))


def _scopes(labels: Iterable[Label]) -> list[_Scope]:
    """A whole system where its numbers last, and else each assignment."""
    scopes: defaultdict[tuple[str, ...], dict[Submitter, None]] = defaultdict(dict)
    for label in labels:
        for submitter in label.submitters:
            assignment = () if submitter.is_number_lasting else ("", *label.assignment)
            scopes[label.system, *assignment][submitter] = None
    return [list(scope) for scope in scopes.values()]


def _shared_names(scopes: Sequence[_Scope], known: ClassList) -> set[str]:
    """Those that stand for several people anywhere, and so for no one even where only one handed in."""
    shared = set()
    for scope in scopes:
        numbers = defaultdict(set)
        for submitter in scope:
            numbers[submitter.name].add(submitter.number)
            if submitter.is_anonymous or len(known.namesakes(submitter.name)) > 1:
                shared.add(submitter.name)
        shared |= {name for name, own in numbers.items() if len(own) > 1}
    names = [{submitter.name for submitter in scope} for scope in scopes if not scope[0].is_number_lasting]
    for one, other in combinations(names, 2):
        size = min(len(one), len(other))
        if size >= _SMALLEST_SECTION and _SMALLEST_SECTION * len(one & other) <= size:
            shared |= one & other
    return shared


def _by_id(submitter: Submitter, known: ClassList) -> str | None:
    for own in submitter.ids:
        if person := known.find_id(own):
            return person
    return known.find_namesake(submitter.name, submitter.number)


def _by_name(submitter: Submitter, shared: set[str], known: ClassList) -> str | None:
    """The system's own number comes last, since it may happen to be another student's in the roster."""
    if submitter.name not in shared:
        if known.team(submitter.name) and not known.find(submitter.name):
            return None
        if person := known.find(submitter.name) or known.find(submitter.other_name):
            return person
    return known.find_id(submitter.number) if submitter.is_number_lasting else None


def _mistaken(
    scopes: Sequence[_Scope],
    found: Mapping[Submitter, str | None],
    by_id: Mapping[Submitter, str],
    known: ClassList,
) -> set[tuple[str, str]]:
    """Where several were taken for one person, all but the one whose id or very name it is."""
    mistaken = set()
    for scope in scopes:
        rivals = defaultdict(list)
        for submitter in scope:
            if person := found[submitter]:
                rivals[person].append(submitter)
        for person, own in rivals.items():
            if len({submitter.number for submitter in own}) == 1:
                continue
            rightful = [
                submitter
                for submitter in own
                if submitter in by_id or known.find_id(submitter.number) == person
            ]
            if not rightful:
                rightful = [submitter for submitter in own if known.is_spelled(person, submitter.name)]
            kept = rightful if len(rightful) == 1 else []
            mistaken |= {_lasting(submitter) for submitter in own if submitter not in kept}
    return mistaken


def _lasting(submitter: Submitter) -> tuple[str, str]:
    """What is the same of them in every assignment."""
    return submitter.name, submitter.number if submitter.is_number_lasting else ""


def _warnings(unmatched: Sequence[Submitter], scopes: Sequence[_Scope], known: ClassList) -> tuple[str, ...]:
    anonymous = {submitter.name for submitter in unmatched if submitter.is_anonymous}
    for scope in scopes:
        if len(scope) >= _FEWEST_ANONYMOUS and len({submitter.name for submitter in scope}) == 1:
            anonymous.add(scope[0].name)
    warnings = []
    if any(submitter.name in anonymous for submitter in unmatched):
        warnings.append(_ANONYMOUS)
    # Numbers that last tell namesakes apart, unless the name is known without them.
    names = {
        submitter.name
        for submitter in unmatched
        if not submitter.is_number_lasting or known.find(submitter.name) or known.namesakes(submitter.name)
    }
    if namesakes := sorted(names - anonymous):
        warnings.append(_NAMESAKES.format(names=listed(namesakes, len(namesakes))))
    return tuple(warnings)
