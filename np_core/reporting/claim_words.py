"""Sentences on claims, passages, copies and commits. They name a second person only where a verdict does."""

from collections.abc import Sequence

from np_core.model.verdicts import Basis
from np_core.reporting.words import chance
from np_core.scanning.claims import Check, Claim
from np_core.scanning.results import (
    CommitModelSummary,
    CommitResult,
    Copy,
    FileResult,
    Group,
    Likeness,
    Passage,
)
from np_core.system.text import counted, listed

NOT_CHECKED = "not checked"
FIT = "Fit is the probability that the model gives to the claimed author."
MISMATCH = (
    "The style fits the claimed author worse than nearly all honest work does. That is a reason to ask, not"
    " proof."
)
ASK = "That is a reason to ask, not proof."
ADDED_MISMATCH = f"The added code fits worse than nearly all honest commits do. {ASK}"
INCONCLUSIVE = "The style neither clearly fits their past work nor clearly does not."
CONSISTENT = "Nothing unlike their past work was found. That does not show that the work is honest."
PASSAGE = (
    "These lines are unlike the claimed author's past work and the rest of their file. Nothing says who or "
    "what wrote them."
)
COPY = (
    "These have more in common than starter code and chance explain. Nothing says who had it first, or "
    "whether both had it from elsewhere."
)
UNFLAGGED = "Chance could make honest work this much alike, so these are no flags."
SHARED = "This is taken for starter code. If it was not given out, these are all copies."
DISGUISED = "Its surface and its structure point to different people. In a few honest files they do too."
MEANINGS = {Check.MISMATCH: MISMATCH, Check.INCONCLUSIVE: INCONCLUSIVE, Check.CONSISTENT: CONSISTENT}
GROUNDS = {
    Basis.STRUCTURE: "by its structure, which is hard to forge",
    Basis.SURFACE: "by names, layout and macros, which can be imitated",
}

_LIKENESSES = {
    Likeness.WRITTEN: "in their code as written, names aside",
    Likeness.ODDITIES: "in rare names, strings, comments and spacing",
    Likeness.STRUCTURE: "in their structure",
}
_LONGEST_SUBJECT = 50


def state(claim: Claim) -> Check | None:
    """A person with any mismatch counts among the mismatches. None if nothing of theirs could be checked."""
    return Check.MISMATCH if claim.mismatch else None if claim.reason else claim.check


def subject(file: FileResult) -> str:
    title = file.path
    if file.judged_with and not file.passages:
        title += f" with {counted(len(file.judged_with), 'other file')}"
    if file.claimed is not None:
        title += f" ({file.claimed})"
    return title


def other_author(file: FileResult | Claim) -> str | None:
    return file.author if file.author != file.claimed else None


def misfit(file: FileResult) -> str:
    other = other_author(file)
    likeness = f"; it resembles {other}'s code {GROUNDS[file.rests_on]}" if other and file.rests_on else ""
    return f"the fit is {chance(file.claimed_probability)}{likeness}"


def lines_of(passages: Sequence[Passage]) -> str:
    return "lines " + ", ".join(f"{passage.line} to {passage.end_line}" for passage in passages)


def likeness(found: Copy) -> str:
    if found.is_identical:
        return "are identical"
    return f"are {found.share:.0%} alike, {_LIKENESSES[found.kind]}"


def copy(found: Copy) -> str:
    first, second = map(_with_owner, found.paths, found.claimed)
    if found.is_of_past_work:
        second = f"the past work {second}"
    if found.is_of_known:
        second = f"the known solution {second}"
    return f"{first} and {second} {likeness(found)}"


def group(found: Group) -> str:
    files = ", ".join(map(_with_owner, found.paths, found.claimed))
    return f"{len(found.paths)} files, each like at least one of the others: {files}"


def _with_owner(path: str, claimed: str | None) -> str:
    return path if claimed is None else f"{path} ({claimed})"


def commit_name(found: CommitResult) -> str:
    cut = found.subject[:_LONGEST_SUBJECT]
    if len(found.subject) > _LONGEST_SUBJECT:
        cut += "…"
    return f'{found.commit[:10]} "{cut}"' if found.commit else "Not yet committed"


def commit_authors(found: CommitResult) -> str:
    people = found.claimed
    if found.is_newcomer:
        people += " (a newcomer)"
    if found.co_authors:
        people += f" with co-author {listed(found.co_authors)}"
    return people


def commit_outcome(found: CommitResult) -> str:
    if found.is_foreign:
        unlike = [path for path in found.paths if path not in found.fitting]
        what = f"the code in {listed(unlike, 2)}" if found.fitting else "the code"
        return f"{found.check}, since {what} is unlike this project's"
    other = found.author if found.author not in (found.claimed, *found.co_authors) else None
    outcome: str = found.check if found.is_tested else NOT_CHECKED
    if found.reason:
        outcome += f", since {found.reason}"
    if other:
        outcome += f"; it resembles {other}'s commits"
    return outcome


def commit(found: CommitResult) -> str:
    size = unowned = ""
    if found.lines:
        size = f", {counted(found.lines, 'line')} new to the project in {listed(found.paths, 2)}"
    if found.passed_over:
        unowned = f". Passed over as generated or vendored: {listed(found.passed_over)}"
    return f"{commit_name(found)}, by {commit_authors(found)}{size}: {commit_outcome(found)}{unowned}"


def commit_model_line(model: CommitModelSummary) -> str:
    authors = counted(model.authors, "author")
    commits = counted(model.commits, "earlier commit")
    start = f"Model: {authors}, from the code that {commits} added."
    if model.accuracy is None:
        return f"{start} That is too little history to test it on later commits."
    return (
        f"{start} On {model.tested:,} later commits of known authors its accuracy is {model.accuracy:.1%}; "
        f"always guessing the main author gets {model.main_author_share:.1%}."
    )
