"""Users' text must stay text in an editor."""

import re

from np_core.system.text import printable


def inert(text: str) -> str:
    """Some editors make links and icons of `](` and `$(` even in plain messages."""
    return re.sub(r"(?<=[\]$])\(", " (", printable(text))


def escaped(text: str) -> str:
    """For Markdown."""
    return re.sub(r"[\\`*_{}\[\]<>#&|~$@!:]", r"\\\g<0>", inert(text))
