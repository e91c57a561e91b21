"""The habits as Markdown, for `np-cli rules RULE` and docs/habits.md. Running this module prints the page."""

from np_cli.output import terminal
from np_core.habits.catalog import HABITS
from np_core.habits.habit import Habit

_INTRODUCTION = """# Habits

The habits that [findings](exposure.md) report, by the rule that `ignore` takes. The examples assume the
standard headers and `using namespace std;`. `make docs` writes this page from the habits' own files.
"""


def titles_of(habit: Habit) -> str:
    return habit.title("X") if isinstance(habit.titles, str) else "; ".join(habit.titles.values())


def describe_habit(habit: Habit) -> str:
    depth = "deep where the standard form keeps it" if habit.may_be_deep else "surface"
    titles = titles_of(habit).translate({ord(sign): f"\\{sign}" for sign in "<*_"})
    text = f"## {habit.id} ({depth})\n\n{titles}.\n\n{habit.advice}\n\n```cpp\n{habit.example}\n```\n"
    if remedy := habit.remedy:
        risk = f" It may change {remedy.may_change}." if remedy.lossy else ""
        text += f"\nFix ({remedy.safety}): {remedy.description}.{risk}\n\n```cpp\n{remedy.example}\n```\n"
    return text


def reference_page() -> str:
    return "\n".join([_INTRODUCTION, *map(describe_habit, HABITS.values())])


if __name__ == "__main__":
    terminal.write(reference_page())
