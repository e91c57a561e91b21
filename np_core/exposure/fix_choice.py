"""Which habits are worth a fix: those that have a more common alternative."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from np_core.exposure.commonness import Commonness
from np_core.habits.catalog import HABITS
from np_core.habits.comments import IDENTITY
from np_core.habits.habit import FixRequest, Key
from np_core.habits.naming import NAMING_RULES
from np_core.model.prevalence import Prevalence

_IMPERSONAL: WeakKeyDictionary[Prevalence, dict[tuple[tuple[Key, ...], bool], list[Key]]] = (
    WeakKeyDictionary()
)


def fix_request_for(
    key: Key, commonness: Commonness, names: tuple[str, ...], is_user: bool
) -> FixRequest | None:
    """A fix may change who is predicted, and the next must not undo it.

    So two alternatives are compared among other authors only where the author is the user, who stays.
    """
    habit = HABITS[key.rule]
    remedy = habit.remedy
    if remedy is None or (remedy.variants is not None and key.variant not in remedy.variants):
        return None
    if habit is IDENTITY:
        return FixRequest(key, names)

    def share(other: Key) -> float:
        usage = commonness.of(other)
        return 0 if usage is None else usage.others if is_user or not remedy.alternatives else usage.overall

    if key.rule in NAMING_RULES and not commonness.is_personal(key):
        return None
    if habit.is_open:
        better = _impersonal(remedy.alternatives, commonness)
    elif remedy.alternatives:
        better = [other for other in remedy.alternatives if share(other) > share(key)]
    else:
        # Toward an author, the fix is weighed once it is made.
        return FixRequest(key) if commonness.author is not None or share(key) < 0.5 else None
    toward = tuple(other.variant for other in sorted(better, key=share, reverse=True))
    return FixRequest(key, toward) if toward else None


def in_fixing_order(requests: Iterable[FixRequest]) -> list[FixRequest]:
    order = list(HABITS)
    return sorted(requests, key=lambda request: order.index(request.key.rule))


def _impersonal(keys: tuple[Key, ...], commonness: Commonness) -> list[Key]:
    """Those that point to no author. They are the same for every file, so they are kept with the model."""
    known = _IMPERSONAL.setdefault(commonness.model.prevalence, {}) if commonness.model else {}
    if (asked := (keys, commonness.is_library)) not in known:
        known[asked] = [key for key in keys if not commonness.is_personal(key, to_anyone=True)]
    return known[asked]
