"""Runs the attacks on each file in one worker, and analyses there the programs that they end with.

They then share one copy of the model, the file's parse, and all that its tree remembers.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from np_core.analysis.analyser import Analysis, Wanted, analyse_parsed, explained_failures
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome, Task, VersionParser, run_task, time_allowed
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.workers import run_isolated


class AnalysedAttack(NamedTuple):
    outcome: Outcome
    analysis: Analysis  # of the program that it ended with


class _Job(NamedTuple):
    tasks: Sequence[Task]  # on one file
    wanted: Wanted


def run_analysed(
    files: Sequence[Sequence[Task]],
    wanted: Wanted,
    queries: int,
    settings: Settings,
    progress: Progress | None,
) -> Iterator[list[AnalysedAttack | Unanalysable]]:
    """Takes the attacks on each file, and yields their results in the same order."""
    if len(files) < settings.workers:  # sharing would leave workers idle
        jobs = [_Job([task], wanted) for task in chain.from_iterable(files)]
    else:
        jobs = [_Job(tasks, wanted) for tasks in files]
    results = iter(_results(jobs, queries, settings, progress))
    for tasks in files:
        yield list(islice(results, len(tasks)))


def _results(
    jobs: Sequence[_Job], queries: int, settings: Settings, progress: Progress | None
) -> list[AnalysedAttack | Unanalysable]:
    results: list[AnalysedAttack | Unanalysable] = []
    if not jobs:
        return results
    sizes = [len(job.tasks) for job in jobs]
    timeout = max(sizes) * (time_allowed(queries, settings) + settings.timeout)
    finished = run_isolated(_run_job, jobs, min(settings.workers, len(jobs)), timeout)
    for size, found in zip(sizes, finished, strict=True):
        results += [found] * size if isinstance(found, Unanalysable) else found
        if progress:
            progress("Attacking", len(results), sum(sizes))
    return results


def _run_job(job: _Job) -> list[AnalysedAttack | Unanalysable]:
    reader = VersionParser(job.tasks[0].source, job.tasks[0].flags)
    analyses: dict[str, Analysis] = {}
    results: list[AnalysedAttack | Unanalysable] = []
    for task in job.tasks:
        try:
            outcome = run_task(task, reader)
            if outcome.text not in analyses:
                with explained_failures():
                    analyses[outcome.text] = analyse_parsed(reader.parse(outcome.text), job.wanted)
        except Unanalysable as reason:
            results.append(reason)
        else:
            results.append(AnalysedAttack(outcome, analyses[outcome.text]))
    return results
