"""Whether forms, features and answers depend on the standard library or on libclang's release."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from benchmarks.code_jam import source_files
from np_core import Settings, load_model
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.rewrite.forms import Form
from np_core.system.serialization import content_digest, from_json, to_json

_ROOT = Path(__file__).parent.parent


class Setup(NamedTuple):
    compiler: str  # as CXX gives it
    libclang: str  # as NP_LIBCLANG does


@dataclass(frozen=True)
class Answer:
    reason: str | None
    best: int | None
    digest: str  # of its forms, features and habits


def answers(files: Sequence[Path], model: Path, setup: Setup) -> list[Answer]:
    """In a process of its own, since one cannot change its libclang."""
    result = subprocess.run(
        [sys.executable, "-c", "import benchmarks.toolchains as it; it.answer_here()", model, *files],
        env=os.environ | {"CXX": setup.compiler, "NP_LIBCLANG": setup.libclang},
        cwd=_ROOT,
        stdout=subprocess.PIPE,
        check=True,
    )
    return from_json(result.stdout, list[Answer])


def answer_here() -> None:
    model, files = load_model(sys.argv[1]), map(Path, sys.argv[2:])
    wanted = Wanted(tuple(Form), texts=tuple(Form), habits=True)
    found = [
        Answer(
            it.reason,
            int(model.predict(it).verdict.argmax()) if it.features else None,
            content_digest(([it.texts.get(form) for form in Form], it.features, it.habits)),
        )
        for it in analyse([*map(Source, files)], wanted, Settings())
    ]
    sys.stdout.buffer.write(to_json(found))


def main(
    data: Path,
    model: Path,
    compiler: Annotated[list[str], typer.Option(help="With any flags. The first is the yardstick.")],
    libclang: Annotated[list[str], typer.Option(help="A library, or 'bundled'. The first is the yardstick.")],
    sample: int = 200,
) -> None:
    files = [path.resolve() for path in source_files(data, sample)]
    found = {it: answers(files, model.resolve(), it) for it in map(Setup._make, product(compiler, libclang))}
    usual = found[Setup(compiler[0], libclang[0])]
    report = {
        " with ".join(setup): {
            "ok": sum(it.reason is None for it in own),
            "same best candidate": sum(it.best == other.best for it, other in zip(own, usual, strict=True)),
            "not ok": {file.name: it.reason for file, it in zip(files, own, strict=True) if it.reason},
            "other forms or features": [
                file.name
                for file, it, other in zip(files, own, usual, strict=True)
                if it.digest != other.digest
            ],
        }
        for setup, own in found.items()
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
