"""Whose each file of a class is, and how that is known."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from np_core.corpus.listing import Entry

_UNTRACEABLE = "its student cannot be told from others of that name in the other assignments"
_TEAMWORK = "it is a team's work, and a member has other work"


@dataclass(frozen=True)
class Matching:
    how: str = ""  # goes on from "matched by"
    students: Mapping[Entry, str] = field(default_factory=dict)  # a team counts as one
    is_certain: bool = False  # that these are students, rather than the folders of a project
    is_flat: bool = False
    is_by_system: bool = False
    given_names: Mapping[Entry, str] = field(default_factory=dict)  # before a system put its own in front
    left_out: Mapping[Entry, str] = field(default_factory=dict)  # with the reason
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # with their members
    untraceable: frozenset[str] = frozenset()  # students who cannot be found again in another assignment
    has_several_assignments: bool = False
    spellings: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict
    )  # the export's other names for them
    warnings: tuple[str, ...] = ()

    def unfit_as_authors(self) -> dict[str, str]:
        """Gives the reason for each student or team that would make one person several authors.

        A model that cannot tell such authors apart learns to trust none of its answers.
        """
        unfit = dict.fromkeys(self.untraceable, _UNTRACEABLE) if self.has_several_assignments else {}
        students = set(self.students.values())
        appearances = Counter(member for student in students for member in self.teams.get(student, [student]))
        for team, members in self.teams.items():
            if any(appearances[member] > 1 for member in members):
                unfit[team] = _TEAMWORK
        return unfit
