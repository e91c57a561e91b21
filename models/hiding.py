"""What `fix --hide --mine` does to Code Jam files: to their behaviour, and to our models."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

import np_core
from benchmarks.behaviour import compare, tally
from benchmarks.code_jam import source_files
from benchmarks.held_out import SETTINGS, HeldOut
from benchmarks.own_files import AUTHOR, model_of_other_files
from benchmarks.rates import rate
from benchmarks.running import Runner
from np_core.analysis.analyser import Source, analyse
from np_core.cpp.flags import Flags
from np_core.exposure.fixer import Fixer, Reach
from np_core.exposure.projects import ProjectFinder
from np_core.model.model import Model
from np_core.model.verdicts import answer, verdicts
from np_core.system.atomic import replacing
from np_core.system.text import decode
from np_core.system.workers import isolated, shared_workers

_BATCH = 40  # models in memory
_SAMPLE = 100


def hide(files: list[Path], folder: Path) -> list[Path]:
    """Into `folder`, by author. A file that is there already is kept."""
    missing = [path for path in files if not _copy(path, folder).exists()]
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        for path, text in zip(batch, _hidden(batch, batch), strict=True):
            _copy(path, folder).parent.mkdir(parents=True, exist_ok=True)
            with replacing(_copy(path, folder)) as temporary:
                temporary.write_bytes(text)
    return [_copy(path, folder) for path in files]


def files_of_writers(data: Path, authors: int, seed: int) -> list[Path]:
    """Returns all the files of so many of the writers of the usual sample."""
    folders = sorted({path.parent for path in source_files(data, _SAMPLE, seed)})
    writers = random.Random(seed).sample(folders, authors)
    return [path for path in source_files(data) if path.parent in writers]


def labelled(files: Sequence[Path], labels: Path) -> Path:
    """Writes a CSV file that gives each file to the author whose folder it is in."""
    labels.write_text("path,author\n" + "".join(f"{path.absolute()},{path.parent.name}\n" for path in files))
    return labels


def _copy(path: Path, folder: Path) -> Path:
    return folder / path.parent.name / path.name


def _hidden(files: list[Path], originals: list[Path]) -> list[bytes]:
    with shared_workers(SETTINGS.workers):
        models, projects = [*map(model_of_other_files, originals)], ProjectFinder()
    with (
        ThreadPoolExecutor(SETTINGS.workers) as threads,
        isolated(SETTINGS.timeout, SETTINGS.workers) as call,
    ):

        def one(path: Path, model: Model) -> bytes:
            proposal = Fixer(call, model, AUTHOR, Reach(hide=True), projects).fix_file(Source(path), Flags())
            return proposal.content if proposal.changes_it else path.read_bytes()

        return list(threads.map(one, files, models))


def _found(model: Model, trained_on: list[Path], files: list[Path]) -> dict[str, object]:
    """Each file is scored without the challenge of its counterpart in `trained_on`."""
    counts: Counter[str] = Counter()
    known, tested = (analyse([*map(Source, it)], model.card.wanted, SETTINGS) for it in (trained_on, files))
    for path, counterpart, analysis in zip(files, list(known), list(tested), strict=True):
        fold = model.predict(counterpart).scorer
        assert fold >= 0, f"the model does not know {path}"
        prediction, writer = model.predict(analysis, fold), path.parent.name
        found = {str(form): it for form, it in verdicts(model.card, prediction, analysis).items()}
        found["verdict"] = answer(model.card, prediction, analysis)
        for view, verdict in found.items():
            counts[f"{view}, first"] += verdict.candidates[0].author == writer
            counts[f"{view}, named"] += verdict.author == writer
        counts["verdict, on the wrong person"] += found["verdict"].author not in (None, writer)
    return {name: rate(count, len(files)) for name, count in sorted(counts.items())}


def main(
    data: Path,
    work_folder: Path,
    runs_folder: Path,
    sample: int = _SAMPLE,
    run: int = 300,
    authors: int = 50,
    seed: int = 0,
) -> None:
    """The hidden files are left in WORK/hidden, for other models to score."""
    files, folder = source_files(data, sample, seed), work_folder / "hidden"
    hidden = hide(files, folder)

    def say(name: str, figures: object) -> None:
        print(json.dumps({name: figures}, indent=1, ensure_ascii=False), flush=True)

    _, model = HeldOut(data, work_folder).default_model()
    say("as written", _found(model, files, files))
    say("hidden", _found(model, files, hidden))
    again = zip(hidden, _hidden(hidden, files), strict=True)
    say("changed by a second run", [path.name for path, text in again if text != path.read_bytes()])

    others, runner = source_files(data, run, seed), Runner(runs_folder)
    texts = [decode(path.read_bytes()) for path in hide(others, folder)]
    with ThreadPoolExecutor(SETTINGS.workers) as threads:
        say(
            "behaviour",
            tally([*threads.map(lambda path, text: compare(runner, data, path, text), others, texts)]),
        )

    everything = hide(files_of_writers(data, authors, seed), folder)
    opponent = np_core.train(labelled(everything, folder / "labels.csv"), settings=SETTINGS).model
    say(f"a model of {authors} authors' hidden files", _found(opponent, everything, everything))


if __name__ == "__main__":
    typer.run(main)
