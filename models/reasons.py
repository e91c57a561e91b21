"""Whether the lines that are shown as an exposure's reasons are what it rests on, in Code Jam files."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import typer

from benchmarks.held_out import SETTINGS
from models.hiding import files_of_writers, hide
from models.readers import Version
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse
from np_core.exposure.explaining import CHANNELS
from np_core.exposure.findings import Assessment
from np_core.exposure.reader_scores import Link, Reader, links
from np_core.exposure.viewer import Viewer
from np_core.features.fragments import Occurrences
from np_core.habits.sightings import Ingredient, Traces
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes, union, without
from np_core.system.text import encode, line_ends

_INGREDIENTS = {channel: ingredient for ingredient, channel in CHANNELS.items()}

Picks = list[tuple[Ingredient, int]]  # each with its line


@dataclass(frozen=True)
class Case:
    """A file, the link that gives its exposure, and the strongest line of each channel."""

    path: Path
    text: str
    author: int
    reader: Reader
    link: Link
    traces: Traces
    top: Picks

    def score(self, features: Hashes) -> float:
        assert self.link.scorer
        return float(self.link.scorer.score(features).by_author[self.author])

    def features_on(self, ingredient: Ingredient, line: int, occurrences: Occurrences) -> Hashes:
        """Lists the channel's features that show on a line, whether or not they first show there."""
        is_first_here = line_ends(self.text).searchsorted(self.traces.offsets) + 1 == line
        is_here = (occurrences.first_lines <= line) & (line <= occurrences.last_lines)
        shown = np.isin(self.traces.features, occurrences.features[occurrences.which[is_here]])
        return self.traces.features.compress(
            (is_first_here | shown) & (self.traces.ingredients == ingredient)
        )

    def at_random(self, random: Random) -> Picks:
        """Picks for each top line another that shows something of the same channel."""
        occurrences = Occurrences.of(self.text)
        taken = {line for _, line in self.top}
        others = [n for n, text in enumerate(self.text.split("\n"), 1) if text.strip() and n not in taken]
        picks = []
        for ingredient, _ in self.top:
            random.shuffle(others)
            showing = (line for line in others if len(self.features_on(ingredient, line, occurrences)))
            picks.append((ingredient, next(showing, others[0])))
        return picks

    def fall_without_features(self, picks: Picks) -> float:
        occurrences = Occurrences.of(self.text)
        removed = union(self.features_on(ingredient, line, occurrences) for ingredient, line in picks)
        return self.score(self.traces.features) - self.score(without(self.traces.features, removed))

    def without_lines(self, picks: Picks) -> Source:
        gone = {line for _, line in picks}
        kept = (text for number, text in enumerate(self.text.split("\n"), 1) if number not in gone)
        return Source(self.path, encode("\n".join(kept)))

    def fall_to(self, edited: Analysis) -> float | None:
        """Returns None if the edit left too little to read in the same way."""
        if edited.survey is None:
            return None
        traces = edited.survey.traces.get(self.link.form or Form.RAW)
        if self.reader is Reader.HIDES:
            traces = edited.survey.as_hidden
        elif traces and self.link.form is None:
            traces = traces.without(Ingredient.LAYOUT)
        return self.score(self.traces.features) - self.score(traces.features) if traces else None


def _case(path: Path, analysis: Analysis, model: Model, fold: int) -> Case | None:
    writer, prediction = path.parent.name, model.predict(analysis, fold)
    exposure = Assessment(analysis, model, prediction, Viewer(author=writer)).exposure
    assert exposure and analysis.survey
    author = model.card.authors.index(writer)
    link = links(analysis.survey, model, prediction, author)[exposure.reader]
    top = [
        (_INGREDIENTS[reason.channel], reason.lines[0].line) for reason in exposure.reasons if reason.lines
    ]
    if not (top and link.traces):
        return None
    return Case(path, analysis.survey.text, author, exposure.reader, link, link.traces, top)


def _compared(top: Sequence[float | None], others: Sequence[float | None]) -> dict[str, float]:
    pairs = [pair for pair in zip(top, others, strict=True) if None not in pair]
    of_top, of_others = np.mean(np.array(pairs, float), axis=0).round(2).tolist()
    return {"files": len(pairs), "the top reasons": of_top, "as many at random": of_others}


def falls(cases: Sequence[Case], random: Random) -> dict[str, object]:
    """Returns the mean fall of the author's score, in the scorer's own units, since exposure stops at 100."""
    groups = [case.top for case in cases], [case.at_random(random) for case in cases]
    by_features, by_lines = [], []
    for group in groups:
        pairs = list(zip(cases, group, strict=True))
        by_features.append([case.fall_without_features(picks) for case, picks in pairs])
        sources = [case.without_lines(picks) for case, picks in pairs]
        edited = analyse(sources, Wanted((Form.RAW, Form.STANDARD), findings=True), SETTINGS)
        by_lines.append([case.fall_to(analysis) for case, analysis in zip(cases, edited, strict=True)])
    return {"their features taken away": _compared(*by_features), "the lines deleted": _compared(*by_lines)}


def measure(files: list[Path], hidden: list[Path], folder: Path, sample: int, seed: int) -> dict[str, object]:
    written = Version.of(files, folder / "written.csv")
    model = written.model_of(range(len(files)), SETTINGS)
    random = Random(seed)
    rows = random.sample(range(len(files)), sample)
    folds = {row: model.predict(written.analyses[row]).scorer for row in rows}
    report: dict[str, object] = {}
    for name, paths in (("written", files), ("hidden", hidden)):
        analyses = Version.of(paths, folder / f"{name}.csv").analyses
        cases = [_case(paths[row], analyses[row], model, folds[row]) for row in rows]
        report[name] = falls([case for case in cases if case], random)
    return report


def main(data: Path, work_folder: Path, authors: int = 50, sample: int = 100, seed: int = 0) -> None:
    """The authors are those of `models.hiding`, and each file is scored without its challenge."""
    files = files_of_writers(data, authors, seed)
    hidden = hide(files, work_folder / "hidden")
    print(json.dumps(measure(files, hidden, work_folder, sample, seed), indent=1))


if __name__ == "__main__":
    typer.run(main)
