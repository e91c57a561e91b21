"""Brightspace's download: `USER-ASSIGNMENT - NAME - DATE`, as a folder or before ` - ` and a file's name."""

import re
from collections.abc import Sequence

from np_core.corpus.course_systems import BRIGHTSPACE
from np_core.corpus.listing import Entry
from np_core.corpus.spellings import folded
from np_core.corpus.systems.labels import Label, Submitter, matches_in

_WITH_LOGIN = re.compile(r"[a-z\d][^A-Z ]* (?P<name>\S+ .+)")  # as some schools set it up

# The date is written as the teacher's settings have it. These start the months in English, Dutch, French,
# German, Portuguese and Spanish.
_MONTHS = (
    "jan|ene",
    "feb|fev",
    "mar|maa|mrt",
    "apr|avr|abr",
    "may|mei|mai",
    "jun|juin",
    "jul|juil",
    "aug|aou|ago",
    "sep|set",
    "oct|okt|out",
    "nov",
    "dec|dez|dic",
)
_YEAR_AND_CLOCK = re.compile(
    r"(?P<day>.*?)(?P<year>20\d\d)(?P<rest>[-_.]\d\d[-_.]\d\d)?\D+"
    r"(?P<hour>\d{1,2}?)(?:[:_.]| ?h ?)?(?P<minute>\d\d)(?!\d) ?(?P<half>[ap](?=\.? ?m))?"
)


def read(entries: Sequence[Entry]) -> dict[Entry, Label]:
    labels = {}
    for entry, depth, match in matches_in(entries, BRIGHTSPACE):
        # A team's name is followed by that of the member who handed in, and the number is the team's.
        name = match["names"].rpartition(" - ")[0] or match["names"]
        with_login = _WITH_LOGIN.fullmatch(name)
        submitter = Submitter(name, match["number"], other_name=with_login["name"] if with_login else "")
        assignment = (*entry.parts[:depth], match["assignment"])
        labels[entry] = Label(
            "Brightspace", (submitter,), depth, assignment, match["file"], _time(match["date"])
        )
    return labels


def _time(date: str) -> tuple[int, ...]:
    """Nothing, if the date cannot be read for certain."""
    match = _YEAR_AND_CLOCK.match(folded(date))
    month_and_day = _month_and_day(match) if match else None
    if not match or not month_and_day:
        return ()
    hour = int(match["hour"])
    if match["half"]:
        hour %= 12
    if match["half"] == "p":
        hour += 12
    return int(match["year"]), *month_and_day, hour, int(match["minute"])


def _month_and_day(match: re.Match[str]) -> tuple[int, int] | None:
    if match["rest"]:
        return int(match["rest"][1:3]), int(match["rest"][4:])
    months = [month for month, starts in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{starts})", match["day"])]
    days = re.findall(r"\d+", match["day"])
    if len(months) != 1 or len(days) != 1:
        return None
    return months[0], int(days[0])
