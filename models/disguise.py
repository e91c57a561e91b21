"""How often "possibly disguised" is raised on Code Jam: after attacks on the verdict, and on honest files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

from benchmarks.disguises import reformatted
from benchmarks.held_out import SETTINGS, HeldOut
from benchmarks.rates import rate
from models.robustness import CELLS, outcomes_of
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.attacks.campaign import Outcome
from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.rewrite.forms import Form
from np_core.system.text import encode
from np_core.system.workers import prepare_worker
from np_core.training.fold_attacks import sampled_rows


def main(data: Path, work_folder: Path, sample: int = 300, seed: int = 0) -> None:
    """The attacks are those that `models.robustness` keeps in the work folder."""
    held_out = HeldOut(data, work_folder)
    dataset, model = held_out.default_model()
    prepare_worker()

    def flagged(files: Sequence[tuple[int, bytes]]) -> dict[str, Any]:
        sources = [Source(dataset.samples[row].path, content) for row, content in files]
        analyses = analyse(sources, Wanted(tuple(Form)), SETTINGS)
        predictions = map(model.predict, analyses, (int(dataset.folds[row]) for row, _ in files))
        return rate(sum(found.possibly_disguised for found in predictions), len(files))

    def is_flagged(row: int, as_stranger: bool) -> bool:
        struck = int(dataset.labels[row]) if as_stranger else None
        fold = dataset.folds[row]
        scores = {form: model.scorers[form][fold].score(dataset.features[form][row], struck) for form in Form}
        return model.card.is_suspect(scores)

    rows = range(len(dataset.samples))
    paths = {int(row): dataset.samples[row].path for row in sampled_rows(dataset, sample, seed)}
    printed = {row: print_tree(parse(path.read_bytes(), path, Flags()).tree) for row, path in paths.items()}
    report = {
        "honest": rate(sum(is_flagged(row, False) for row in rows), len(rows)),
        "the writer struck from the model": rate(sum(is_flagged(row, True) for row in rows), len(rows)),
        "clang-format": flagged([(row, reformatted(path.read_bytes())) for row, path in paths.items()]),
        "our printer": flagged([(row, encode(text)) for row, text in printed.items()]),
    }
    for cell in CELLS:
        if cell.form is model.card.verdict and cell.files >= 100:
            outcomes = outcomes_of(cell, held_out, seed).items()
            won = [(row, found) for row, found in outcomes if isinstance(found, Outcome) and found.success]
            report[cell.name] = flagged([(row, encode(found.text)) for row, found in won])
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
