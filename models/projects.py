"""How well a programmer's project is linked to their others. Each project is questioned in turn."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import typer

import np_core
from benchmarks.personal_projects import ProjectFile, listed_files
from benchmarks.rates import rate
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.base_code import read_base_code
from np_core.comparing.comparison import compared_with
from np_core.comparing.file_ratio import Conclusion, KnownWork, Work
from np_core.comparing.shared_code import ComparedText
from np_core.features.extraction import Learner
from np_core.features.ngrams import MIN_SHINGLES
from np_core.rewrite.forms import Form
from np_core.rewrite.queries.syntax import grouped
from np_core.scanning.claims import Check

_STRANGERS = 8

Files = Mapping[str, Sequence[ProjectFile]]  # by owner


def _turns(files: Sequence[ProjectFile]) -> Iterator[tuple[Files, Files]]:
    """Yields the known files and the questioned ones."""
    by_owner = grouped((file.owner, file) for file in files)
    projects = {owner: sorted({file.project for file in own}) for owner, own in by_owner.items()}
    for turn in range(max(map(len, projects.values()))):
        chosen = {(owner, names[turn]) for owner, names in projects.items() if turn < len(names)}
        known = grouped((file.owner, file) for file in files if (file.owner, file.project) not in chosen)
        yield known, grouped((file.owner, file) for file in files if (file.owner, file.project) in chosen)


def _write(folder: Path, files: Files) -> Path:
    for file in (file for own in files.values() for file in own):
        path = folder / file.owner / file.project / file.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.content)
    return folder


def _scanned(files: Sequence[ProjectFile], folder: Path) -> dict[str, Any]:
    """A lone file is scanned with its own project alone. A project is scanned under its owner's name."""
    of_files, of_projects, stated = Counter[str](), Counter[str](), []
    for turn, (known, questioned) in enumerate(_turns(files)):
        model = np_core.train(_write(folder / f"{turn}/known", known)).model
        new = _write(folder / f"{turn}/new", questioned)
        everyone = np_core.scan(new, model=model)
        assert model.card.answer.accuracy is not None
        stated.append(model.card.answer.accuracy)
        for claim in (claim for claim in everyone.claims if claim.files):
            of_projects["all"] += 1
            of_projects["top-1"] += bool(claim.candidates) and claim.candidates[0].author == claim.claimed
            of_projects["mismatch"] += claim.check is Check.MISMATCH
            of_projects["with a file that is a mismatch"] += claim.mismatch > 0
        for owner, own in questioned.items():
            for file in np_core.scan(new / owner / own[0].project, model=model).files:
                of_files["all"] += 1
                of_files["top-1"] += bool(file.candidates) and file.candidates[0].author == owner
                of_files["named rightly"] += file.author == owner
                of_files["named wrongly"] += file.author not in (owner, None)
    return {
        "accuracy that train states": round(mean(stated), 3),
        "files": _rates(of_files),
        "projects": _rates(of_projects),
    }


def _compared(files: Sequence[ProjectFile]) -> dict[str, Any]:
    """Sets each person's known files against their own project, and against some others of that turn."""
    settings = np_core.Settings()
    sources = [Source(file.path, file.content) for file in files]
    analyses = analyse(sources, Wanted(tuple(Form), findings=True), settings)
    works = {
        file: Work(file.path.as_posix(), analysis, ComparedText(analysis.survey.text))
        for file, analysis in zip(files, analyses, strict=True)
        if analysis.survey and len(analysis.shingles) >= MIN_SHINGLES
    }
    base = read_base_code(tuple(Form), Learner.LINEAR, settings)
    counts = {name: Counter[str]() for name in ("own", "strangers'", "own file", "stranger's file")}
    draw = Random(0)
    for known, questioned in _turns([*works]):
        for owner in questioned:
            person = KnownWork([works[file] for file in known[owner]], base)
            strangers = draw.sample(sorted(questioned.keys() - {owner}), _STRANGERS)
            for writer in (owner, *strangers):
                found = compared_with(person, [works[file] for file in questioned[writer]])
                whole, single = ("own", "own file") if writer == owner else ("strangers'", "stranger's file")
                counts[whole].update(["all", found.conclusion])
                counts[single].update(name for file in found.files for name in ("all", file.conclusion))
    for counter in counts.values():
        counter.update(dict.fromkeys(Conclusion, 0))
    return {name: _rates(counter) for name, counter in counts.items()}


def _rates(counts: Counter[str]) -> dict[str, Any]:
    return {name: rate(count, counts["all"]) for name, count in counts.items() if name != "all"}


def main(listing: Path, clones: Path, work_folder: Path) -> None:
    """`listing` is of people whom the background lacks. Keep `work_folder` outside any git repository."""
    files = listed_files(listing, clones)
    print(json.dumps({"scan": _scanned(files, work_folder)}), flush=True)
    print(json.dumps({"compare": _compared(files)}), flush=True)


if __name__ == "__main__":
    typer.run(main)
