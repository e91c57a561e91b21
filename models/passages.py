"""Fits the weights by which a passage is doubted, and writes them into the library.

It learns from AI-SOCO authors whom the background lacks, and from Code Jam's first four challenges.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression

from benchmarks.ai_soco import IN_BACKGROUND, corpus_of
from benchmarks.code_jam import CHALLENGE, corpus_folder
from benchmarks.pasting import reindented, with_function
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Sample
from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.model.passages import WEIGHTS_FILE, Measured, PassageWeights, measure_passages
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes
from np_core.system.languages import Language
from np_core.system.serialization import to_plain

_AUTHORS, _FILES, _TURNS, _OUTSIDERS = 200, 8, 4, 18
_PAST_FILES = (1, 3, 7)
_FALSE_FLAGS = (0.005, 0.025)  # of honest files, at most: in Code Jam, and in AI-SOCO
_SIZES = 4  # the measures that follow those of tokens and of layout
_WINDOW_DISCOUNT = 2  # a file has many more of them than functions


class Work(NamedTuple):
    text: str
    features: Hashes


class Case(NamedTuple):
    past_files: int
    is_honest: bool
    passages: list[Measured]  # of a dishonest file, only those that were pasted


def _people(samples: Sequence[Sample]) -> list[list[Work]]:
    analyses = analyse(
        [Source(it.path) for it in samples], Wanted((Form.RAW,), texts=(Form.RAW,)), Settings()
    )
    by_author = defaultdict(list)
    for sample, found in zip(samples, analyses, strict=True):
        if found.features:
            by_author[sample.author].append(Work(found.texts[Form.RAW], found.features[Form.RAW]))
    return [files for files in by_author.values() if len(files) == _FILES]


def _cases(people: Sequence[Sequence[Work]]) -> Iterator[Case]:
    chance = random.Random(0)
    for turn in range(_TURNS):
        for past in _PAST_FILES:
            turned = [[*files[turn:], *files[:turn]] for files in chance.sample(people, len(people))]
            outsiders, rest = [files[0] for files in turned[:_OUTSIDERS]], turned[_OUTSIDERS:]
            size = 6 if past < _PAST_FILES[-1] and turn % 2 else 30
            for start in range(0, len(rest) - size + 1, size):
                yield from _of_class(rest[start : start + size], outsiders, past, chance)


def _of_class(
    students: Sequence[Sequence[Work]], outsiders: Sequence[Work], past: int, chance: random.Random
) -> Iterator[Case]:
    features = [file.features for files in students for file in files[1 : 1 + past]]
    prior, labels = (
        Prior(Form.RAW, background(Language.CPP).views[Form.RAW], Mixture()),
        np.repeat(range(len(students)), past),
    )
    profiles = fit_profiles(prior, features, np.arange(len(features)), labels, len(students))
    for number, (new, *_) in enumerate(students):
        yield Case(past, True, [*measure_passages(new.text, profiles, number)])
        donor = chance.choice([students[number - 1][0], chance.choice(outsiders)]).text
        donor = reindented(donor, new.text) if chance.random() < 0.2 else donor
        if pasted := with_function(new.text, donor, chance.random() < 0.5, chance, chance.choice([0, 0, 2])):
            found = measure_passages(pasted.text, profiles, number)
            yield Case(past, False, [it for it in found if {*it.stretch[:2]} <= {*pasted.lines}])


def _fitted(cases: Sequence[Case], of_functions: bool) -> Floats:
    rows = [
        (it.measures[:-1], not case.is_honest)
        for case in cases
        for it in case.passages
        if it.stretch.is_function == of_functions
    ]
    fitted = LogisticRegression(C=3, solver="newton-cholesky").fit(*zip(*rows, strict=True))
    return np.append(fitted.coef_[0], fitted.intercept_[0] - _WINDOW_DISCOUNT * (not of_functions))


def _highest(cases: Sequence[Case], weights: dict[bool, Floats], past: int) -> list[float]:
    honest = (case.passages for case in cases if case.is_honest and case.past_files == past)
    return [
        max((float(it.measures @ weights[it.stretch.is_function]) for it in own), default=-99)
        for own in honest
    ]


def _caught(cases: Sequence[Case], weights: dict[bool, Floats]) -> float:
    """Gives the share of pasted functions that are marked, where a hundredth of honest files have a mark."""
    bars = {past: np.quantile(_highest(cases, weights, past), 0.99) for past in _PAST_FILES}
    marked = [
        any(it.measures @ weights[it.stretch.is_function] > bars[case.past_files] for it in case.passages)
        for case in cases
        if not case.is_honest
    ]
    return round(float(np.mean(marked)), 3)


def _by_profile_alone(size: int) -> dict[bool, Floats]:
    """Gives the weights that score a stretch as a file is: the others' mean score, less the author's."""
    weights, layout = np.zeros(size), (size - _SIZES) // 2
    weights[[0, layout]], weights[[1, layout + 1]] = -1, 1
    return {True: weights, False: weights}


def main(data: Path, ai_soco: Path) -> None:
    by_challenge = sorted(
        load_corpus(corpus_folder(data)).samples, key=lambda it: re.findall(CHALLENGE, it.name)
    )
    unseen = corpus_of(ai_soco, range(IN_BACKGROUND.stop, IN_BACKGROUND.stop + _AUTHORS), _FILES)
    sets = [[*_cases(_people(samples))] for samples in (by_challenge, unseen.samples)]
    weights = {kind: _fitted([case for cases in sets for case in cases], kind) for kind in (True, False)}
    bars = [
        max(
            np.quantile(_highest(cases, weights, past), 1 - share)
            for cases, share in zip(sets, _FALSE_FLAGS, strict=True)
        )
        for past in _PAST_FILES
    ]
    for own in weights.values():  # so that the bar is 0
        own[-2:] -= np.polyfit(np.log(_PAST_FILES), bars, 1)
    usual = np.quantile([it for it in _highest(sets[1], weights, _PAST_FILES[-1]) if it > -99], 1 / 3)
    found = PassageWeights(
        tuple(weights[True].round(3).tolist()),
        tuple(weights[False].round(3).tolist()),
        round(float(usual), 1),
    )
    WEIGHTS_FILE.write_text(json.dumps(to_plain(found)) + "\n")
    for cases, name in zip(sets, ("Code Jam", "AI-SOCO"), strict=True):
        flagged = {
            past: round(float(np.mean(np.array(_highest(cases, weights, past)) > 0)), 3)
            for past in _PAST_FILES
        }
        print(json.dumps({"honest files with a passage, by past files": flagged, "data": name}))
    of_ai_soco = {kind: _fitted(sets[1], kind) for kind in (True, False)}
    scorers = {"weights from AI-SOCO": of_ai_soco, "profile alone": _by_profile_alone(len(weights[True]))}
    print(json.dumps({"caught in Code Jam": {name: _caught(sets[0], it) for name, it in scorers.items()}}))


if __name__ == "__main__":
    typer.run(main)
