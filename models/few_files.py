"""How well the bundled background serves for people whom it lacks, and of whom few files are known."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Annotated, Any

import numpy as np
import typer
from sklearn.metrics import roc_auc_score

from benchmarks import ai_soco
from benchmarks.code_jam import corpus_folder
from benchmarks.rates import rate
from benchmarks.repositories import sampled_corpus
from np_core import Settings
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse
from np_core.analysis.base_code import read_base_code
from np_core.comparing.file_ratio import Conclusion, FileRatio, KnownWork, Work
from np_core.comparing.shared_code import ComparedText
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus, Sample
from np_core.features.extraction import Learner
from np_core.features.ngrams import MIN_SHINGLES
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check
from np_core.scanning.judging import judge
from np_core.system.files import on_disk
from np_core.system.text import decode, encode
from np_core.training.dataset import analyse_corpus
from np_core.training.trainer import train_analysed

_OWN, _STRANGERS = 10, 30  # files for each person, at most
_TURNS_IN_A_PROJECT = 5
_STARTER_TOKENS = range(200, 600)

Figures = dict[str, Any]


@dataclass(frozen=True)
class People:
    corpus: Corpus
    files: list[list[tuple[Sample, Work]]]  # by person, in the corpus's order

    @classmethod
    def of(cls, corpus: Corpus, analyses: Sequence[Analysis]) -> "People":
        files = defaultdict(list)
        for sample, analysis in zip(corpus.samples, analyses, strict=True):
            if len(analysis.shingles) >= MIN_SHINGLES:
                text = ComparedText(decode(sample.content or on_disk(sample.path)))
                files[sample.author].append((sample, Work(sample.name, analysis, text)))
        return cls(corpus, [*files.values()])

    def shuffled(self, seed: int) -> "People":
        random = Random(seed)
        return replace(self, files=[random.sample(own, len(own)) for own in self.files])


def identification(people: People, known: int, size: int | None = None) -> Figures:
    """With a model of everyone, or with one for each class of that size. Its strangers are the next class."""
    counts, random, size = Counter[str](), Random(0), size or len(people.files)
    for start in range(0, len(people.files) - size + 1, size):
        members = people.files[start : start + size]
        past = [file for own in members for file in own[:known]]
        corpus, analyses = (
            replace(people.corpus, samples=tuple(it for it, _ in past)),
            [it.analysis for _, it in past],
        )
        model = train_analysed(corpus, analyses, tuple(Form), Settings()).model
        for sample, work in (file for own in members for file in own[known:][:_OWN]):
            found = judge(Source(sample.path), work.analysis, model, sample.author).result
            counts["files"] += 1
            counts["top-1"] += bool(found.candidates) and found.candidates[0].author == sample.author
            counts["named rightly"] += found.author == sample.author
            counts["named wrongly"] += found.author not in (sample.author, None)
            counts["honest, mismatch"] += found.check is Check.MISMATCH
            counts["taken for a copy"] += found.seen_in_training
        for sample, work in (file for own in people.files[start + size :][:size] for file in own[known:][:2]):
            found = judge(Source(sample.path), work.analysis, model, random.choice(model.card.authors)).result
            counts["strangers"] += 1
            counts["strangers, named"] += found.author is not None
            counts["strangers, mismatch"] += found.check is Check.MISMATCH
    totals = {"files": counts.pop("files"), "strangers": counts.pop("strangers", 0)}
    return {
        it: rate(count, totals["strangers" if "strangers" in it else "files"]) for it, count in counts.items()
    }


def verification(turns: Sequence[People], known: int, same_task: bool = False) -> Figures:
    """`compare`. With `same_task`, a stranger's file is their first, as the known one is."""
    own, strangers, random = list[FileRatio](), list[FileRatio](), Random(0)
    for people in turns:
        for files in (files for files in people.files if len(files) > known):
            person = _known([work for _, work in files[:known]])
            others = [
                it for them in people.files if them is not files for _, it in them[: 1 if same_task else None]
            ]
            own += [person.weigh(work) for _, work in files[known:][:_OWN]]
            strangers += map(person.weigh, random.sample(others, min(_STRANGERS, len(others))))
    return _rates(own, strangers)


