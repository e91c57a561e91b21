"""Checks the code that each commit adds against that commit's author, by the history before them all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from np_core.analysis.selection import Change, Selection, relative_path
from np_core.corpus.added_code import AddedCode, Addition
from np_core.features.fragments import Fragment
from np_core.model.commits.committers import LEAST_LINES, Committers
from np_core.model.commits.fits import Reading
from np_core.scanning.claims import Check, Claim, most_doubtful_first
from np_core.scanning.report import Report, ScannedFile
from np_core.scanning.results import CommitModelSummary, CommitResult
from np_core.system import git
from np_core.system.files import on_disk
from np_core.system.git_history import History, open_history
from np_core.system.patches import change_between
from np_core.system.progress import Progress
from np_core.system.text import listed
from np_core.training.commit_learning import LearnedCommits, added_by, attributes_of, learn_commits

UNCOMMITTED = "uncommitted"

_NOTABLE_LINES = 20  # in one file of a commit, which the others must not hide


@dataclass(frozen=True)
class CommitChecks:
    commits: tuple[CommitResult, ...]
    claims: tuple[Claim, ...]
    model: CommitModelSummary
    people: tuple[str, ...]
    warnings: tuple[str, ...]
    root: Path

    def added_to(self, report: Report) -> Report:
        return replace(
            report,
            entries=tuple(map(self._applied_to, report.entries)),
            claims=self.claims,
            commits=self.commits,
            commit_model=self.model,
            people=tuple(dict.fromkeys((*report.people, *self.people))),
            warnings=(
                *report.warnings,
                *(it for it in self.warnings if git.UNSHALLOW not in "".join(report.warnings)),
            ),
        )

    def _applied_to(self, file: ScannedFile) -> ScannedFile:
        """A file takes the check of the most doubtful commit that added to it."""
        path, order = (
            relative_path(file.file, self.root),
            [Check.MISMATCH, Check.INCONCLUSIVE, Check.CONSISTENT],
        )
        own = [commit for commit in self.commits if path in commit.paths]
        if not own:
            return file
        worst = min(
            own, key=lambda it: (it.check is not Check.MISMATCH, not it.is_tested, order.index(it.check))
        )
        check, unit = worst.check, worst.commit or UNCOMMITTED
        if (
            check is not Check.MISMATCH
            and worst.claimed in only_together(self.commits, self.claims)
            and not worst.co_authors
        ):
            check, unit = Check.MISMATCH, worst.claimed
        return replace(file, result=replace(file.result, claimed=worst.claimed, check=check), judged_as=unit)


def only_together(commits: Sequence[CommitResult], claims: Sequence[Claim]) -> set[str]:
    """The people whose commits are a mismatch when taken together, though none is alone."""
    singly = {commit.claimed for commit in commits if commit.check is Check.MISMATCH}
    together = {claim.claimed for claim in claims if claim.check is Check.MISMATCH}
    return together & {commit.claimed for commit in commits} - singly


def check_commits(
    selection: Selection, change: Change, user: str | None, progress: Progress | None
) -> CommitChecks:
    """`user` is the author of what is not committed yet."""
    with open_history(change.root, change.base) as history:
        learned = learn_commits(history, change.root, progress)
        proposed = [
            (commit, within)
            for commit, added in _proposed(selection, change, history, learned, user)
            for within in [_within(added, selection.named, change.root)]
            if within.additions or within.passed_over
        ]
        warnings = (f"This is a shallow clone, so only its history is learned. {git.UNSHALLOW}",) * bool(
            history.boundary
        )
    model, later = learned.committers, learned.committers.later_work
    known = set(learned.log.writers.values())
    results = [
        _checked(replace(commit, is_newcomer=commit.claimed not in known), added, model)
        for commit, added in proposed
    ]
    by_person = defaultdict(list)
    for result, (_, added) in zip(results, proposed, strict=True):
        by_person[result.claimed].append((result, added))
    claims = sorted((_together(own, model) for own in by_person.values()), key=most_doubtful_first)
    summary = CommitModelSummary(
        len(model.people),
        len(model.labels),
        later.tested,
        later.accuracy,
        later.main_author_share,
        later.is_no_better_than_guessing,
    )
    people = (
        *learned.log.people.names,
        *(it for result in results for it in (result.claimed, *result.co_authors)),
    )
    return CommitChecks(tuple(results), tuple(claims), summary, people, warnings, change.root)


def _proposed(
    selection: Selection, change: Change, history: History, learned: LearnedCommits, user: str | None
) -> Iterator[tuple[CommitResult, AddedCode]]:
    head, people = str(git.head_commit(change.root)), learned.log.people
    commits = history.commits(learned.log.mailmap, until=head)
    for commit, added in zip(commits, added_by(commits, history, learned.sieve), strict=True):
        name = people.name_of(commit.author)
        if commit.is_merge:  # only what it adds of its own
            added = replace(added, passed_over={})
        if added.additions or added.passed_over:
            others = {people.name_of(it) for it in history.co_authors(commit.id)} - {name}
            result = CommitResult(commit.id, name or commit.author[0], Check.INCONCLUSIVE, commit.subject)
            reason = None if name else "its author is a bot"
            yield replace(result, co_authors=tuple(sorted(filter(None, others))), reason=reason), added
    committed = {entry.path: entry for entry in git.tree_entries(change.root, head)}
    changes = []
    for source in selection.sources:
        path, content = relative_path(source.path, change.root), source.content or on_disk(source.path)
        entry = committed.get(path)
        if entry is None or entry.object_id != git.object_id(content):
            changes.append(change_between(path, git.blob(change.root, entry) if entry else b"", content))
    name = people.name_of((user, "")) if user else None
    result = CommitResult(
        None, name or "you", Check.INCONCLUSIVE, reason=None if name else "git has no user; give --author"
    )
    yield result, learned.sieve.sift(changes, attributes_of(changes, history))


def _within(added: AddedCode, named: Sequence[Path], root: Path) -> AddedCode:
    tops = [path.resolve() for path in named]

    def is_named(path: str) -> bool:
        return any(map((root / path).is_relative_to, tops))

    additions = tuple(addition for addition in added.additions if is_named(addition.path))
    return AddedCode(additions, {path: why for path, why in added.passed_over.items() if is_named(path)})


def _checked(commit: CommitResult, added: AddedCode, model: Committers) -> CommitResult:
    commit = replace(commit, lines=added.lines, paths=tuple(addition.path for addition in added.additions))
    people = (commit.claimed, *commit.co_authors)
    strangers = [person for person in people if person not in model.people]
    if not added.lines:
        return replace(
            commit, reason=f"all that it adds is {' or '.join(sorted(set(added.passed_over.values())))} code"
        )
    if added.lines < LEAST_LINES:
        return replace(commit, reason=commit.reason or f"it adds fewer than {LEAST_LINES} new lines of code")
    if not model.people:
        return replace(commit, reason=commit.reason or "there is no earlier code to check against")
    code = _fragment(added.additions)
    readings = {person: model.read(code, person) for person in people}
    reading = readings[commit.claimed]
    commit = replace(commit, author=model.name_for(reading), best_candidate=model.people[reading.best])
    if commit.reason or commit.claimed in strangers:
        whose = (
            "its author is a newcomer"
            if commit.is_newcomer
            else "its author has added too little code before"
        )
        return replace(commit, reason=commit.reason or whose)
    if all(model.is_misfit(readings[person].fit) for person in people if person not in strangers):
        if strangers:
            return replace(
                commit,
                reason=f"it does not fit its author, but co-author {listed(strangers)} has no earlier code",
            )
        return replace(commit, check=Check.MISMATCH, is_tested=True)
    return replace(commit, is_tested=True, **_short_of_mismatch(commit, added, model, readings))


def _short_of_mismatch(
    commit: CommitResult, added: AddedCode, model: Committers, readings: dict[str, Reading]
) -> dict[str, Any]:
    parts = [it for it in added.additions if it.lines >= _NOTABLE_LINES and len(added.additions) > 1]
    odd = [
        it.path
        for it in parts
        if all(model.is_misfit(model.read(_fragment([it]), person).fit) for person in readings)
    ]
    best = readings.get(str(commit.best_candidate))
    if odd:
        return {"reason": f"it fits as a whole, but what it adds to {listed(odd)} does not"}
    if model.later_work.is_no_better_than_guessing:
        return {"reason": "it fits the project, but the model cannot tell the project's people apart"}
    if best and model.is_clear(best.fit):
        return {"check": Check.CONSISTENT}
    return {"reason": "it is neither unlike its author's code nor clearly theirs"}


def _fragment(additions: Sequence[Addition]) -> Fragment:
    return Fragment.of(text for addition in additions for text in addition.stretches)


def _together(commits: Sequence[tuple[CommitResult, AddedCode]], model: Committers) -> Claim:
    """What someone wrote with others is not theirs alone."""
    alone = [
        (commit, added) for commit, added in commits if not commit.co_authors and added.lines
    ] or commits[:1]
    whole = alone[0][0]
    if len(alone) > 1:
        start = CommitResult(None, whole.claimed, Check.INCONCLUSIVE, is_newcomer=whole.is_newcomer)
        whole = _checked(
            start, AddedCode(tuple(it for _, added in alone for it in added.additions), {}), model
        )
    counts = Counter(commit.check for commit, _ in commits)
    check = Check.INCONCLUSIVE if whole.check is Check.CONSISTENT and counts[Check.MISMATCH] else whole.check
    files = len({path for commit, _ in commits for path in commit.paths})
    tally = counts[Check.CONSISTENT], counts[Check.MISMATCH], counts[Check.INCONCLUSIVE]
    return Claim(
        whole.claimed,
        check,
        None,
        whole.author,
        (),
        files,
        *tally,
        reason=None if whole.is_tested else whole.reason,
    )
