"""How many findings an editor shows in a project's ordinary files, before and after it learns the history."""

import json
from collections import Counter
from pathlib import Path

import typer

from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.habits.comments import IDENTITY
from np_core.rewrite.forms import Form
from np_core.scanning.judging import judge
from np_core.system.files import require_sources
from np_core.training.model_source import choose_model


def main(repository: Path) -> None:
    sources = [*map(Source, require_sources([repository]))]
    learned = choose_model(repository, Settings(), None).model
    analyses = list(analyse(sources, Wanted(tuple(Form), findings=True), Settings()))
    for name, model in {"no model": None, "its history": learned}.items():
        files = [judge(source, it, model).result for source, it in zip(sources, analyses, strict=True)]
        rules = Counter(finding.rule for file in files for finding in file.findings)
        report = {
            "with": name,
            "files": len(files),
            "findings in a file": round(rules.total() / len(files), 2),
            "files with none": sum(not file.findings for file in files),
            "names and addresses": rules[IDENTITY.id],
            "by rule": dict(rules.most_common()),
        }
        print(json.dumps(report))


if __name__ == "__main__":
    typer.run(main)
