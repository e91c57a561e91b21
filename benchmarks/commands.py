"""Times `np-cli`'s commands and hooks as whole processes on one core, beside another installation's.

Each row is printed as it finishes. Its ratios are of processor time, which a busy machine disturbs least.
The floors are a cold parse of the row's files and, where they are all new, clang-tidy. It runs on Linux.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from benchmarks.installations import Cost, Failed, Installation, run_on_one_core
from benchmarks.timing import cold_parse
from benchmarks.workloads import WORKLOADS, Inputs, Row

# Those nearest to our rules for aliases, loops, arrays and braces.
_TIDY_CHECKS = (
    "-*,modernize-use-using,modernize-loop-convert,modernize-avoid-c-arrays,"
    "readability-braces-around-statements"
)
_MOST_TIDY_SECONDS = 20
_MOST_PARSED = 6  # of a row's files, for its cold parse
_OUR_PROGRAM = Path(sys.executable).with_name("np-cli")


@cache
def _cold_seconds(file: Path) -> float:
    start = time.process_time()
    cold_parse(file)
    return time.process_time() - start


def _mean_cold_seconds(files: Sequence[Path]) -> float:
    sample = random.Random(0).sample(files, min(len(files), _MOST_PARSED))
    return statistics.fmean(map(_cold_seconds, sample))


def _tidy_seconds(clang_tidy: Path, files: Sequence[Path]) -> list[float]:
    """Gives the processor time for each file, but for those on which it hangs or crashes."""
    seconds = []
    for file in files:
        standard = "-std=gnu17" if file.suffix == ".c" else "-std=gnu++17"
        command = [clang_tidy.absolute(), f"--checks={_TIDY_CHECKS}", "--quiet", file, "--", standard]
        with suppress(Failed):
            cost = run_on_one_core(["timeout", _MOST_TIDY_SECONDS, *command], Path())
            seconds.append(cost.processor_seconds)
    return seconds


def _described(cost: Cost) -> str:
    memory = f"{cost.peak_bytes / 1e6:.0f} MB"
    return f"{cost.seconds:.2f} s, {cost.processor_seconds:.2f} s of processor time, {memory}"


def _lines(ours: Row, theirs: Row | None, clang_tidy: Path | None) -> Iterator[str]:
    spent, cold = ours.cost.processor_seconds, _mean_cold_seconds(ours.files)
    yield ours.title
    yield f"  ours        {_described(ours.cost)}"
    each = spent / len(ours.files)
    yield f"  a file      {1000 * each:.0f} ms, or {each / cold:.2f} cold parses of {1000 * cold:.0f} ms"
    if ours.queries:
        rate = ours.queries / spent
        yield f"  queries     {ours.queries}: {rate:.1f} a second, {rate * cold:.0f} in a cold parse"
    if theirs:
        ratio = theirs.cost.processor_seconds / spent
        yield f"  beside      {_described(theirs.cost)}; ours is {ratio:.2f} times as fast"
        if ours.queries and theirs.queries:
            more = ratio * ours.queries / theirs.queries
            yield f"  its queries {theirs.queries}; ours makes {more:.2f} times as many a second"
    if clang_tidy and ours.are_new:
        seconds = _tidy_seconds(clang_tidy, ours.files)
        tidy = statistics.fmean(seconds)
        finished = f"{1000 * tidy:.0f} ms for each of the {len(seconds)} files that it finished"
        yield f"  clang-tidy  {finished}; ours is {tidy / each:.2f} times as fast"


def _until_failure(rows: Iterator[Row], whose: str) -> Iterator[Row]:
    try:
        yield from rows
    except Failed as failure:
        print(f"{whose} failed: {failure}", flush=True)


def main(
    workloads: Annotated[list[str], Argument(help=f"Any of: {', '.join(WORKLOADS)}.")],
    code_jam: Annotated[Path | None, Option(help="The folder that holds dataset_2017_8.")] = None,
    course: Annotated[Path | None, Option(help="A course of the homework set, such as src/B2017.")] = None,
    project: Annotated[Path | None, Option(help="A git repository.")] = None,
    long_file: Annotated[Path | None, Option(help="A source file of about 2,000 lines.")] = None,
    ai_soco: Annotated[Path | None, Option(help="The folder that holds train.csv.")] = None,
    files: Annotated[int | None, Option(help="How many, in place of each workload's usual number.")] = None,
    program: Annotated[Path, Option(help="The np-cli to time.")] = _OUR_PROGRAM,
    model: Annotated[Path | None, Option(help="Its model of Code Jam; else it trains one.")] = None,
    beside: Annotated[Path | None, Option(help="Another installation's np-cli.")] = None,
    beside_model: Annotated[Path | None, Option(help="Its model of Code Jam; else it trains one.")] = None,
    clang_tidy: Annotated[Path | None, Option(help="Its own binary, not a launcher.")] = None,
    work: Annotated[Path | None, Option(help="Keeps models and precompiled headers between runs.")] = None,
) -> None:
    if unknown := sorted(set(workloads) - WORKLOADS.keys()):
        raise typer.BadParameter(f"There is no workload {unknown[0]}.")
    paths = {"code-jam": code_jam, "course": course, "project": project, "long-file": long_file}
    inputs = Inputs(paths | {"ai-soco": ai_soco}, files)
    with tempfile.TemporaryDirectory() as temporary:
        folder = (work or Path(temporary)).resolve()

        def installation(name: str, np_cli: Path, given: Path | None) -> Installation:
            own_model = given.resolve() if given else folder / name / "model.npz"
            return Installation(np_cli.absolute(), folder / name, own_model)

        ours = installation("ours", program, model)
        other = installation("beside", beside, beside_model) if beside else None
        for name in workloads:
            workload = WORKLOADS[name]
            others_rows = _until_failure(workload(other, inputs) if other else iter(()), f"{name}: {beside}")
            for row in _until_failure(workload(ours, inputs), f"{name}: {program}"):
                for line in _lines(row, next(others_rows, None), clang_tidy):
                    print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
