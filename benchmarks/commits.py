"""The check of a pull request, replayed through repositories' histories, with foreign code beside each."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from benchmarks.code_jam import source_files
from benchmarks.rates import rate
from np_core.corpus.added_code import GENERATED, VENDORED, AddedCode, Sieve, fragment_of
from np_core.corpus.people import read_log
from np_core.model.commits.committers import LEAST_LINES
from np_core.scanning.claims import Check
from np_core.scanning.commits import check_commit
from np_core.scanning.results import CommitResult
from np_core.system import git
from np_core.system.git_history import Commit, open_history
from np_core.system.patches import FileChange, change_between
from np_core.training.commit_learning import ONE_REQUEST, LearnedCommits, added_by, learn_commits

_REGULAR_FROM = 5  # earlier commits that were learned
_FOREIGN_LINES = 20
_MOST_FOREIGN_LINES = 1_000
_DRAWS = 20  # for each request; with one, a rate moves by ten points from seed to seed

Request = list[tuple[Commit, AddedCode]]


def _requests(root: Path) -> list[Request]:
    """Each run of one person's commits within a week stands for a pull request."""
    head, requests = str(git.head_commit(root)), list[Request]()
    with open_history(root, head) as history:
        commits = [
            it for it in read_log(history, root, git.tree_entries(root, head)).commits if not it.is_merge
        ]
        for commit, added in zip(commits, added_by(commits, history, Sieve()), strict=True):
            first = requests[-1][0][0] if requests else None
            if not first or first.author != commit.author or abs(commit.time - first.time) > ONE_REQUEST:
                requests.append([])
            requests[-1].append((commit, added))
    return requests


def _foreign(
    programs: Sequence[Path], elsewhere: Sequence[AddedCode], chance: random.Random
) -> Iterator[tuple[str, list[FileChange]]]:
    for kind, count in (("five Code Jam programs", 5), *[("one Code Jam program", 1)] * _DRAWS):
        paths = chance.sample(programs, count)
        yield kind, [change_between(f"{number}.cpp", b"", it.read_bytes()) for number, it in enumerate(paths)]
    for added in chance.sample(elsewhere, min(_DRAWS, len(elsewhere))):
        yield (
            "another project's commit",
            [FileChange(it.path, tuple(enumerate(it.stretches, 100)), "") for it in added.additions],
        )


def _sifted(learned: LearnedCommits, changes: Sequence[FileChange]) -> AddedCode:
    return learned.sieve.copy().sift(changes, {GENERATED: {}, VENDORED: {}})


def _outcomes(
    request: Request,
    learned: LearnedCommits,
    foreign: Iterator[tuple[str, list[FileChange]]],
    chance: random.Random,
) -> Iterator[tuple[str, CommitResult]]:
    model, name = learned.committers, learned.log.people.name_of(request[0][0].author)
    regulars = [model.people[it] for it in np.flatnonzero(np.bincount(model.labels) >= _REGULAR_FROM)]

    def checked(claimed: str, added: AddedCode) -> CommitResult:
        result = check_commit(CommitResult(None, claimed, Check.INCONCLUSIVE), added, model)
        if not result.is_tested:
            return result
        best = model.read(fragment_of(added.additions), claimed).best  # a report may withhold it
        return replace(result, best_candidate=model.people[best])

    if name is None or not model.people:
        return
    if name not in model.people:
        for _, added in request:
            if added.lines >= LEAST_LINES:
                yield "a newcomer's, honest", checked(name, added)
        for kind, changes in foreign:
            yield f"a newcomer's: {kind}", checked(name, _sifted(learned, changes))
        return
    for _, added in (it for it in request if it[1].lines >= LEAST_LINES):
        yield "honest", checked(name, added)
        if name in regulars and len(regulars) > 1 and added.lines >= _FOREIGN_LINES:
            yield (
                "another regular's commit",
                checked(chance.choice([it for it in regulars if it != name]), added),
            )
    for kind, changes in foreign if name in regulars else ():
        yield kind, checked(name, _sifted(learned, changes))


def main(data: Path, repositories: list[Path]) -> None:
    """Each repository's commits also serve as foreign code for the others."""
    programs, requests = (
        source_files(data),
        {root: _requests(root) for root in map(Path.resolve, repositories)},
    )
    for root, own in requests.items():
        others = (added for other in requests if other != root for it in requests[other] for _, added in it)
        elsewhere, chance = (
            [it for it in others if _FOREIGN_LINES <= it.lines <= _MOST_FOREIGN_LINES],
            random.Random(0),
        )
        results = defaultdict(list)
        for request in (it for it in own if any(added.lines >= LEAST_LINES for _, added in it)):
            if base := git.rev_parse(root, "--verify", "--quiet", f"{request[0][0].id}^"):
                with open_history(root, base) as history:
                    learned = learn_commits(history, root, None)
                for kind, result in _outcomes(
                    request, learned, _foreign(programs, elsewhere, chance), chance
                ):
                    results[kind].append(result)
        for kind, found in results.items():
            counts = Counter(result.check for result in found)
            rates = {
                str(check): rate(counts[check], len(found)) for check in (Check.MISMATCH, Check.CONSISTENT)
            }
            rates["in doubt"] = rate(sum(result.is_doubted for result in found), len(found))
            if kind == "honest":
                rates |= {
                    "top-1": rate(sum(it.best_candidate == it.claimed for it in found), len(found)),
                    "main author": rate(max(Counter(it.claimed for it in found).values()), len(found)),
                    "named rightly": rate(
                        sum(it.author == it.claimed for it in found), sum(bool(it.author) for it in found)
                    ),
                }
            print(json.dumps({"repository": root.name, "commits": kind, **rates}), flush=True)


if __name__ == "__main__":
    typer.run(main)
