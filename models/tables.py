"""Measures our versions of the paper's tables. Each figure goes into the result file once it is known."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import typer
from filelock import FileLock

import np_core
from benchmarks.code_jam import CHALLENGE, corpus_folder
from models import answers, trade_off
from models.experiment import Experiment, Figures, Study
from models.pages import RESULTS, VERDICT, write_pages
from models.recipes import RECIPES, UNIFIED
from models.stopwatch import Stopwatch
from np_core import Settings
from np_core.attacks.modes import Mode
from np_core.attacks.search import Strategy
from np_core.features.extraction import Learner
from np_core.system.atomic import replacing
from np_core.system.cluster import on_cluster
from np_core.system.workers import shared_workers
from np_core.training.hardening import UNSEEN_MOVES

_ALL_FILES = 10_000
_FOR_EACH_SEARCH = 40  # files
_TWO_FOLDS = r"/(g?)"  # the files whose names start with g, and the others


def _normalization(study: Study) -> Figures:
    stopwatch = Stopwatch(study.work_folder / "times" / "normalization")
    forms = np_core.normalize(study.corpus, settings=study.settings)
    return {"files": len(forms), "seconds": round(stopwatch.stop())}


def _measurements(study: Study) -> Iterator[tuple[str, Callable[[], Figures]]]:
    for recipe in RECIPES:
        experiment = Experiment(recipe, study)
        yield f"{recipe.name} clean", experiment.clean
        if recipe.learner is not Learner.FOREST and not recipe.defence.adversarial:
            yield f"{recipe.name} white-box", experiment.white_box
        if recipe.defence.pgd:
            continue
        for mode in recipe.modes:
            yield f"{recipe.name} {mode}", partial(experiment.attacked, mode)
        if recipe.perturbation:
            yield f"{recipe.name} perturbation", experiment.perturbation
    for recipe in UNIFIED:
        control = Experiment(recipe.control, study)
        yield f"{control.recipe.name} clean", control.clean
        for mode in (Mode.ADAPTIVE, Mode.WIDE):
            yield f"{control.recipe.name} {mode}", partial(control.attacked, mode)
        for experiment in (Experiment(recipe, study), control):
            yield f"{experiment.recipe.name} unseen", partial(experiment.attacked, Mode.WIDE, UNSEEN_MOVES)
    yield f"{VERDICT} clean", partial(answers.unattacked, study, _ALL_FILES)
    yield f"{VERDICT} sample", partial(answers.unattacked, study, study.files)
    yield f"{VERDICT} clang-format", partial(answers.unattacked, study, 4 * study.files, is_formatted=True)
    for mode in Mode:
        yield f"{VERDICT} {mode}", partial(answers.attacked, study, mode, study.files)
    for strategy in Strategy:
        files = min(study.files, _FOR_EACH_SEARCH)
        yield f"{VERDICT} full, {strategy}", partial(answers.attacked, study, Mode.FULL, files, strategy)
    yield "normalization", partial(_normalization, study)
    yield "trade-off", partial(trade_off.measure, study)


def _known(results: Path) -> dict[str, Figures]:
    return json.loads(results.read_text()) if results.exists() else {}


def main(
    data: Path,
    work_folder: Path,
    only: str = "",
    files: int = 50,
    queries: int = 500,
    quick: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """`only` is a regular expression for the figures' names. To measure one again, delete it from the file.

    With `quick`, DATA is a small folder of authors, the attacks are tiny, and all output goes to WORK_FOLDER.
    """
    settings = Settings(group=_TWO_FOLDS if quick else CHALLENGE, jobs=jobs, checkpoints=work_folder)
    if quick:
        study, results = Study(data, work_folder, settings, 2, 2), work_folder / RESULTS.name
    else:
        study, results = Study(corpus_folder(data), work_folder, settings, files, queries), RESULTS
    with on_cluster(scheduler, data), shared_workers(settings.workers):
        for name, measure in _measurements(study):
            if name in _known(results) or not re.search(only, name):
                continue
            figures = measure()
            print(name, json.dumps(figures), flush=True)
            with FileLock(work_folder / "results.lock"), replacing(results) as temporary:
                temporary.write_text(
                    json.dumps(_known(results) | {name: figures}, indent=1, sort_keys=True) + "\n"
                )
    write_pages(_known(results), work_folder if quick else RESULTS.parent)


if __name__ == "__main__":
    typer.run(main)
