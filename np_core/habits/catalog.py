"""All the habits, by id."""

from np_core.habits import comments, idioms, includes, layout, macros, naming, structure

# Fixes are made in this order. Macros go first, since no other fix may reach into one.
HABITS = {
    habit.id: habit
    for family in (macros, idioms, naming, structure, comments, includes, layout)
    for habit in family.HABITS
}
