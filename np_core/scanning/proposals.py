"""What a change proposes: each of its commits, and what is not committed yet, with the code that it adds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from np_core.analysis.selection import RepositoryDiff, Selection, relative_path
from np_core.corpus.added_code import AddedCode
from np_core.scanning.claims import Check
from np_core.scanning.results import BY_A_BOT, MERGING, CommitResult
from np_core.system import git
from np_core.system.files import on_disk
from np_core.system.git_history import History, open_history
from np_core.system.patches import change_between
from np_core.system.progress import Progress
from np_core.system.text import decode
from np_core.training.commit_learning import LearnedCommits, added_by, attributes_of, learn_commits


class ProposedCommit(NamedTuple):
    commit: CommitResult  # not yet checked. It has a reason if it cannot be.
    added: AddedCode


@dataclass(frozen=True)
class ProposedChange:
    root: Path
    learned: LearnedCommits  # from the history before it
    proposals: Sequence[ProposedCommit]
    is_shallow: bool


def read_change(
    selection: Selection, change: RepositoryDiff, user: str | None, progress: Progress | None
) -> ProposedChange:
    """`user` is the author of what is not committed yet."""
    with open_history(change.root, change.base) as history:
        learned = learn_commits(history, change.root, progress)
        found = _proposals(selection, change, history, learned, user)
        return ProposedChange(change.root, learned, found, bool(history.boundary))


def _proposals(
    selection: Selection, change: RepositoryDiff, history: History, learned: LearnedCommits, user: str | None
) -> list[ProposedCommit]:
    """Those that add code below the named paths."""
    contents = {
        relative_path(source.path, change.root): source.content or on_disk(source.path)
        for source in selection.sources
    }
    head = str(git.head_commit(change.root))
    sieve = learned.sieve
    sieve.withhold_from_now()
    found = [
        *_committed(history, learned, head),
        _uncommitted(contents, change.root, head, history, learned, user),
    ]
    attributes = attributes_of(contents, history)
    for path, content in contents.items():
        touching = [number for number, proposal in enumerate(found) if path in proposal.added.touched]
        if touching and (addition := sieve.released(path, decode(content, "replace"), attributes)):
            commit, added = found[touching[-1]]
            found[touching[-1]] = ProposedCommit(
                commit, replace(added, additions=(*added.additions, addition))
            )
    within = [ProposedCommit(commit, _within(added, selection.named, change.root)) for commit, added in found]
    return [
        _with_co_authors(proposal, history, learned)
        for proposal in within
        if proposal.added.additions or proposal.added.passed_over
    ]


def _committed(history: History, learned: LearnedCommits, head: str) -> Iterator[ProposedCommit]:
    commits = history.commits(learned.log.mailmap, until=head)
    known = set(learned.log.writers.values())
    for commit, added in zip(commits, added_by(commits, history, learned.sieve), strict=True):
        name = learned.log.people.name_of(commit.author)
        result = CommitResult(commit.id, name or commit.author[0], Check.INCONCLUSIVE, commit.subject)
        result = replace(result, is_newcomer=name not in known) if name else replace(result, reason=BY_A_BOT)
        yield ProposedCommit(result, replace(added, passed_over={}) if commit.is_merge else added)


def _uncommitted(
    contents: dict[str, bytes],
    root: Path,
    head: str,
    history: History,
    learned: LearnedCommits,
    user: str | None,
) -> ProposedCommit:
    committed = {entry.path: entry for entry in git.tree_entries(root, head)}
    changes = [
        change_between(path, git.blob(root, committed[path]) if path in committed else b"", content)
        for path, content in contents.items()
        if path not in committed or committed[path].object_id != git.object_id(content)
    ]
    name = learned.log.people.name_of((user, "")) if user else None
    reason = None
    if changes and git.is_taking_in_commits(root):
        reason = MERGING
    elif name is None:
        reason = "git has no user; give --author"
    is_newcomer = reason is None and name not in learned.log.writers.values()
    result = CommitResult(None, name or "you", Check.INCONCLUSIVE, reason=reason, is_newcomer=is_newcomer)
    return ProposedCommit(
        result, learned.sieve.sift(changes, attributes_of([change.path for change in changes], history))
    )


def _within(added: AddedCode, named: Sequence[Path], root: Path) -> AddedCode:
    tops = [path.resolve() for path in named]

    def is_named(path: str) -> bool:
        return any(map((root / path).is_relative_to, tops))

    additions = tuple(addition for addition in added.additions if is_named(addition.path))
    return AddedCode(additions, {path: why for path, why in added.passed_over.items() if is_named(path)})


def _with_co_authors(proposal: ProposedCommit, history: History, learned: LearnedCommits) -> ProposedCommit:
    commit = proposal.commit
    names = {
        learned.log.people.name_of(identity)
        for identity in (history.co_authors(commit.commit) if commit.commit else ())
    }
    return ProposedCommit(
        replace(commit, co_authors=tuple(sorted(filter(None, names - {commit.claimed})))), proposal.added
    )
