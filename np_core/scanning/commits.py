"""Checks the code that each commit adds against that commit's author, by the history before them all."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.selection import relative_path
from np_core.corpus.added_code import OLD, AddedCode, Addition, fragment_of
from np_core.model.commits.committers import LEAST_LINES, Committers
from np_core.model.commits.fits import CommitScores
from np_core.scanning.claims import Check, Claim, most_doubtful_first
from np_core.scanning.proposals import ProposedChange, ProposedCommit
from np_core.scanning.report import Report, ScannedFile
from np_core.scanning.results import (
    BY_A_BOT,
    NOT_THEIRS,
    UNCOMMITTED,
    CommitModelSummary,
    CommitResult,
    only_together,
)
from np_core.system import git
from np_core.system.text import listed

_NOTABLE_LINES = 20  # in one file of a commit, which the others must not hide
_TOO_FEW = f"it adds fewer than {LEAST_LINES} new lines of code"
_WITH_OTHERS = "all their new code has a co-author"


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
                *(warning for warning in self.warnings if git.UNSHALLOW not in "".join(report.warnings)),
            ),
        )

    def _applied_to(self, file: ScannedFile) -> ScannedFile:
        """A file takes the check of the most doubtful commit that added to it."""
        path = relative_path(file.file, self.root)
        own = [
            replace(commit, check=Check.INCONCLUSIVE) if path in commit.fitting else commit
            for commit in self.commits
            if path in commit.paths
        ]
        if not own:
            return file
        worst = min(
            own, key=lambda result: (result.check is not Check.MISMATCH, not result.is_doubted, -result.lines)
        )
        check = worst.check
        unit = worst.commit or UNCOMMITTED
        if (
            check is not Check.MISMATCH
            and worst.claimed in only_together(self.commits, self.claims)
            and not worst.co_authors
        ):
            check = Check.MISMATCH
            unit = worst.claimed
        return replace(file, result=replace(file.result, claimed=worst.claimed, check=check), judged_as=unit)


def check_commits(change: ProposedChange) -> CommitChecks:
    model = change.learned.committers
    checked = [
        ProposedCommit(check_commit(commit, added, model), added) for commit, added in change.proposals
    ]
    by_person = defaultdict(list)
    for proposal in checked:
        by_person[proposal.commit.claimed].append(proposal)
    claims = sorted((_together(own, model) for own in by_person.values()), key=most_doubtful_first)
    people = [
        *change.learned.log.people.names,
        *by_person,
        *(name for commit in checked for name in commit.commit.co_authors),
    ]
    warnings = (git.SHALLOW,) if change.is_shallow else ()
    commits = tuple(proposal.commit for proposal in checked)
    return CommitChecks(commits, tuple(claims), summary_of(model), tuple(people), warnings, change.root)


def summary_of(model: Committers) -> CommitModelSummary:
    later = model.later_work
    return CommitModelSummary(
        len(model.people),
        len(model.labels),
        later.tested,
        later.accuracy,
        later.main_author_share,
        later.is_no_better_than_guessing,
    )


def check_commit(commit: CommitResult, added: AddedCode, model: Committers) -> CommitResult:
    paths = tuple(dict.fromkeys(addition.path for addition in added.additions))
    unowned = tuple(path for path, why in added.passed_over.items() if why != OLD and path not in paths)
    commit = replace(commit, lines=added.lines, paths=paths, passed_over=unowned)
    kinds = " or ".join(sorted(set(added.passed_over.values())))
    obstacles = {
        f"all that it adds is {kinds} code": not added.lines,
        str(commit.reason): commit.reason,
        _TOO_FEW: added.lines < LEAST_LINES,
        "there is no earlier code to check against": not model.people,
    }
    obstacle = next((reason for reason, applies in obstacles.items() if applies), None)
    if obstacle == BY_A_BOT and added.lines >= LEAST_LINES and model.people:
        return _of_a_bot(commit, added, model)
    if obstacle:
        return replace(commit, reason=obstacle)
    code = fragment_of(added.additions)
    readings = {person: model.read(code, person) for person in (commit.claimed, *commit.co_authors)}
    commit = replace(commit, is_tested=True)
    if commit.claimed in model.people:
        commit = _with_likeness(_judged(commit, added, model, readings), readings[commit.claimed], model)
    else:
        commit = _fit_to_project(commit, added, model, readings)
    if commit.check is Check.MISMATCH:
        return replace(commit, fitting=_fitting_files(commit, added, model))
    return commit


def _of_a_bot(commit: CommitResult, added: AddedCode, model: Committers) -> CommitResult:
    """A bot has no style to check, but anyone can take a bot's name."""
    reading = model.read(fragment_of(added.additions), commit.claimed)
    if model.is_foreign(reading.fit, commit.claimed):
        return replace(commit, reason=f"{BY_A_BOT}, but the code is unlike this project's", is_doubted=True)
    return commit


