"""How course systems name what a student hands in."""

import re

SYSTEMS = {
    "Moodle": re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?"),
    "Canvas": re.compile(
        r"(?P<name>[^\W\d_][^_]*)(?:_(?i:late))?_(?P<number>\d+)_(?:\d+|text|link)_?(?P<file>.*)"
    ),
    "Blackboard": re.compile(r".+_(?P<name>[^_]+)_attempt_[\d-]{19}(?P<number>)(?:_(?P<file>.*)|\.txt)"),
}


def is_exported(name: str) -> bool:
    return any(system.fullmatch(name) for system in SYSTEMS.values())
