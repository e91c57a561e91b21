"""Tells which known person a name in a path stands for, however a course system spelled it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from np_core.corpus.roster import Student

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
_FILLER = re.compile(r"(?<![^\W_])(?:main|solution|submission|late|final)(?![^\W_])", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![^\W_])\d{4,}(?![^\W_])")
_JOINTS = " _.,-"


def is_task(name: str) -> bool:
    return bool(_TASK_FOLDER.fullmatch(name))


def without_task(label: str) -> str:
    """`ada` for `hw3_ada`, and nothing for `main`."""
    return _FILLER.sub("", _TASK.sub("", label)).strip(_JOINTS)


class ClassList:
    """The model's authors and the roster's students. Where both have one, the model's spelling counts."""

    def __init__(self, authors: Sequence[str] = (), roster: Sequence[Student] = ()) -> None:
        self._exact = {author: author for author in authors}
        self._by_spelling: defaultdict[str, set[str]] = defaultdict(set)
        for author in authors:
            self._add(author, [author])
        known = [next(filter(None, map(self._spelled, (it.name, *it.aliases))), it.name) for it in roster]
        self.enrolled = {name: (it.name, *it.aliases) for name, it in zip(known, roster, strict=True)}
        for name, spellings in self.enrolled.items():
            self._exact = dict.fromkeys(spellings, name) | self._exact
            self._add(name, spellings)

    def __bool__(self) -> bool:
        return bool(self._exact)

    def find(self, label: str) -> str | None:
        """Part of a name is never enough, since a newcomer may share it."""
        bare = without_task(label)
        tries = (label, bare, *_NUMBER.findall(label), _NUMBER.sub("", bare))
        return next(filter(None, map(self._spelled, tries)), None)

    def find_each(self, labels: Iterable[str]) -> dict[str, str | None]:
        """Beside Li Wu, Wu Li is someone else."""
        found = {label: self.find(label) for label in labels}
        spelled = {"".join(_words(without_task(label))) for label, person in found.items() if person}

        def is_turned(label: str, person: str) -> bool:
            own, theirs = "".join(_words(without_task(label))), "".join(_words(person))
            return own != theirs and own in _spellings(person) and theirs in spelled

        return {
            label: None if person and is_turned(label, person) else person for label, person in found.items()
        }

    def has(self, name: str) -> bool:
        return name in self._exact

    def _add(self, person: str, names: Iterable[str]) -> None:
        for name in names:
            for spelling in _spellings(name):
                self._by_spelling[spelling].add(person)

    def _spelled(self, label: str) -> str | None:
        people = {person for spelling in _spellings(label) for person in self._by_spelling.get(spelling, ())}
        return self._exact.get(label) or (people.pop() if len(people) == 1 else None)


def _spellings(name: str) -> set[str]:
    """Its words without case, accents or joints, in each order that moving the family name can give."""
    words = _words(name)
    turns = range(1 if any(word.isdigit() for word in words) else len(words))
    return {"".join(words[turn:] + words[:turn]) for turn in turns}


def _words(name: str) -> list[str]:
    plain = "".join(
        it for it in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(it)
    )
    return re.findall(r"[^\W_]+", plain)
