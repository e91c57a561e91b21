"""A repository's files: how many parse, and how many of those still do in each normal form."""

import json
from collections import Counter
from pathlib import Path

import typer

from np_core import Settings
from np_core.analysis.analyser import Source, Status, Wanted, analyse
from np_core.rewrite.forms import Form
from np_core.system.files import require_sources
from np_core.system.languages import is_header
from np_core.system.text import encode

_FORMS = (Form.STANDARD, Form.STRICT)


def main(repository: Path, database: Path | None = None) -> None:
    settings, files = Settings(compile_database=database), require_sources([repository])
    analyses = dict(zip(files, analyse([*map(Source, files)], Wanted(texts=_FORMS), settings), strict=True))
    sound = [file for file, found in analyses.items() if found.status is Status.OK]

    def broken_in(form: Form) -> dict[str, str]:
        sources = [Source(file, encode(analyses[file].texts[form])) for file in sound]
        again = zip(sound, analyse(sources, Wanted(), settings), strict=True)
        return {str(file): found.reason for file, found in again if found.reason}

    report = {
        "sources": Counter(found.status for file, found in analyses.items() if not is_header(file)),
        "headers": Counter(found.status for file, found in analyses.items() if is_header(file)),
        "not ok": {str(file): found.reason for file, found in analyses.items() if found.reason},
        **{f"ok, but not in {form} form": broken_in(form) for form in _FORMS},
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    typer.run(main)
