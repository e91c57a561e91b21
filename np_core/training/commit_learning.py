"""Learns a repository's people from the code that their commits add, going on from the last run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

import numpy as np

from np_core.corpus.added_code import GENERATED, VENDORED, AddedCode, Addition, Attributes, Sieve, fragment_of
from np_core.corpus.contributions import DatedAddition
from np_core.corpus.people import Log, read_log
from np_core.model.commits.committers import LEAST_LINES, Committers, ReplayedCommit
from np_core.model.commits.fits import read
from np_core.model.commits.ridge import Ridge
from np_core.system import git
from np_core.system.arrays import Hashes, Indices
from np_core.system.cache import digest
from np_core.system.git_history import Commit, History
from np_core.system.languages import SUFFIXES
from np_core.system.progress import Progress
from np_core.system.store import cached_models

_LEARNED_LINES = range(5, 5_000)  # more is an import
_LATEST, _STEP = 3_000, 1_000  # commits. The oldest are dropped in steps, since that means starting again.
_AT_ONCE = 200  # commits
ONE_REQUEST = 7 * 24 * 3600  # seconds within which a person's run of commits counts as one pull request


@dataclass(frozen=True)
class _Kept:
    """Every part can be cut back to the first so many commits."""

    commits: tuple[str, ...] = ()
    writers: tuple[int, ...] = ()  # for each commit, the number of its author's first; -1 for nobody
    samples: tuple[int, ...] = ()  # the numbers of the commits that were learned
    ridge: Ridge = field(default_factory=Ridge)
    trials: tuple[ReplayedCommit, ...] = ()
    seen: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))  # lines, in the order they came
    seen_counts: tuple[int, ...] = (0,)  # before each commit, and after the last
    additions: tuple[tuple[Addition, ...], ...] = ()  # of each commit

    def first(self, count: int) -> "_Kept":
        samples = tuple(takewhile(lambda number: number < count, self.samples))
        return _Kept(
            self.commits[:count],
            self.writers[:count],
            samples,
            self.ridge.first(len(samples)),
            tuple(trial for trial in self.trials if trial.sample < len(samples)),
            self.seen[: self.seen_counts[count]],
            self.seen_counts[: count + 1],
            self.additions[:count],
        )


@dataclass(frozen=True)
class LearnedCommits:
    committers: Committers
    log: Log
    sieve: Sieve  # which has seen them all
    commits: Sequence[Commit]  # that were read
    added: Sequence[tuple[Addition, ...]]  # by each
    samples: Sequence[int]  # the numbers of those that `committers` learned

    @property
    def additions(self) -> Iterator[DatedAddition]:
        """Yields all that is someone's own new work, oldest first."""
        for commit, additions in zip(self.commits, self.added, strict=True):
            if person := self.log.writers.get(commit.id):
                yield from (DatedAddition(person, commit.time, addition) for addition in additions)


def learn_commits(history: History, root: Path, progress: Progress | None) -> LearnedCommits:
    entries = git.tree_entries(root, history.commit)
    log = read_log(history, root, entries)
    commits = [commit for commit in log.commits if not commit.is_merge]
    commits = commits[max(len(commits) - _LATEST, 0) // _STEP * _STEP :]
    firsts: dict[str, int] = {}
    names = [log.writers.get(commit.id) for commit in commits]
    writers = [firsts.setdefault(name, number) if name else -1 for number, name in enumerate(names)]
    attributes = [entry for entry in entries if entry.path.rpartition("/")[2] == ".gitattributes"]
    key = digest("commits", root, commits[0].id, attributes)
    last = cached_models().get(key, _Kept) or _Kept()
    pairs = zip(last.commits, last.writers, commits, writers, strict=False)
    same = sum(1 for _ in takewhile(lambda entry: (entry[0], entry[1]) == (entry[2].id, entry[3]), pairs))
    kept = last.first(same)
    sieve = Sieve(kept.seen.tolist())
    if same < len(commits):
        kept = _extended(kept, commits, writers, sieve, history, progress)
        cached_models().put(key, kept)
    people = tuple(dict.fromkeys(str(names[number]) for number in kept.samples))
    committers = Committers(people, _labels(kept.samples, writers), kept.ridge, kept.trials)
    return LearnedCommits(committers, log, sieve, commits, kept.additions, kept.samples)


def added_by(commits: Sequence[Commit], history: History, sieve: Sieve) -> Iterator[AddedCode]:
    for start in range(0, len(commits), _AT_ONCE):
        batch = [commit.id for commit in commits[start:][:_AT_ONCE]]
        changes = history.changes(batch, SUFFIXES)
        attributes = attributes_of([change.path for found in changes.values() for change in found], history)
        yield from (sieve.sift(changes.get(commit, ()), attributes) for commit in batch)


def attributes_of(files: Iterable[str], history: History) -> Attributes:
    paths = sorted(set(files))
    return {kind: history.flags(f"linguist-{kind}", paths) if paths else {} for kind in (GENERATED, VENDORED)}


def _labels(samples: Sequence[int], writers: Sequence[int]) -> Indices:
    """People are numbered as they come, so later commits change no one's number."""
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(writers[sample], len(numbers)) for sample in samples], np.intp)


def _extended(
    kept: _Kept,
    commits: Sequence[Commit],
    writers: Sequence[int],
    sieve: Sieve,
    history: History,
    progress: Progress | None,
) -> _Kept:
    seen = [kept.seen]
    seen_counts = [*kept.seen_counts]
    samples = [*kept.samples]
    new = []
    additions = [*kept.additions]
    for number, added in enumerate(added_by(commits[len(kept.commits) :], history, sieve), len(kept.commits)):
        seen.append(np.array(sorted(sieve.latest), np.uint32))
        seen_counts.append(seen_counts[-1] + len(sieve.latest))
        additions.append(added.additions if writers[number] >= 0 else ())
        if writers[number] >= 0 and added.lines in _LEARNED_LINES:
            samples.append(number)
            new.append((fragment_of(added.additions), added.lines))
        if progress:
            progress("Reading commits", number + 1, len(commits))
    ridge = kept.ridge.extended([code.features for code, _ in new])
    labels = _labels(samples, writers)
    trials = [*kept.trials]
    times = [commits[number].time for number in samples]
    for sample, (code, lines) in enumerate(new, len(kept.samples)):
        base = sample
        while (
            base and labels[base - 1] == labels[sample] and abs(times[sample] - times[base - 1]) < ONE_REQUEST
        ):
            base -= 1
        if base and lines >= LEAST_LINES:
            reading = read(ridge, labels[:base], code, int(labels[sample]))
            trials.append(ReplayedCommit(sample, reading, bool(labels[sample] in labels[:base])))
    ids = tuple(commit.id for commit in commits)
    return _Kept(
        ids,
        tuple(writers),
        tuple(samples),
        ridge,
        tuple(trials),
        np.concatenate(seen),
        tuple(seen_counts),
        tuple(additions),
    )
