"""Whether the exposure of a hidden Code Jam file is what readers get who really format or hide both sides."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import typer
from clang_format import get_executable

from benchmarks.held_out import SETTINGS
from benchmarks.rates import rate
from models.hiding import files_of_writers, hide, labelled
from np_core.analysis.analyser import Analysis
from np_core.analysis.settings import Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Corpus
from np_core.exposure.findings import Assessment, Exposure
from np_core.exposure.fixer import assumed_after_hiding
from np_core.exposure.viewer import Viewer
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.training.dataset import analyse_corpus
from np_core.training.trainer import train_analysed

_NEAR = 15  # points
_HIGH = 50
_FILES_EACH = 8


@dataclass(frozen=True)
class Version:
    """All the files in one state, such as formatted. Every version has them in the same order."""

    corpus: Corpus
    analyses: list[Analysis]

    @classmethod
    def of(cls, files: Sequence[Path], labels: Path) -> "Version":
        corpus = load_corpus(labelled(files, labels))
        by_place = {(sample.author, sample.path.name): sample for sample in corpus.samples}
        corpus = replace(corpus, samples=tuple(by_place[path.parent.name, path.name] for path in files))
        return cls(corpus, analyse_corpus(corpus, tuple(Form), SETTINGS, None, findings=True))

    def model_of(self, rows: Sequence[int], settings: Settings) -> Model:
        corpus = replace(self.corpus, samples=tuple(self.corpus.samples[row] for row in rows))
        return train_analysed(corpus, [self.analyses[row] for row in rows], tuple(Form), settings).model


@dataclass(frozen=True)
class Models:
    """What the user has, and what each reader learns from the same known files."""

    written: Model
    hidden: Model
    formatted: Model


@dataclass(frozen=True)
class Trial:
    reported: Exposure
    formats: float
    hides: float

    @property
    def best(self) -> float:
        return max(*self.reported.views.values(), self.formats, self.hides)


@dataclass(frozen=True)
class Versions:
    written: Version
    hidden: Version
    formatted: Version  # the known side of a reader who formats
    hidden_and_formatted: Version  # and their questioned side

    def models_of(self, rows: Sequence[int], settings: Settings) -> Models:
        known = self.written, self.hidden, self.formatted
        return Models(*(version.model_of(rows, settings) for version in known))

    def trial(self, models: Models, row: int, author: str) -> Trial:
        """The readers' numbers are their models' plain views, in which no estimate has a part."""
        reported = _exposure(models.written, self.written, self.hidden, row, author)
        formats = _exposure(models.formatted, self.formatted, self.hidden_and_formatted, row, author)
        hides = _exposure(models.hidden, self.hidden, self.hidden, row, author)
        return Trial(reported, max(formats.views.values()), max(hides.views.values()))

    def trial_of_fix(self, models: Models, row: int, author: str) -> Trial:
        """A fix also has the original to go by."""
        trial = self.trial(models, row, author)
        original = _exposure(models.written, self.written, self.written, row, author)
        score = max(trial.reported.score, assumed_after_hiding(original))
        return replace(trial, reported=replace(trial.reported, score=score))


def _exposure(model: Model, known: Version, questioned: Version, row: int, author: str) -> Exposure:
    """A model that learned the file's counterpart scores it without that fold."""
    fold = model.predict(known.analyses[row]).scorer
    analysis = questioned.analyses[row]
    exposure = Assessment(analysis, model, model.predict(analysis, fold), Viewer(author=author)).exposure
    assert exposure
    return exposure


def _formatted(files: Sequence[Path], folder: Path) -> Iterator[Path]:
    for path in files:
        copy = folder / path.parent.name / path.name
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(subprocess.check_output([get_executable("clang-format"), "--style=LLVM", path]))
        yield copy


def _summary(trials: Sequence[Trial]) -> dict[str, object]:
    reported = np.array([trial.reported.score for trial in trials])
    best = np.array([trial.best for trial in trials])
    by_views = np.array([max(trial.reported.views.values()) for trial in trials])
    counts = {
        f"within {_NEAR} points of the best reader": abs(reported - best) <= _NEAR,
        "further below": reported < best - _NEAR,
        "the views alone are within": abs(by_views - best) <= _NEAR,
        f"reported above {_HIGH}": reported > _HIGH,
        f"the best reader is above {_HIGH}": best > _HIGH,
    }
    medians = {
        "reported": reported,
        "as written": by_views,
        "really formats": np.array([trial.formats for trial in trials]),
        "really hides": np.array([trial.hides for trial in trials]),
    }
    return {name: rate(int(holds.sum()), len(trials)) for name, holds in counts.items()} | {
        "medians": {name: round(float(np.median(values))) for name, values in medians.items()}
    }


def measure(files: list[Path], hidden: list[Path], folder: Path, each: int) -> dict[str, list[Trial]]:
    states = {
        "written": files,
        "hidden": hidden,
        "formatted": list(_formatted(files, folder / "formatted")),
        "both": list(_formatted(hidden, folder / "hidden-and-formatted")),
    }
    versions = Versions(*(Version.of(paths, folder / f"{name}.csv") for name, paths in states.items()))
    writers = [path.parent.name for path in files]
    rows = range(len(files))
    models = versions.models_of(rows, SETTINGS)
    earlier = replace(models, written=replace(models.written, hidden_scorers=()))
    trials = {
        "a corpus": [versions.trial(models, row, writers[row]) for row in rows],
        "a corpus, toward a stranger": [
            versions.trial(models, row, writers[row - _FILES_EACH]) for row in rows
        ],
        "an earlier release's model": [versions.trial(earlier, row, writers[row]) for row in rows],
        "the same, as fix reports it": [versions.trial_of_fix(earlier, row, writers[row]) for row in rows],
        "own files": [],
        "own files, and a stranger's hidden one": [],
    }
    for number, first in enumerate(rows[::_FILES_EACH]):
        own = rows[first : first + _FILES_EACH]
        for turn in range(each):
            row = own[(number * each + turn) % _FILES_EACH]
            models = versions.models_of([other for other in own if other != row], Settings())
            trials["own files"].append(versions.trial(models, row, writers[row]))
            strangers = versions.trial(models, row - _FILES_EACH, writers[row])
            trials["own files, and a stranger's hidden one"].append(strangers)
    return trials


def main(data: Path, work_folder: Path, authors: int = 50, each: int = 2, seed: int = 0) -> None:
    """The authors are those of `models.hiding`. `each` of their files is also set against the other seven."""
    files = files_of_writers(data, authors, seed)
    trials = measure(files, hide(files, work_folder / "hidden"), work_folder, each)
    print(json.dumps({name: _summary(found) for name, found in trials.items()}, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    typer.run(main)
