"""Who wrote each line of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from np_core.system.text import decode

# One for each line: None where it is nobody's, and `NOT_CODE` where it does not count.
Writers = tuple[str | None, ...]

NOT_CODE = ""


def lines_by_writer(writers: Sequence[str | None]) -> Counter[str | None]:
    return Counter(writer for writer in writers if writer != NOT_CODE)


def main_writer(writers: Sequence[str | None]) -> str | None:
    """The person with more than half of the lines of code, if there is one."""
    lines = lines_by_writer(writers)
    return next((writer for writer, count in lines.most_common(1) if 2 * count > lines.total()), None)


def carried_over(writers: Writers, committed: bytes, edited: bytes) -> Writers:
    """For the edited text, whose new lines are nobody's."""
    old, new = ([line.strip() for line in decode(text).split("\n")] for text in (committed, edited))
    if old == new or not writers:
        return writers
    found: list[str | None] = [None if re.search(r"\w", line) else NOT_CODE for line in new]
    for old_start, new_start, length in SequenceMatcher(None, old, new).get_matching_blocks():
        found[new_start : new_start + length] = writers[old_start : old_start + length]
    return tuple(found)
