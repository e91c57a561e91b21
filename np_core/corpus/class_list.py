"""Tells which known person a name in a path stands for, however a course system spelled it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from np_core.corpus.roster import Student
from np_core.corpus.spellings import as_written, spellings_of, split_number

_TASK_WORD = (
    "week|wk|hw|homework|assignment|assign|asg|lab|pset|ps|pa|project|proj|exercise|ex|task|problem|sheet|quiz"
    "|exam|round|day|unit|module|session|part|milestone|practical|section|term|semester|fall|spring|autumn"
    "|woche|blatt|aufgabe|[uü]e?bung|semaine|tp|td|semana|tarea|pr[aá]ctica|settimana"
)
_TASK = re.compile(rf"(?<![^\W_])(?:{_TASK_WORD})s?[ _#.-]?\d{{1,4}}[a-z]?(?![^\W_])", re.IGNORECASE)
_TASK_FOLDER = re.compile(
    rf"(?:.*[\W_])?{_TASK.pattern}.*|\d{{1,2}}[ _.-]+(?:{_TASK_WORD})(?:[\W_].*)?"
    r"|20\d\d(?:[_.-]\d\d){1,2}(?:[ _].*)?|midterm|final(?:[ _-]?(?:exam|project))?",
    re.IGNORECASE,
)
_AGAIN = r"late|final|resubmi(?:t|tted|ssion)|(?:v|version|attempt)[ _-]?\d{1,2}"
_FILLER = re.compile(rf"(?<![^\W_])(?:main|solution|submission|{_AGAIN})(?![^\W_])", re.IGNORECASE)
_RESUBMITTED = re.compile(rf"[ _.-]+\(?(?:{_AGAIN})\)?$", re.IGNORECASE)
_DATE = re.compile(r"20\d\d(?:[01]\d[0-3]\d\d*)?")
_NUMBER = re.compile(r"(?<![^\W_])\d{4,}(?![^\W_])")
_JOINTS = " _.,-"


def is_task(name: str) -> bool:
    return bool(_TASK_FOLDER.fullmatch(name))


def without_task(label: str) -> str:
    """`ada` for `hw3_ada`, and nothing for `main`."""
    return _FILLER.sub("", _TASK.sub("", label)).strip(_JOINTS)


def without_attempt(label: str) -> str:
    """`ada` for `ada_resubmission` and `ada-v2`."""
    return _RESUBMITTED.sub("", label)


class ClassList:
    """The model's authors and the roster's students. Where both have one, the model's spelling counts."""

    def __init__(self, authors: Sequence[str] = (), roster: Sequence[Student] = ()) -> None:
        self._exact = {author: author for author in authors}
        self._names: defaultdict[str, list[str]] = defaultdict(list)
        self._by_id: defaultdict[str, set[str]] = defaultdict(set)
        self._by_spelling: defaultdict[str, set[str]] = defaultdict(set)
        self._namesakes: defaultdict[str, set[str]] = defaultdict(set)
        self._teams: defaultdict[str, set[str]] = defaultdict(set)
        for author in authors:
            self._add(author, [author])
        self.enrolled: dict[str, tuple[str, ...]] = {}
        self.possible_title: str | None = None  # enrolled, but perhaps only the roster's first row
        for student, person in self._as_authors(roster).items():
            if student.may_be_title and person not in authors:
                self.possible_title = person
            self.enrolled[person] = (student.name, *student.aliases)
            self._add(person, self.enrolled[person])
            for team in student.teams:
                for spelling in spellings_of(team):
                    self._teams[spelling].add(person)

    def __bool__(self) -> bool:
        return bool(self._exact)

    @property
    def names(self) -> list[str]:
        """Every name and id of everyone."""
        return list(self._exact)

    def has(self, name: str) -> bool:
        return name in self._exact

    def is_spelled(self, person: str, name: str) -> bool:
        """Whether it is one of their names, but for case and the kind of joint."""
        return as_written(name) in map(as_written, self._names[person])

    def find(self, label: str) -> str | None:
        """Part of a name is never enough, since a newcomer may share it."""
        bare = without_task(label)
        tries = (label, bare, *_NUMBER.findall(label), _NUMBER.sub("", bare))
        return next(filter(None, map(self._spelled, tries)), None)

    def find_id(self, login: str) -> str | None:
        """A login, an address or a number must match to the letter."""
        return self._exact.get(login) or _only(self._by_id.get(login.casefold(), set()))

    def find_each(self, labels: Iterable[str]) -> dict[str, str | None]:
        """Beside Li Wu, Wu Li is someone else. So is José beside Jose, and `ann_1002` beside `ann_1001`."""
        found = {label: self.find(label) for label in labels}
        rivals = defaultdict(list)
        for label, person in found.items():
            if person:
                rivals[person].append(label)
        for person, own in rivals.items():
            if len(own) > 1:
                found |= dict.fromkeys(self._of_others(person, own))
        return found

    def namesakes(self, name: str) -> set[str]:
        """Those who are known by this name and a number."""
        return _under(self._namesakes, name)

    def find_namesake(self, name: str, number: str) -> str | None:
        def has_number(person: str) -> bool:
            return any(number in (own, split_number(own)[1]) for own in self._names[person])

        return _only(set(filter(has_number, self.namesakes(name)))) if number else None

    def team(self, name: str) -> tuple[str, ...]:
        """Its members, if the roster has such a team."""
        return tuple(sorted(_under(self._teams, name)))

    def _add(self, person: str, names: Iterable[str]) -> None:
        for name in names:
            self._exact.setdefault(name, person)
            self._names[person].append(name)
            self._by_id[name.casefold()].add(person)
            for spelling in spellings_of(name):
                self._by_spelling[spelling].add(person)
            shared_name, number = split_number(name)
            for spelling in spellings_of(shared_name) if number else ():
                self._namesakes[spelling].add(person)

    def _as_authors(self, roster: Sequence[Student]) -> dict[Student, str]:
        """Each student's name in the model, or else their own. No two get the same."""
        rivals = defaultdict(list)
        for student in roster:
            if author := self._as_author(student):
                rivals[author].append(student)
        people = {student: student.name for student in roster}
        for author, students in rivals.items():
            if len(students) > 1:
                students = [student for student in students if author in (student.name, *student.aliases)]
            if len(students) == 1:
                people[students[0]] = author
        return people

    def _as_author(self, student: Student) -> str | None:
        names = (student.name, *student.aliases)
        shared_name, _ = split_number(student.name)
        found = (
            *map(self._exact.get, names),
            *(self.find_namesake(shared_name, alias) for alias in student.aliases),
            *map(self._spelled, names),
        )
        return next(filter(None, found), None)

    def _of_others(self, person: str, labels: Sequence[str]) -> list[str]:
        """Of the labels that were all taken for one person, those that the rest show to be someone else's."""
        by_id = {label for label in labels if person in map(self.find_id, (label, *_numbers(label)))}
        numbers = {own for label in labels if (own := _numbers(label))}
        bare = {label: _NUMBER.sub("", without_task(label)) for label in labels}
        exact = {name for name in bare.values() if self.is_spelled(person, name)}
        taken = {spelling for name in exact for spelling in spellings_of(name)}
        others = []
        for label in labels:
            has_other_number = len(numbers) > 1 and bool(_numbers(label))
            is_lookalike = bare[label] not in exact and not taken.isdisjoint(spellings_of(bare[label]))
            if label not in by_id and (has_other_number or is_lookalike):
                others.append(label)
        return others

    def _spelled(self, label: str) -> str | None:
        return self._exact.get(label) or _only(_under(self._by_spelling, label))


def _numbers(label: str) -> tuple[str, ...]:
    """Those that may be a student's."""
    return tuple(number for number in _NUMBER.findall(without_task(label)) if not _DATE.fullmatch(number))


def _under(index: dict[str, set[str]], name: str) -> set[str]:
    return {person for spelling in spellings_of(name) for person in index.get(spelling, ())}


def _only(people: set[str]) -> str | None:
    return next(iter(people)) if len(people) == 1 else None
