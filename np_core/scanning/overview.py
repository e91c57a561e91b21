"""What a repository's history shows as a whole: who can be told apart, and which code is foreign to it."""

from collections import Counter
from collections.abc import Collection, Iterator

from np_core.model.commits.committers import Committers
from np_core.scanning.claims import Check
from np_core.scanning.commits import check_commit, summary_of
from np_core.scanning.proposals import ProposedChange
from np_core.scanning.results import CommitResult, HistoryOverview, Regular
from np_core.training.commit_learning import LearnedCommits

_REGULAR_FROM = 5  # commits that were tested


def overview_of(change: ProposedChange, paths: Collection[str], user: str | None) -> HistoryOverview:
    """`change` is what is not committed yet, and `paths` are those of the scanned files, from the top."""
    committers = change.learned.committers
    name = change.learned.log.people.name_of((user, "")) if user else None
    uncommitted = (check_commit(commit, added, committers) for commit, added in change.proposals)
    foreign = [commit for commit in uncommitted if commit.is_foreign]
    foreign += _foreign_commits(change.learned, paths)
    return HistoryOverview(summary_of(committers), tuple(_regulars(committers, name)), tuple(foreign))


def _regulars(committers: Committers, user: str | None) -> Iterator[Regular]:
    """Yields those with enough later commits, the most active first. The user needs only one."""
    tested: Counter[int] = Counter()
    found: Counter[int] = Counter()
    taken_for: Counter[int] = Counter()
    for trial in committers.trials:
        writer = int(committers.labels[trial.sample])
        if trial.was_known:
            tested[writer] += 1
            found[writer] += trial.reading.best == writer
        if trial.reading.best != writer:
            taken_for[trial.reading.best] += 1
    for person, count in tested.most_common():
        name = committers.people[person]
        if count >= _REGULAR_FROM or name == user:
            yield Regular(name, count, found[person], taken_for[person], name == user)


def _foreign_commits(learned: LearnedCommits, paths: Collection[str]) -> Iterator[CommitResult]:
    """Yields, the latest first, those whose files are still there."""
    for trial in reversed(learned.committers.trials):
        number = learned.samples[trial.sample]
        commit = learned.commits[number]
        additions = [addition for addition in learned.added[number] if addition.path in paths]
        lines = sum(addition.lines for addition in additions)
        is_mostly_there = 2 * lines > sum(addition.lines for addition in learned.added[number])
        if is_mostly_there and trial.is_plainly_foreign:
            yield CommitResult(
                commit.id,
                learned.log.writers[commit.id],
                Check.MISMATCH,
                commit.subject,
                lines,
                tuple(addition.path for addition in additions),
                is_tested=True,
                is_newcomer=not trial.was_known,
                is_foreign=True,
            )
