"""What a git repository's history teaches: accuracy under each split, and a `scan` with no set-up."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

import np_core
from np_core.corpus.splits import Split
from np_core.scanning.results import FileResult


def _accuracy(repository: Path, split: Split) -> dict[str, Any] | str:
    try:
        found = np_core.evaluate(repository, split=split)
    except np_core.NpError as error:
        return str(error)
    return {
        "authors": found.authors,
        "files tested": sum(fold.files for fold in found.views[found.form].folds),
        "accuracy": round(found.accuracy, 3),
        "always the main author": round(found.main_author_share, 3),
    }


def _by_function(files: Sequence[FileResult]) -> dict[str, Any]:
    """In the files with several authors, the functions that have a writer and enough code."""
    pairs = [(file, it) for file in files for it in file.functions if it.claimed and it.candidates]
    return {
        "files": sum(bool(file.functions) for file in files),
        "functions": len(pairs),
        "best candidate is right": sum(it.candidates[0].author == it.claimed for _, it in pairs),
        "the file's would be": sum(file.candidates[0].author == it.claimed for file, it in pairs),
        "by the main author": max(Counter(it.claimed for _, it in pairs).values(), default=0),
        "named": sum(it.author is not None for _, it in pairs),
        "named rightly": sum(it.author == it.claimed for _, it in pairs),
    }


def main(repository: Path) -> None:
    files = np_core.scan(repository).files
    report = {
        "status": Counter(file.status for file in files),
        "checks": Counter(file.check for file in files),
        "possibly disguised": sum(file.possibly_disguised for file in files),
        "function by function": _by_function(files),
        **{str(split): _accuracy(repository, split) for split in Split},
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
