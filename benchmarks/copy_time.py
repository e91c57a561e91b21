"""The time to find the copies among many files, beside that of analysing them."""

import json
from dataclasses import replace
from functools import partial
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.ai_soco import corpus_of
from benchmarks.timing import seconds
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.scanning.copies import find_copies
from np_core.scanning.judging import judge
from np_core.system.arrays import union

_REPEATS = 7


def main(ai_soco: Path, files: int = 2_000) -> None:
    """Two files of each of AI-SOCO's authors, with an empty cache. The least of several runs counts."""
    samples = corpus_of(ai_soco, range(files // 2), 2).samples
    sources = [Source(sample.path) for sample in samples]
    with TemporaryDirectory() as environ["NP_CACHE_DIR"]:
        analysing, analyses = seconds(lambda: [*analyse(sources, Wanted(landmarks=True), Settings())])
    scanned = [
        replace(
            judge(source, analysis, None, sample.author),
            landmarks=analysis.landmarks,
            wording=analysis.wording,
            content=sample.name,
        )
        for source, analysis, sample in zip(sources, analyses, samples, strict=True)
    ]
    tenths = (scanned[start : start + files // 10] for start in range(0, files, files // 10))
    many, *each = (
        min(seconds(partial(find_copies, batch, None, union([])))[0] for _ in range(_REPEATS))
        for batch in (scanned, *tenths)
    )
    few = sum(each) / len(each)
    times = {"analysing, s": analysing, "finding, s": many, "among a tenth, s": few}
    ratios = {"of analysing": many / analysing, "times a tenth's": many / few}
    print(json.dumps({name: round(value, 4) for name, value in (times | ratios).items()}))


if __name__ == "__main__":
    typer.run(main)
