"""Whether the findings of a held-out Code Jam file are what its author's score rests on."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import typer

from benchmarks.held_out import SETTINGS, HeldOut, without_fold
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse
from np_core.exposure.findings import Assessment
from np_core.exposure.viewer import Viewer
from np_core.model.linear.profiles import Profiles
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.training.fold_attacks import sampled_rows

_FORMS = (Form.RAW, Form.STANDARD)
_COUNT = 5
_GROUPS = ("the top five", "five others at random", "the five others with the most features")


def _drop(analysis: Analysis, model: Model, author: int, form: Form, habits: Sequence[int]) -> float:
    scorer = model.scorers[form][-1]
    assert analysis.survey and isinstance(scorer, Profiles)
    behind, features = analysis.survey.behind[form], analysis.features[form]
    left = np.setdiff1d(features, behind.features[np.isin(behind.sightings, habits)])
    before, after = (scorer.score(found).by_author[author] for found in (features, left))
    return float(before - after)


def drops(analysis: Analysis, model: Model, author: int, random: Random) -> list[list[float]]:
    """By group and form: how far the author's score falls without the features behind the group's habits."""
    assert analysis.survey
    sightings = analysis.survey.sightings
    viewer = Viewer(author=model.card.authors[author], max_findings=_COUNT)
    shown = {
        it.sighting.key for it in Assessment(analysis, model, model.predict(analysis), viewer).strongest()
    }
    top = [number for number, sighting in enumerate(sightings) if sighting.key in shown]
    others = [number for number in range(len(sightings)) if number not in top]
    sizes = np.bincount(analysis.survey.behind[Form.RAW].sightings, minlength=len(sightings))
    largest = sorted(others, key=lambda number: -sizes[number])[:_COUNT]
    groups = (top, random.sample(others, min(_COUNT, len(others))), largest)
    return [[_drop(analysis, model, author, form, group) for form in _FORMS] for group in groups]


def main(data: Path, work_folder: Path, sample: int = 300, seed: int = 0) -> None:
    dataset, model = HeldOut(data, work_folder).default_model()
    models = [without_fold(dataset, model, fold) for fold in range(model.card.folds)]
    rows, random = sampled_rows(dataset, sample, seed), Random(seed)
    sources = [Source(dataset.samples[row].path) for row in rows]
    analyses = analyse(sources, Wanted(_FORMS, findings=True), SETTINGS)
    found = [
        drops(analysis, models[dataset.folds[row]], int(dataset.labels[row]), random)
        for row, analysis in zip(rows, analyses, strict=True)
    ]
    report = {
        form: {group: round(float(mean), 4) for group, mean in zip(_GROUPS, means, strict=True)}
        for form, means in zip(_FORMS, np.mean(found, axis=0).T, strict=True)
    }
    print(json.dumps({"files": len(rows), "mean fall of the author's score": report}, indent=1))


if __name__ == "__main__":
    typer.run(main)
