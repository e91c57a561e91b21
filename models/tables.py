"""Measures our versions of the paper's tables. Each figure goes into the result file once it is known."""

import json
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from filelock import FileLock
from typer import Argument, Option

import np_core
from benchmarks.code_jam import CHALLENGE, corpus_folder
from models import answers, together, trade_off
from models.experiment import Experiment, Figures, Study
from models.pages import RESULTS, TOGETHER, VERDICT, write_pages
from models.recipes import RECIPES, UNIFIED
from models.stopwatch import Stopwatch
from np_core import Settings
from np_core.attacks.modes import Mode
from np_core.attacks.search import Strategy
from np_core.features.extraction import Learner
from np_core.system.atomic import replacing
from np_core.system.cluster import on_cluster
from np_core.system.workers import shared_workers
from np_core.training.fold_attacks import Trial
from np_core.training.hardening import UNSEEN_MOVES

_ALL_FILES = 10_000
_FOR_EACH_SEARCH, _FOR_A_LONG_SEARCH = 40, 16  # files
_LONGER = 10  # times the queries
_PEOPLE = 30  # whose files are attacked together
_QUICK_AUTHORS = 4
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
    yield from _of_the_verdict(study)
    yield "normalization", partial(_normalization, study)
    yield "trade-off", partial(trade_off.measure, study)


def _of_the_verdict(study: Study) -> Iterator[tuple[str, Callable[[], Figures]]]:
    yield f"{VERDICT} clean", partial(answers.unattacked, study, _ALL_FILES)
    yield f"{VERDICT} sample", partial(answers.unattacked, study, study.files)
    yield f"{VERDICT} clang-format", partial(answers.unattacked, study, 4 * study.files, is_formatted=True)
    for mode in Mode:
        yield f"{VERDICT} {mode}", partial(answers.attacked, study, Trial(mode, study.queries), study.files)
    yield f"{VERDICT} by ease", partial(answers.by_ease, study, min(study.files, _FOR_EACH_SEARCH))
    checks = {
        "wide, short": (Trial(Mode.WIDE, study.queries), _FOR_A_LONG_SEARCH),
        "wide, long": (Trial(Mode.WIDE, _LONGER * study.queries), _FOR_A_LONG_SEARCH),
    }
    for strategy in Strategy:
        checks[f"full, {strategy}"] = Trial(Mode.FULL, study.queries, strategy=strategy), _FOR_EACH_SEARCH
    for name, (trial, files) in checks.items():
        yield f"{VERDICT} {name}", partial(answers.attacked, study, trial, min(study.files, files))
    if study.settings.group == CHALLENGE:
        yield f"{TOGETHER} clean", partial(together.measure, study, _ALL_FILES)
        for mode in (Mode.WIDE, Mode.FORGE):
            yield f"{TOGETHER} {mode}", partial(together.measure, study, min(study.files, _PEOPLE), mode)


def _known(results: Path) -> dict[str, Figures]:
    return json.loads(results.read_text()) if results.exists() else {}


def _some_authors(corpus: Path, count: int, work_folder: Path) -> Path:
    """Copies a seeded sample of the authors' folders."""
    authors = sorted(folder for folder in corpus.iterdir() if folder.is_dir())
    subset = work_folder / "authors"
    chosen = Random(0).sample(authors, min(count, len(authors)))
    if subset.exists() and {it.name for it in subset.iterdir()} != {it.name for it in chosen}:
        raise typer.BadParameter(f"{work_folder} holds a run on other authors. Give a new folder.")
    for folder in chosen:
        shutil.copytree(folder, subset / folder.name, dirs_exist_ok=True)
    return subset


def main(
    data: Annotated[Path, Argument(exists=True, file_okay=False, help="Holds Code Jam's dataset_2017_8.")],
    work_folder: Annotated[Path, Argument(help="Keeps fits and attacks, so that a run can resume.")],
    authors: Annotated[int | None, Option(min=2, help="Take only so many, and write to WORK_FOLDER.")] = None,
    only: Annotated[str, Option(help="A regular expression for the names of the figures.")] = "",
    files: Annotated[int, Option(min=1, help="How many are attacked for each figure.")] = 50,
    queries: Annotated[int, Option(min=1, help="For each attack.")] = 500,
    quick: Annotated[bool, Option(help="A trial, with four authors of any corpus and tiny attacks.")] = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Measures the figures that the result file lacks, and writes the tables from it."""
    is_code_jam = corpus_folder(data).is_dir()
    if not (is_code_jam or quick):
        raise typer.BadParameter(
            f"{data} holds no {corpus_folder(data).name}. Only --quick takes other corpora."
        )
    corpus, results = corpus_folder(data) if is_code_jam else data, RESULTS
    if authors or quick:
        corpus = _some_authors(corpus, authors or _QUICK_AUTHORS, work_folder)
        results = work_folder / RESULTS.name
    group = CHALLENGE if is_code_jam else _TWO_FOLDS
    settings = Settings(group=group, jobs=jobs, checkpoints=work_folder)
    study = Study(corpus, work_folder, settings, *((2, 2) if quick else (files, queries)))
    if not any(re.search(only, name) for name, _ in _measurements(study)):
        raise typer.BadParameter(f"No figure's name matches {only!r}.")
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
    write_pages(_known(results), results.parent)
    print(f"The tables are in {results.with_name('tables.md')}.", file=sys.stderr)


if __name__ == "__main__":
    typer.run(main)
