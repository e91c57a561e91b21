"""What the default `scan` answers: for honest files, for reformatted ones, and after attacks on its verdict.

An attack goes on until someone else is named and the file is not marked, or until its queries are spent.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import np_core
from benchmarks.disguises import reformatted
from benchmarks.rates import rate
from models.experiment import Figures, Study
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.attacks.campaign import Outcome
from np_core.attacks.modes import Mode
from np_core.features.extraction import Learner
from np_core.model.model import Model
from np_core.model.verdicts import answer, basis, shortlist
from np_core.rewrite.forms import Form
from np_core.system.text import encode
from np_core.training.assessment import assess, struck
from np_core.training.fold_attacks import FoldModel, Trial, attack_rows, has_held, sampled_rows

ANSWERS = FIRST, RIGHT, MARKED, SILENT, LISTED = (
    "writer first",
    "writer named",
    "marked",
    "wrong name, unmarked",
    "on the shortlist",
)
_ON_STRUCTURE, _BY_STRICT = "named on structure", "first by strict"

_EASES = -1.5, 0, 1.5, 3


@cache
def _default_model(corpus: Path, settings: Settings) -> Model:
    return np_core.train(corpus, settings=settings).model


@cache
def _without_fold(study: Study, fold: int) -> Model:
    """The fold's files have no part in the odds, the guard or the thresholds either."""
    dataset, model = study.dataset(Learner.LINEAR), _default_model(study.corpus, study.settings)
    rows = np.flatnonzero(dataset.is_tested & (dataset.folds != fold))
    scores = {
        form: [scorers[dataset.folds[row]].score(dataset.features[form][row]) for row in rows]
        for form, scorers in model.scorers.items()
    }
    found = assess(dataset, rows, scores, {form: struck(dataset, rows, it) for form, it in scores.items()})
    card = replace(model.card, views=found.views, joint=found.joint, shortlist_from=found.shortlist_from)
    return replace(model, card=card)


@cache
def _eased(study: Study, fold: int, ease: float) -> Model:
    """Lowers the levels of the guard that training chose by so many nats."""
    model = _without_fold(study, fold)
    joint = model.card.answer
    if joint.guard is None:
        return model
    joint = replace(joint, guard=replace(joint.guard, ease=joint.guard.ease + ease))
    return replace(model, card=replace(model.card, joint=joint))


def _sample(study: Study, files: int) -> list[int]:
    rows: list[int] = sampled_rows(study.dataset(Learner.LINEAR), files, study.settings.seed).tolist()
    return rows


def answers_for(study: Study, programs: Mapping[int, bytes], ease: float = 0) -> Figures:
    """The programs stand in for these rows of the data set."""
    dataset, counts, names = study.dataset(Learner.LINEAR), Counter[str](), 0
    sources = [Source(dataset.samples[row].path, content) for row, content in programs.items()]
    for row, analysis in zip(programs, analyse(sources, Wanted(tuple(Form)), study.settings), strict=True):
        fold, writer = int(dataset.folds[row]), dataset.samples[row].author
        model = _eased(study, fold, ease)
        prediction = model.predict(analysis, fold)
        given, by_strict = answer(model.card, prediction, analysis), prediction.probabilities[Form.STRICT]
        listed, is_marked = shortlist(model.card, by_strict) or (), prediction.possibly_disguised
        names += len(listed)
        counts[FIRST] += given.candidates[0].author == writer
        counts[RIGHT] += given.author == writer
        counts[MARKED] += is_marked
        counts[SILENT] += given.author not in (writer, None) and not is_marked
        counts[LISTED] += writer in listed
        counts[_ON_STRUCTURE] += (
            given.author == writer and basis(model.card, writer, by_strict) == "structure"
        )
        counts[_BY_STRICT] += int(by_strict.argmax() == dataset.labels[row])
    figures = {name: rate(count, len(programs)) for name, count in counts.items()}
    return figures | figures[FIRST] | {"names on a shortlist": round(names / len(programs), 1)}


def unattacked(study: Study, files: int, is_formatted: bool = False, ease: float = 0) -> Figures:
    paths = {row: study.dataset(Learner.LINEAR).samples[row].path for row in _sample(study, files)}
    contents = {row: path.read_bytes() for row, path in paths.items()}
    programs = {row: reformatted(it) if is_formatted else it for row, it in contents.items()}
    return answers_for(study, programs, ease)


def attacked(study: Study, trial: Trial, files: int, ease: float = 0) -> Figures:
    dataset, rows = study.dataset(Learner.LINEAR), _sample(study, files)

    @cache
    def fold_model(fold: int) -> FoldModel:
        model = _eased(study, fold, ease)
        scorers = {form: found[fold] for form, found in model.scorers.items()}
        return FoldModel(scorers, dataset.author_templates(dataset.trained_on(fold)), model.card.weighing)

    matches = [(row, fold_model(int(dataset.folds[row]))) for row in rows]
    outcomes = attack_rows(dataset, matches, trial, study.settings)
    done = {row: it for row, it in zip(rows, outcomes, strict=True) if isinstance(it, Outcome)}
    figures = answers_for(study, {row: encode(it.text) for row, it in done.items()}, ease)
    # A file that any step of the search flipped counts as lost, whatever its last program gets.
    held = rate(
        sum(has_held(it) and int(it.before.argmax()) == int(dataset.labels[row]) for row, it in done.items()),
        len(rows),
    )
    return figures | held | {FIRST: held, "queries": trial.queries, "not carried out": len(rows) - len(done)}


def by_ease(study: Study, attacked_files: int) -> Figures:
    """Each guard is attacked anew."""

    def point(ease: float) -> Figures:
        states = {
            "as written": unattacked(study, 4 * study.files, ease=ease),
            "formatted": unattacked(study, 4 * study.files, is_formatted=True, ease=ease),
            "wide": attacked(study, Trial(Mode.WIDE, study.queries), attacked_files, ease),
        }
        return {
            state: {name: found[name] for name in (FIRST, RIGHT, SILENT)} for state, found in states.items()
        }

    return {"points": [{"ease": ease, **point(ease)} for ease in _EASES]}
