"""What hiding needs to know of the author and of the crowd."""

from collections.abc import Mapping
from dataclasses import dataclass

from np_core.habits.habit import Key
from np_core.habits.name_roles import CONVENTIONAL_NAMES

STEPS = (Key("increment", "postfix"), Key("increment", "prefix"))
STYLES = (Key("variable-style", "camel"), Key("variable-style", "snake"))
INDENTS = (Key("indent", "4"), Key("indent", "2"), Key("indent", "tabs"))
CHOICES = (*STEPS, *STYLES, *INDENTS, *(Key("name", name) for name in CONVENTIONAL_NAMES))

_HABITUAL = 0.5  # of the author's files
_MOST = 0.5  # of other people's
_TIMES_AS_OFTEN = 1.25


@dataclass(frozen=True)
class Hiding:
    is_library: bool
    # For each of `CHOICES` and of the file's habits, the share of files that show it.
    others: Mapping[Key, float]
    own: Mapping[Key, float]  # of the author's other files
    overall: Mapping[Key, float]  # of everyone's files, so the same whoever asks
    names: tuple[str, ...] = ()  # the author's
    ignore: frozenset[str] = frozenset()
    until: float | None = None
    only_name: str | None = None  # if given, all else stays

    @property
    def deletes_comments(self) -> bool:
        return self.only_name is None and "comment" not in self.ignore

    @property
    def knows_the_author(self) -> bool:
        return bool(self.own)

    def is_habitual(self, key: Key) -> bool:
        return self.own.get(key, 0) >= _HABITUAL

    def is_personal(self, key: Key) -> bool:
        return self.own.get(key, 0) > 0 and self.others[key] < _MOST

    def links(self, key: Key) -> bool:
        """Whether the author's other files show it, and clearly more often than other people's do.

        In a project a word may belong to the subject, so there it must be a habit.
        """
        is_likelier = self.own.get(key, 0) > _TIMES_AS_OFTEN * self.others.get(key, 1)
        return is_likelier and (self.is_habitual(key) or not self.is_library)

    def choice(self, rivals: tuple[Key, ...]) -> Key:
        """Returns the most common one, even where that is the author's habit.

        A choice that depends on the author would show in all their files, to a reader who hides those too.
        """
        return max(rivals, key=lambda key: self.overall[key])
