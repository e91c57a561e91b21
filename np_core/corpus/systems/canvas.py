"""Canvas's download: `NAME_[LATE_]USER_UPLOAD_name`, or `[LATE_]anon_ID_UPLOAD_name` if graded blind."""

import re
from collections.abc import Sequence

from np_core.corpus.class_list import is_task
from np_core.corpus.course_systems import CANVAS
from np_core.corpus.listing import Entry
from np_core.corpus.systems.labels import Label, Submitter, matches_in


def read(entries: Sequence[Entry]) -> dict[Entry, Label]:
    """Nothing, unless most of the entries are Canvas's: other files may happen to have its shape."""
    found = [
        (entry, depth, match) for entry, depth, match in matches_in(entries, CANVAS) if _is_person(match)
    ]
    work = {entry for entry in entries if entry.may_be_work}
    if 2 * sum(entry in work for entry, _, _ in found) <= len(work):
        return {}
    if not _may_be_uploads([match for _, _, match in found]):
        return {}
    labels = {}
    for entry, depth, match in found:
        if match["code"]:
            submitter = Submitter("anon", match["code"], is_number_lasting=False, is_anonymous=True)
        else:
            submitter = Submitter(match["name"] or match["number"], match["number"])
        # Where each member of a team is graded, each has the very same upload.
        upload = match["upload"] or ""
        labels[entry] = Label(
            "Canvas", (submitter,), depth, entry.parts[:depth], match["file"], team_mark=upload
        )
    return labels


def _is_person(match: re.Match[str]) -> bool:
    """Unlike `lab_3_12345_main.cpp`."""
    number = match["number"] or ""
    return len(number) > 2 or not is_task(f"{match['name']}_{number}")


def _may_be_uploads(matches: Sequence[re.Match[str]]) -> bool:
    """Unlike `2026_01_05_ada.cpp`, or `cs_101_12345_main.cpp` beside `cs_101_12346_main.cpp`."""
    if not any(match["code"] or re.search(r"[^\W\d_]", match["name"]) for match in matches):
        return False
    if len({match["code"] or match["number"] for match in matches}) > 1:
        return True
    uploads = {(match["upload"], match["file"]) for match in matches if match["upload"]}
    numbers = {number for number, _ in uploads}
    names = {name for _, name in uploads}
    return len(uploads) < 2 or (len(numbers) > 1 and len(names) > 1)
