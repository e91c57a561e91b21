"""Sentences on a repository as a whole, for a scan that checks no change."""

from np_core.reporting import claim_words, words
from np_core.scanning.report import Report
from np_core.scanning.results import CommitResult, Regular
from np_core.system.text import counted, listed

REGULARS = "Each commit was matched against the history before it."
FOREIGN = (
    "This code was unlike the rest of the project when it came. It may have been imported or generated. "
    "Nothing says who wrote it."
)
OWN = "These files are the likeliest to be taken for yours. np-cli scan on one gives the reasons."

_MOST_FILES = 3


def regular(found: Regular) -> str:
    name = f"{found.name} (you)" if found.is_user else found.name
    own = f"{name}: the best match for {found.found:,} of their {counted(found.tested, 'commit')}"
    return f"{own}, and for {found.taken_for:,} by others"


def foreign(commit: CommitResult) -> str:
    size = f"{counted(commit.lines, 'line')} in {listed(commit.paths, 2)}"
    return f"{claim_words.commit_name(commit)}: {size}"


def own_exposure(report: Report) -> list[str]:
    """Lists the files that point most to the user. There are none if the history lacks the user."""
    scores = {
        entry.result.path: exposure.score
        for entry in report.entries
        if (exposure := entry.result.exposure) and exposure.is_user
    }
    ranked = sorted(scores, key=lambda path: -scores[path])[:_MOST_FILES]
    return [f"{path}: {words.score(scores[path])} of 100" for path in ranked]
