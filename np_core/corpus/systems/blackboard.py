"""Blackboard's "Assignment File Download": `TITLE_LOGIN_attempt_TIME_name`, with a receipt for each attempt.

Titles and logins may both have underscores, so where one ends is told from all the names together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from np_core.corpus.authors import author_name
from np_core.corpus.class_list import ClassList, is_task
from np_core.corpus.course_systems import ATTEMPT, BLACKBOARD
from np_core.corpus.listing import Entry
from np_core.corpus.systems.labels import Label, Submitter, matches_in
from np_core.system.files import on_disk
from np_core.system.text import decode

_RECEIPT_HEAD = re.compile(r"[^:\n]+: *(?P<name>.+) \((?P<login>[^()\n]+)\) *$", re.MULTILINE)
_LOGIN = re.compile(r"[a-z][a-z\d.-]*$")
_HEAD_BYTES = 1_000


def read(entries: Sequence[Entry], known: ClassList) -> dict[Entry, Label]:
    found = list(matches_in(entries, BLACKBOARD))
    if not _is_translated(found, entries):
        found = [(entry, depth, match) for entry, depth, match in found if match["word"] == ATTEMPT]
    stems = defaultdict(set)
    receipts = {}
    for entry, depth, match in found:
        stems[entry.parts[:depth]].add(match["stem"])
        if match["file"] is None and (submitter := _of_receipt(entry, match["stem"])):
            receipts[match["stem"]] = submitter
    logins = {folder: _logins(own, known) for folder, own in stems.items()}
    labels = {}
    for entry, depth, match in found:
        folder = entry.parts[:depth]
        login = logins[folder][match["stem"]]
        submitter = receipts.get(match["stem"]) or Submitter(login, login, ids=(login,))
        title = match["stem"].removesuffix(submitter.name)
        time = tuple(map(int, match["time"].split("-")))
        labels[entry] = Label("Blackboard", (submitter,), depth, (*folder, title), match["file"], time)
    return labels


def _is_translated(found: Sequence[tuple[Entry, int, re.Match[str]]], entries: Sequence[Entry]) -> bool:
    """Whether most of the work has one other word where English has "attempt"."""
    words = {match["word"] for _, _, match in found}
    stems = {match["stem"] for _, _, match in found}
    labelled = sum(entry.may_be_work for entry, _, _ in found)
    return len(words) == 1 and len(stems) > 1 and 2 * labelled > sum(entry.may_be_work for entry in entries)


def _of_receipt(entry: Entry, stem: str) -> Submitter | None:
    """It opens with `Name: Ada Kerr (ada_k)`."""
    text = decode(on_disk(entry.stored, _HEAD_BYTES), "replace") if entry.stored else ""
    head = _RECEIPT_HEAD.match(text)
    if not head or not stem.endswith(f"_{head['login']}"):
        return None
    login = head["login"]
    return Submitter(login, login, ids=(login,), other_name=author_name(head["name"]))


def _logins(stems: Collection[str], known: ClassList) -> dict[str, str]:
    """For each `TITLE_LOGIN` in one folder, which may hold several assignments."""
    by_start = defaultdict(list)
    for stem in stems:
        by_start[stem.partition("_")[0]].append(stem.split("_"))
    logins = {}
    for split in by_start.values():
        length = _title_length(split, known)
        for pieces in split:
            logins["_".join(pieces)] = "_".join(pieces[length:])
    return logins


def _title_length(stems: Sequence[list[str]], known: ClassList) -> int:
    """In pieces. It takes what tells no students apart, unless known logins show that it is shorter."""
    longest = 1
    for length in range(2, min(map(len, stems))):
        if _may_be_titles(stems, length):
            longest = length

    def known_logins(length: int) -> int:
        return sum(known.find_id("_".join(pieces[length:])) is not None for pieces in stems)

    best = max(range(longest, 0, -1), key=known_logins)
    first = stems[0]
    # Two logins may well start alike, and a title with spaces has less use for underscores.
    if known_logins(best) or len(stems) > 2 or (len(stems) == 2 and " " not in first[0]):
        return best
    # The title then ends at the last piece that no login would start with.
    return max((place + 1 for place, piece in enumerate(first[:best]) if not _LOGIN.match(piece)), default=1)


def _may_be_titles(stems: Sequence[list[str]], length: int) -> bool:
    """Whether the stems all start alike, or in a few ways that have much the same students."""
    titles = {tuple(pieces[:length]) for pieces in stems}
    logins = Counter(tuple(pieces[length:]) for pieces in stems)
    if len(titles) == 1 or all(map(_ends_in_task, titles)):
        return True
    repeated = sum(count > 1 for count in logins.values())
    return len(titles) < len(logins) and 2 * repeated > len(logins)


def _ends_in_task(title: Sequence[str]) -> bool:
    """As `Lab_2` does."""
    *_, word, number = title
    return word.isalpha() and number.isdigit() and is_task(f"{word}_{number}")
