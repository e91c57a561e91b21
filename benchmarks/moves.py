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

from benchmarks.behaviour import compare
from benchmarks.held_out import SETTINGS, HeldOut
from benchmarks.running import Runner
from np_core.analysis.analyser import Analysis, Wanted, analyse_parsed
from np_core.attacks.modes import Mode
from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Node
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.program import Program
from np_core.system.errors import Unanalysable
from np_core.system.text import encode
from np_core.system.workers import run_isolated
from np_core.training.fold_attacks import sampled_rows

UNDONE_BY = {Mode.MATCHED: Form.STANDARD, Mode.FULL: Form.STRICT}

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
    forms = tuple(UNDONE_BY.values())
    wanted = Wanted(forms, texts=forms)
    disguises = {}
    for mode in (*UNDONE_BY, Mode.WIDE):
        moves, tree = random_sequence(parsed.tree, mode, template, random)
        text = print_tree(tree)
        disguises[mode] = Disguise(moves, text, analyse_parsed(parse(encode(text), path, Flags()), wanted))
    program = Program(parsed.tree)
    fired = [move.id for move in MOVES.values() if move.apply(program, seed, template)]
    return Played(analyse_parsed(parsed, wanted), fired, disguises)


def play_files(paths: Sequence[Path], templates: Sequence[Template], seed: int) -> list[Played]:
    random = Random(seed)
    tasks = [(path, random.choice(templates), random.getrandbits(32)) for path in paths]
    results = list(run_isolated(play_file, tasks, SETTINGS.workers, 600))
    for path, result in zip(paths, results, strict=True):
        if isinstance(result, Unanalysable):
            raise SystemExit(f"{path}: {result}")
    return [result for result in results if isinstance(result, Played)]


def _moves_with_a_site(task: tuple[Path, list[str]]) -> list[str]:
    path, moves = task
    program = Program(parse(path.read_bytes(), path, Flags()).tree)
    return [move for move in moves if MOVES[move].apply(program, 0, Template())]


def rare_sites(paths: Sequence[Path], moves: list[str]) -> dict[str, int]:
    found = list(run_isolated(_moves_with_a_site, ((path, moves) for path in paths), SETTINGS.workers, 600))
    return {move: sum(isinstance(fired, list) and move in fired for fired in found) for move in moves}


def behaviour(runner: Runner, data: Path, played: dict[Path, Played]) -> dict[str, Any]:
    """Of the `wide` sequences, which draw on every move."""
    disguises = {path: found.disguises[Mode.WIDE] for path, found in played.items()}
    with ThreadPoolExecutor(SETTINGS.workers) as pool:
        results = list(pool.map(lambda path: compare(runner, data, path, disguises[path].text), disguises))
    tested = [pair for pair in zip(results, disguises.values(), strict=True) if not pair[0].excluded]
    return {
        "tested": len(tested),
        "compile and print the same": sum(result.difference is None for result, _ in tested),
        "differences": {
            result.name: [result.difference, disguise.moves]
            for result, disguise in tested
            if result.difference
        },
    }


def main(data: Path, work_folder: Path, runs_folder: Path, sample: int = 400, seed: int = 0) -> None:
    dataset, model = HeldOut(data, work_folder).default_model()
    rows = sampled_rows(dataset, sample, seed)
    paths = [dataset.samples[row].path for row in rows]
    played = play_files(paths, model.templates, seed)
    fired = Counter(move for found in played for move in found.fired)
    report: dict[str, Any] = {"files": len(paths), "files with a site": {move: fired[move] for move in MOVES}}
    report["of all files, for the rare moves"] = rare_sites(
        [sample.path for sample in dataset.samples], [move for move in MOVES if not fired[move]]
    )
    for mode, form in UNDONE_BY.items():
        same = 0
        for row, found in zip(rows, played, strict=True):
            scorer = model.scorers[form][dataset.folds[row]]
            analyses = (found.original, found.disguises[mode].analysis)
            same += len({int(scorer.score(one.features[form]).by_author.argmax()) for one in analyses}) == 1
        changed = {
            path.name: found.disguises[mode].moves
            for path, found in zip(paths, played, strict=True)
            if not found.is_invariant(mode)
        }
        report[f"{form} under {mode}"] = {
            "identical": len(paths) - len(changed),
            "same prediction": same,
            "changed": changed,
        }
    report["behaviour"] = behaviour(Runner(runs_folder), data, dict(zip(paths, played, strict=True)))
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    # Workers find functions by module name, and cannot import `__main__`.
    from benchmarks import moves

    typer.run(moves.main)
