"""The attack's moves on Code Jam: where each fires, and what random sequences do to behaviour and forms."""

import json
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import typer

from benchmarks.behaviour import compare, tally
from benchmarks.code_jam import source_files
from benchmarks.held_out import SETTINGS
from benchmarks.running import Runner
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse, analyse_parsed
from np_core.attacks.modes import Mode
from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Node
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.program import Program
from np_core.system.errors import Unanalysable
from np_core.system.text import encode
from np_core.system.workers import run_isolated

UNDONE_BY = {Mode.MATCHED: Form.STANDARD, Mode.FULL: Form.STRICT, Mode.WIDE: Form.STRICT}

_LONGEST = 10


@dataclass(frozen=True)
class Disguise:
    moves: list[str]
    text: str
    analysis: Analysis


@dataclass(frozen=True)
class Played:
    original: Analysis
    fired: list[str]
    disguises: dict[Mode, Disguise]

    def is_invariant(self, mode: Mode) -> bool:
        form = UNDONE_BY[mode]
        return self.disguises[mode].analysis.texts[form] == self.original.texts[form]


def random_sequence(tree: Node, mode: Mode, template: Template, random: Random) -> tuple[list[str], Node]:
    """One to ten steps, each drawn evenly from the moves that have a site."""
    played = []
    for _ in range(random.randint(1, _LONGEST)):
        program, moves = Program(tree), mode.moves
        for move in random.sample(moves, len(moves)):
            if changed := move.apply(program, random.getrandbits(32), template):
                tree = changed
                played.append(move.id)
                break
    return played, tree


def play_file(task: tuple[Path, Template, int]) -> Played:
    path, template, seed = task
    parsed, random = parse(path.read_bytes(), path, Flags()), Random(seed)
    forms = tuple(dict.fromkeys(UNDONE_BY.values()))
    wanted = Wanted(forms, texts=forms)
    disguises = {}
    for mode in UNDONE_BY:
        moves, tree = random_sequence(parsed.tree, mode, template, random)
        text = print_tree(tree)
        disguises[mode] = Disguise(moves, text, analyse_parsed(parse(encode(text), path, Flags()), wanted))
    program = Program(parsed.tree)
    fired = [move.id for move in Mode.WIDE.moves if move.apply(program, seed, template)]
    return Played(analyse_parsed(parsed, wanted), fired, disguises)


def play_files(paths: Sequence[Path], templates: Sequence[Template], seed: int) -> list[Played]:
    random = Random(seed)
    tasks = [(path, random.choice(templates), random.getrandbits(32)) for path in paths]
    results = list(run_isolated(play_file, tasks, SETTINGS.workers, 600))
    for path, result in zip(paths, results, strict=True):
        if isinstance(result, Unanalysable):
            raise SystemExit(f"{path}: {result}")
    return [result for result in results if isinstance(result, Played)]


def behaviour(runner: Runner, data: Path, rewritten: dict[Path, str]) -> dict[str, Any]:
    with ThreadPoolExecutor(SETTINGS.workers) as pool:
        return tally(list(pool.map(lambda path: compare(runner, data, path, rewritten[path]), rewritten)))


def main(data: Path, runs_folder: Path, sample: int = 400, seed: int = 0) -> None:
    paths = source_files(data, sample, seed)
    analyses = analyse([*map(Source, paths)], Wanted(template=True), SETTINGS)
    played = play_files(paths, [analysis.template for analysis in analyses], seed)
    fired = Counter(move for found in played for move in found.fired)
    report: dict[str, Any] = {"files": len(paths), "files with a site": dict(fired.most_common())}
    report["without a site"] = [move.id for move in Mode.WIDE.moves if not fired[move.id]]
    for mode, form in UNDONE_BY.items():
        changed = {
            path.name: found.disguises[mode].moves
            for path, found in zip(paths, played, strict=True)
            if not found.is_invariant(mode)
        }
        report[f"{form} under {mode}"] = {
            "identical": len(paths) - len(changed),
            "changed": changed,
        }
    runner, by_path = Runner(runs_folder), dict(zip(paths, played, strict=True))
    report["behaviour"] = behaviour(
        runner, data, {path: it.disguises[Mode.WIDE].text for path, it in by_path.items()}
    )
    strict = {path: it.original.texts[Form.STRICT] for path, it in by_path.items()}
    report["behaviour of the strict form"] = behaviour(runner, data, strict)
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    # Workers find functions by module name, and cannot import `__main__`.
    from benchmarks import moves

    typer.run(moves.main)
