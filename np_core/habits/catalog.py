"""All the habits, by id."""

from np_core.habits import comments, idioms, includes, layout, macros, naming, structure
from np_core.habits.habit import Key

# Fixes are made in this order. Macros go first, since no other fix may reach into one.
HABITS = {
    habit.id: habit
    for family in (macros, idioms, naming, structure, comments, includes, layout)
    for habit in family.HABITS
}

_LOOSE_RULES = ("construct", "macro", "comment")  # their variants are not alternatives to each other


def are_alternatives(usual: Key, other: Key) -> bool:
    habit = HABITS[usual.rule]
    if usual.rule == other.rule:
        return not habit.is_open and usual.rule not in _LOOSE_RULES
    remedies = ((habit.remedy, other), (HABITS[other.rule].remedy, usual))
    return any(remedy and key in remedy.alternatives for remedy, key in remedies)
