"""Rebuilds the bundled table of how common each habit is among the Code Jam authors: figures only."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import typer

import np_core.exposure
from benchmarks.code_jam import source_files
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.habits.catalog import HABITS

_SOURCE = "Google Code Jam 2017, as collected by Quiring, Maier and Rieck (USENIX Security 2019)"


def main(data: Path) -> None:
    paths = source_files(data)
    analyses = analyse([Source(path) for path in paths], Wanted(findings=True), Settings())
    shown: defaultdict[str, Counter[Path]] = defaultdict(Counter)
    for path, analysis in zip(paths, analyses, strict=True):
        if analysis.survey is None:
            raise SystemExit(f"{path}: {analysis.reason}")
        for sighting in analysis.survey.sightings:
            if not HABITS[sighting.key.rule].is_open:
                shown[str(sighting.key)][path.parent] += 1
    head = {"source": _SOURCE, "authors": len({path.parent for path in paths}), "files": len(paths)}
    rows = (f'  "{key}": [{len(counts)}, {counts.total()}]' for key, counts in sorted(shown.items()))
    text = json.dumps(head)[:-1] + ', "habits": {\n' + ",\n".join(rows) + "\n}}\n"
    Path(np_core.exposure.__file__).with_name("reference.json").write_text(text)


if __name__ == "__main__":
    typer.run(main)
