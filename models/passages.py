"""Fits the weights by which a passage is doubted, on classes of AI-SOCO authors whom the background lacks."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression

from benchmarks.ai_soco import IN_BACKGROUND, corpus_of
from benchmarks.pasting import with_function
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.model.background.crowd import background
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.model.passages import Measured, measure_passages
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, union

_AUTHORS, _FILES, _OUTSIDERS = 200, 8, 20
_CLASSES = ((30, 7), (30, 3), (10, 7), (30, 1))  # students, and past files of each
_FALSE_FLAGS = {True: 0.01, False: 0.004}  # of honest files: by a function, and by any other stretch


class Work(NamedTuple):
    text: str
    features: Hashes


class Case(NamedTuple):
    past_files: int
    is_honest: bool
    passages: list[Measured]  # of a dishonest file, only those that were pasted


def _cases(
    students: Sequence[Sequence[Work]], outsiders: Sequence[Work], past: int, chance: random.Random
) -> Iterator[Case]:
    features = [file.features for files in students for file in files[1 : 1 + past]]
    prior, labels = Prior(Form.RAW, background().views[Form.RAW], 0), np.repeat(range(len(students)), past)
    profiles = fit_profiles(prior, features, np.arange(len(features)), labels, len(students))
    for number, (new, *_) in enumerate(students):
        yield Case(past, True, [*measure_passages(new.text, profiles, number, union([]))])
        donor = students[number - 1][0] if number % 4 < 2 else chance.choice(outsiders)
        if pasted := with_function(new.text, donor.text, number % 2 == 1, chance):
            found = measure_passages(pasted.text, profiles, number, union([]))
            yield Case(past, False, [it for it in found if pasted.is_most_of(*it.stretch[:2])])


def _weights(cases: Sequence[Case], of_functions: bool) -> Floats:
    """The last two, for the past files and the constant, are moved so that 0 is the bar."""
    tables = [
        [it.measures for it in case.passages if it.stretch.is_function == of_functions] for case in cases
    ]
    labels = [not case.is_honest for case, table in zip(cases, tables, strict=True) for _ in table]
    fitted = LogisticRegression(C=3, max_iter=5_000).fit([row[:-1] for it in tables for row in it], labels)
    weights: Floats = np.append(fitted.coef_[0], 0)
    highest = np.array([max((row @ weights for row in table), default=-1e3) for table in tables])
    sizes = sorted({past for _, past in _CLASSES})
    groups = ([case.is_honest and case.past_files == size for case in cases] for size in sizes)
    bars = [np.quantile(highest[group], 1 - _FALSE_FLAGS[of_functions]) for group in groups]
    weights[-2:] -= np.polyfit(np.log(sizes), bars, 1)
    return weights


def main(ai_soco: Path) -> None:
    """Prints what `np_core.model.passages` holds."""
    corpus = corpus_of(ai_soco, range(IN_BACKGROUND.stop, IN_BACKGROUND.stop + _AUTHORS), _FILES)
    analyses = analyse(
        [Source(it.path) for it in corpus.samples], Wanted((Form.RAW,), texts=(Form.RAW,)), Settings()
    )
    by_author: dict[str, list[Work]] = {}
    for sample, found in zip(corpus.samples, analyses, strict=True):
        if found.features:
            by_author.setdefault(sample.author, []).append(
                Work(found.texts[Form.RAW], found.features[Form.RAW])
            )
    people, chance = [it for it in by_author.values() if len(it) == _FILES], random.Random(0)
    cases: list[Case] = []
    for turn in range(2 * _FILES):
        size, past = _CLASSES[turn // 2 % len(_CLASSES)]
        turned = [
            [*files[turn % _FILES :], *files[: turn % _FILES]] for files in chance.sample(people, len(people))
        ]
        outsiders, rest = [files[0] for files in turned[:_OUTSIDERS]], turned[_OUTSIDERS:]
        for start in range(0, len(rest) - size + 1, size):
            cases += _cases(rest[start : start + size], outsiders, past, chance)
    for of_functions in (True, False):
        print(of_functions, _weights(cases, of_functions).round(2).tolist())


if __name__ == "__main__":
    typer.run(main)
