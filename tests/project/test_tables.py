"""The script that measures the paper's tables."""

import json
import os
import subprocess
import sys

import pytest

from models.answers import ANSWERS
from models.pages import RESULTS, tables_page
from models.recipes import RECIPES, UNIFIED
from models.tables import main
from np_core.attacks.modes import Mode
from tests.support import EXAMPLES, ROOT
from tests.training.test_learning import copy_corpus


def test_published_page_is_that_of_the_result_file():
    assert (RESULTS.parent / "tables.md").read_text("utf-8") == tables_page(json.loads(RESULTS.read_text()))


@pytest.mark.xdist_group("tensorflow")
def test_quick_run_fills_every_table_and_is_not_repeated(tmp_path):
    corpus, work = copy_corpus(tmp_path / "corpus", "contest", "classic-c"), tmp_path / "work"
    main(corpus, work, quick=True)
    results, page = json.loads((work / RESULTS.name).read_text()), (work / "tables.md").read_text("utf-8")
    for recipe in RECIPES:
        assert results[f"{recipe.name} clean"]["count"] > 0 and f"| Training {recipe.name} |" in page
    for recipe in UNIFIED:
        assert results[f"{recipe.control.name} clean"]["of"] == results[f"{recipe.name} clean"]["of"]
        assert f"| `{recipe.form}` | Plain |" in page
    for mode in Mode:
        assert {results[f"Verdict {mode}"][answer]["of"] for answer in ANSWERS} == {2}
    assert not any(figures.get("not carried out") for figures in results.values())
    assert (work / "trade-off.png").read_bytes().startswith(b"\x89PNG")
    command = [sys.executable, "-m", "models.tables", corpus, work, "--quick"]
    assert subprocess.check_output(command, cwd=ROOT) == b""


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("missing", [], "does not exist"),
        (".", [], "holds no dataset_2017_8"),
        (EXAMPLES / "corpus", ["--quick", "--only=Forest"], "No figure's name matches"),
    ],
)
def test_a_run_that_could_measure_nothing_says_why(tmp_path, data, options, cause):
    command = [sys.executable, "-m", "models.tables", tmp_path / data, tmp_path / "work", *options]
    wide = os.environ | {"COLUMNS": "500"}
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env=wide)
    assert result.returncode == 2 and cause in result.stderr
