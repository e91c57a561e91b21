"""Random sequences of the attack's moves on a repository's sources: how many its compiler still takes."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

import typer

from benchmarks.moves import random_sequence
from np_core import Settings
from np_core.analysis.analyser import Source, Status, Wanted, analyse, parse_here
from np_core.attacks.modes import Mode
from np_core.cpp.flags import Flags
from np_core.cpp.own_compiler import ERROR, complaints
from np_core.cpp.printer import print_tree
from np_core.cpp.surroundings import Headers
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in
from np_core.system.files import require_sources
from np_core.system.languages import is_header
from np_core.system.text import encode
from np_core.system.workers import run_isolated

_MODES = (Mode.MATCHED, Mode.FULL, Mode.WIDE, Mode.ADAPTIVE)
# GCC 14 made these errors in C.
_FAULTS = {ERROR, "-Wimplicit-function-declaration", "-Wincompatible-pointer-types", "-Wint-conversion"}


@dataclass(frozen=True)
class Trial:
    mode: Mode
    moves: list[str]
    faults: list[str]


def try_file(task: tuple[Path, Flags, Template, int]) -> list[Trial]:
    """Nothing for a file that does not compile as written."""
    path, flags, template, seed = task
    parsed, random, trials = parse_here(Source(path), flags), Random(seed), []
    if ERROR in (before := complaints(parsed.text, path, flags)):
        return []
    template = template.avoiding(Headers.of(encode(parsed.text), path, flags).words)
    for mode in _MODES:
        start = tree_in(Form.STANDARD if mode is Mode.ADAPTIVE else Form.RAW, parsed.tree)
        moves, tree = random_sequence(start, mode, template, random)
        trials.append(
            Trial(mode, moves, sorted(complaints(print_tree(tree), path, flags) - before & _FAULTS))
        )
    return trials


def main(repository: Path, database: Path | None = None, seed: int = 0) -> None:
    settings, random = Settings(compile_database=database), Random(seed)
    files = [it for it in require_sources([repository]) if not is_header(it)]
    analyses = list(analyse([*map(Source, files)], Wanted(template=True), settings))
    sound, finder = (
        [it for it, found in zip(files, analyses, strict=True) if found.status is Status.OK],
        settings.flag_finder(),
    )
    tasks = [
        (it, finder.flags_for(it), random.choice(analyses).template, random.getrandbits(32)) for it in sound
    ]
    results = dict(zip(sound, run_isolated(try_file, tasks, settings.workers, 600), strict=True))
    trials = [(path, it) for path, found in results.items() if isinstance(found, list) for it in found]
    report = {
        "sequences": Counter(it.mode for _, it in trials),
        "compile": Counter(it.mode for _, it in trials if not it.faults),
        "crashes": {str(path): str(found) for path, found in results.items() if not isinstance(found, list)},
        "failures": {f"{path}, {it.mode}": [it.faults, it.moves] for path, it in trials if it.faults},
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    # Workers find functions by module name, and cannot import `__main__`.
    from benchmarks import compiling_moves

    typer.run(compiling_moves.main)
