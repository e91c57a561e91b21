"""Moodle's download: `NAME_NUMBER_assignsubmission_file`, as a folder or before a file's name."""

import re
from collections.abc import Sequence

from np_core.corpus.course_systems import MOODLE
from np_core.corpus.listing import Entry
from np_core.corpus.roster import participant_id
from np_core.corpus.systems.labels import Label, Submitter, matches_in

# Older releases repeat a team's files for each member, as TEAM-NAME.
_MEMBER = re.compile(r"(?P<team>.+?)-(?P<name>[^\W\d_]\S* .+)")


def read(entries: Sequence[Entry]) -> dict[Entry, Label]:
    found = list(matches_in(entries, MOODLE))
    is_by_member = all(_MEMBER.fullmatch(match["name"]) for _, _, match in found)
    labels = {}
    for entry, depth, match in found:
        number = match["number"] or ""
        member = _MEMBER.fullmatch(match["name"]) if is_by_member else None
        submitter = Submitter(
            match["name"],
            number,
            is_number_lasting=False,
            ids=(participant_id(number),) if number else (),
            other_name=member["name"] if member else "",
        )
        team = member["team"] if member else ""
        labels[entry] = Label(
            "Moodle", (submitter,), depth, entry.parts[:depth], match["file"], team_mark=team
        )
    return labels
