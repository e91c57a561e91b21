"""One module for each family of habits: how to spot them, what to call them, and their fixes."""

from np_core.exposure.habits import comments, idioms, includes, layout, macros, naming, structure

# Fixes are made in this order. Macros go first, since no other fix may reach into one.
HABITS = {
    habit.id: habit
    for family in (macros, idioms, naming, structure, comments, includes, layout)
    for habit in family.HABITS
}