def _with_likeness(commit: CommitResult, reading: CommitScores, model: Committers) -> CommitResult:
    """Some regular is always nearest, even to an outsider. Another's name stands only beside a mismatch."""
    if model.is_foreign(reading.fit, commit.claimed):
        return replace(commit, is_foreign=commit.check is Check.MISMATCH)
    if model.later_work.is_no_better_than_guessing:
        return commit
    name = model.name_for(reading)
    if commit.check is not Check.MISMATCH and name not in (commit.claimed, *commit.co_authors):
        name = None
    return replace(commit, author=name, best_candidate=model.people[reading.best])


def _fitting_files(commit: CommitResult, added: AddedCode, model: Committers) -> tuple[str, ...]:
    """Lists the files that are no mismatch themselves, if some other file of the commit is one."""

    def is_unlike(additions: Sequence[Addition]) -> bool:
        fit = model.read(fragment_of(additions), commit.claimed).fit
        return model.is_foreign(fit, commit.claimed) if commit.is_foreign else model.is_misfit(fit)

    unlike = {addition.path for addition in _notable_parts(added) if is_unlike([addition])}
    others = [addition for addition in added.additions if addition.path not in unlike]
    if not unlike or not others or is_unlike(others):
        return ()
    return tuple(dict.fromkeys(addition.path for addition in others))


def _fit_to_project(
    commit: CommitResult, added: AddedCode, model: Committers, readings: dict[str, CommitScores]
) -> CommitResult:
    """Checks code by someone with none before, which only the project as a whole can vouch for."""
    if all(model.is_foreign(reading.fit, person) for person, reading in readings.items()):
        return replace(commit, check=Check.MISMATCH, is_foreign=True)
    odd = [
        part.path
        for part in _notable_parts(added)
        if all(model.is_foreign(model.read(fragment_of([part]), person).fit, person) for person in readings)
    ]
    if odd:
        return _doubted_in_part(commit, odd)
    return replace(commit, reason="it fits the project; its author has too little earlier code to compare")


def _notable_parts(added: AddedCode) -> list[Addition]:
    if len(added.additions) < 2:
        return []
    return [addition for addition in added.additions if addition.lines >= _NOTABLE_LINES]


def _doubted_in_part(commit: CommitResult, paths: Sequence[str]) -> CommitResult:
    reason = f"it fits as a whole, but what it adds to {listed(paths)} does not"
    return replace(commit, reason=reason, is_doubted=True)


def _judged(
    commit: CommitResult, added: AddedCode, model: Committers, readings: dict[str, CommitScores]
) -> CommitResult:
    known = [name for name in readings if name in model.people]
    strangers = sorted(readings.keys() - set(model.people))
    if all(model.is_misfit(readings[person].fit) for person in known):
        excuse = f"it does not fit its author, but co-author {listed(strangers)} has no earlier code"
        return (
            replace(commit, reason=excuse, is_doubted=True)
            if strangers
            else replace(commit, check=Check.MISMATCH)
        )
    odd = [
        part.path
        for part in _notable_parts(added)
        if all(model.is_misfit(model.read(fragment_of([part]), person).fit) for person in known)
    ]
    if odd:
        return _doubted_in_part(commit, odd)
    if model.later_work.is_no_better_than_guessing:
        return replace(commit, reason="it fits the project, but the model cannot tell its people apart")
    best = model.people[readings[commit.claimed].best]
    if best in readings and model.is_clear(readings[best].fit):
        return replace(commit, check=Check.CONSISTENT)
    return replace(commit, reason="it is neither clearly its author's nor clearly not")


def _together(own: Sequence[ProposedCommit], model: Committers) -> Claim:
    """What someone wrote with others is not theirs alone, and a doubted commit is not outweighed."""
    commits = [proposal.commit for proposal in own]
    adding = [proposal for proposal in own if proposal.added.lines]
    theirs = [proposal for proposal in adding if not (proposal.commit.reason or "").startswith(NOT_THEIRS)]
    alone = [proposal for proposal in theirs if not proposal.commit.co_authors]
    whole = (alone or adding or own)[0].commit
    if len(alone) > 1:
        start = CommitResult(None, whole.claimed, Check.INCONCLUSIVE, is_newcomer=whole.is_newcomer)
        whole = check_commit(
            start, AddedCode(tuple(addition for _, added in alone for addition in added.additions), {}), model
        )
    elif theirs and not alone:
        whole = CommitResult(None, whole.claimed, Check.INCONCLUSIVE, reason=_WITH_OTHERS)
    elif not adding:
        whole = replace(whole, reason="their commits add no new code of their own")
    if len(own) > 1 and whole.reason == _TOO_FEW:
        whole = replace(whole, reason=f"their own commits add fewer than {LEAST_LINES} new lines in all")
    counts = Counter(commit.check for commit in commits)
    is_doubted = counts[Check.MISMATCH] or any(commit.is_doubted for commit in commits)
    return Claim(
        whole.claimed,
        Check.INCONCLUSIVE if whole.check is Check.CONSISTENT and is_doubted else whole.check,
        None,
        whole.author,
        (),
        len({path for commit in commits for path in commit.paths}),
        counts[Check.CONSISTENT],
        counts[Check.MISMATCH],
        counts[Check.INCONCLUSIVE],
        reason=None if whole.is_tested or any(commit.is_tested for commit in commits) else whole.reason,
    )