def with_starter_code(people: People, known: int) -> Figures:
    """A third person's program, its `main` renamed, opens every file of a person and of one stranger."""
    own, strangers, count = [], [], len(people.files)
    starters = [
        work for files in people.files for _, work in files[-1:] if len(work.text.code) in _STARTER_TOKENS
    ]
    cases = [
        (files[: known + 1], people.files[(n + 1) % count][known]) for n, files in enumerate(people.files)
    ]

    def sources() -> Iterator[Source]:
        for number, (files, stranger) in enumerate(cases):
            lines = starters[(number + len(starters) // 2) % len(starters)].text.text.split("\n")
            code = re.sub(r"\bmain\b", "demo", "\n".join(it for it in lines if "#include" not in it))
            for sample, work in (*files, stranger):
                text = f"#include <bits/stdc++.h>\nnamespace starter {{\n{code}\n}}\n{work.text.text}"
                yield Source(sample.path, encode(text))

    given = [*sources()]
    analyses = analyse(given, Wanted(tuple(Form), habits=True), Settings())
    works = [Work(str(n), it, ComparedText(decode(given[n].content or b""))) for n, it in enumerate(analyses)]
    for start in range(0, len(works), known + 2):
        case = works[start : start + known + 2]
        if all(work.analysis.features for work in case):
            person = _known(case[:known])
            own.append(person.weigh(case[-2]))
            strangers.append(person.weigh(case[-1]))
    return _rates(own, strangers)


def _known(files: Sequence[Work]) -> KnownWork:
    return KnownWork(files, read_base_code(tuple(Form), Learner.LINEAR, Settings()))


def _rates(own: Sequence[FileRatio], strangers: Sequence[FileRatio]) -> Figures:
    ratios = [it.log10_ratio or 0 for it in (*own, *strangers)]  # copies get no ratio, which is even odds
    figures: Figures = {"AUC": round(float(roc_auc_score(np.arange(len(ratios)) < len(own), ratios)), 4)}
    for name, found in (("own", own), ("strangers", strangers)):
        for conclusion in (Conclusion.SAME, Conclusion.DIFFERENT):
            figures[f"{name}, {conclusion}"] = rate(
                sum(it.conclusion is conclusion for it in found), len(found)
            )
    return figures


def figures(code_jam: People, soco: People, projects: Sequence[People]) -> Iterator[tuple[str, Figures]]:
    yield "Code Jam, 1 file: scan", identification(code_jam.shuffled(0), 1)
    yield "Code Jam, 1 file of one task: scan", identification(code_jam, 1)
    yield "Code Jam, 1 file: compare", verification([code_jam.shuffled(0)], 1)
    yield "Code Jam, 1 file, strangers on its task: compare", verification([code_jam], 1, same_task=True)
    for known in (3, 10):
        yield f"AI-SOCO, {known} files: scan", identification(soco, known)
    yield "AI-SOCO, 2 files, classes of 5: scan", identification(soco, 2, 5)
    for known in (1, 3):
        yield f"AI-SOCO, {known} files: compare", verification([soco], known)
    yield "AI-SOCO, 3 files, starter code: compare", with_starter_code(soco, 3)
    for project in projects:
        turns = [*map(project.shuffled, range(_TURNS_IN_A_PROJECT))]
        for known in (1, 3):
            yield f"{project.corpus.source.name}, {known} files: compare", verification(turns, known)


def _people(corpus: Corpus, settings: Settings) -> People:
    return People.of(corpus, analyse_corpus(corpus, tuple(Form), settings, None))


def main(
    data: Path,
    soco: Path,
    repositories: Annotated[list[Path], typer.Argument(help="Checkouts that the background lacks.")],
) -> None:
    code_jam = _people(load_corpus(corpus_folder(data)), Settings())
    codeforces = _people(ai_soco.corpus_of(soco, ai_soco.FOR_TESTING, 20), Settings())
    for case, found in figures(code_jam, codeforces, [_people(*sampled_corpus(it)) for it in repositories]):
        print(json.dumps({"case": case, **found}), flush=True)


if __name__ == "__main__":
    typer.run(main)
