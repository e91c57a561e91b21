"""Prints digests of all that the engine makes of each file, for comparing two builds with `diff`."""

import json
from pathlib import Path

import typer

from np_core.analysis.analyser import Source, Wanted, analyse_parsed, parse_here
from np_core.analysis.settings import Settings
from np_core.cpp.parsed import Parsed
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.costume import as_text
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.program import Program
from np_core.system.errors import Unanalysable
from np_core.system.files import find_sources
from np_core.system.serialization import content_digest
from np_core.system.workers import prepare_worker

_EVERYTHING = Wanted(tuple(Form), texts=tuple(Form), findings=True, template=True, landmarks=True)
_SHOWN_DIGITS = 12


def _results(parsed: Parsed) -> dict[str, object]:
    analysis = analyse_parsed(parsed, _EVERYTHING)
    return {
        "forms": analysis.texts,
        "features": (analysis.features, analysis.lexical, analysis.shingles),
        "habits": (analysis.habits, analysis.survey),
    }


def _moved(parsed: Parsed, template: Template) -> list[str | None]:
    trees = [move.apply(Program(parsed.tree), 0, template) for move in MOVES.values()]
    return [as_text(tree) if tree else None for tree in trees]


def main(paths: list[Path], moves: bool = False) -> None:
    """With `--moves`, each move is played once too, with the file before as the other author's."""
    prepare_worker()
    finder = Settings().flag_finder()
    template = Template()
    for path in find_sources(paths):
        try:
            parsed = parse_here(Source(path), finder.flags_for(path))
            results = _results(parsed)
        except Unanalysable as reason:
            print(path, reason)
            continue
        if moves:
            results["moves"] = _moved(parsed, template)
            template = Template.of(parsed.tree)
        digests = {name: content_digest(result)[:_SHOWN_DIGITS] for name, result in results.items()}
        print(path, json.dumps(digests), flush=True)


if __name__ == "__main__":
    typer.run(main)
