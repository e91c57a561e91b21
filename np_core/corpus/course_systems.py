"""How course systems name what a student hands in. Every scan asks this, so their readers are elsewhere."""

import re

# The number is a team's, or else a student's for this assignment alone. The default group has none.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")

CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<code>[A-Za-z0-9]+)|(?P<name>.*?)(?:_(?i:late)|-late)?_(?P<number>\d+))"
    r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)

# The word is "attempt", in the teacher's language.
BLACKBOARD = re.compile(
    r"(?P<stem>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.*)|\.txt)?"
)
ATTEMPT = "attempt"

_JOINT = " ?- "
_WITHIN = f"(?:(?!{_JOINT}).)"
BRIGHTSPACE = re.compile(
    rf"(?P<number>\d+)-(?P<assignment>\d+){_JOINT}(?P<names>.+?){_JOINT}"
    rf"(?P<date>{_WITHIN}*?(?<!\d)20\d\d\D{_WITHIN}*?\d{_WITHIN}*)(?:{_JOINT}(?P<file>.+))?"
)

GRADESCOPE = re.compile(r"(?P<folder>submission_\d+)(?:\.zip)?")


def is_exported(name: str) -> bool:
    """Whether a course system gave a file or a folder this name, as far as the name alone shows."""
    if CANVAS.fullmatch(name) and name[0].isalpha():
        return True
    if (match := BLACKBOARD.fullmatch(name)) and match["word"] == ATTEMPT:
        return True
    return any(shape.fullmatch(name) for shape in (MOODLE, BRIGHTSPACE, GRADESCOPE))
