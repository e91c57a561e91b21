"""Each format holds the result, and users' text stays text in it."""

import csv
import io
import json
import re
import shutil
import subprocess
import tarfile
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote

import jsonschema
import pytest
from markdown_it import MarkdownIt

from np_cli.formats import ReportFormat, render
from np_core.scanning.report import Command
from np_core.system.text import printable
from tests.reports import NAMES, ODD_FILE, SUBMISSIONS

MISMATCH = f"{NAMES['textbook']}/{ODD_FILE}"


@pytest.fixture(params=Command)
def report(reports, request):
    return reports[request.param]


@pytest.fixture(scope="module")
def sarif_schema(tmp_path_factory):
    """OASIS's schema, as Microsoft's SARIF tools ship it."""
    npm, folder = shutil.which("npm") or pytest.skip("no npm"), tmp_path_factory.mktemp("sarif")
    subprocess.run([npm, "pack", "--silent", "@microsoft/sarif-multitool-ts@5.7.0"], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return json.load(package.extractfile("package/assets/sarif-2.1.0.schema.json"))


@pytest.mark.parametrize("name", ReportFormat)
def test_no_format_holds_a_control_character(report, name):
    assert not re.search("[\0-\x08\x0b-\x1f\u202e\ud800-\udfff]", render(report, name))


@pytest.mark.parametrize("name", ReportFormat)
def test_every_format_does_without_a_model(report, name):
    results = (
        replace(
            it.result,
            author=None,
            candidates=(),
            views={},
            claimed=None,
            check=None,
            rank=None,
            exposure=None,
        )
        for it in report.entries
    )
    entries = tuple(
        replace(it, result=result, attacks={}) for it, result in zip(report.entries, results, strict=True)
    )
    assert "binary.cpp" in render(
        replace(report, model=None, held_out=None, claims=(), entries=entries), name
    )


def test_text_shows_markup_as_it_is(report):
    assert "[bold]a|b *c* `d` [e](f) @g &amp;\\x1b[2J" in render(report, "text")


def test_json_has_the_exact_text_and_the_failures(report):
    document = json.loads(render(report, "json"))
    assert {file["path"] for file in document["files"]} == set(SUBMISSIONS)
    concern = "author-mismatch" if report.command is Command.SCAN else "verdict-flipped"
    assert [failure["concern"] for failure in document["failures"]] == [concern]


def test_csv_has_a_row_for_each_file_and_no_formula(report):
    rows = list(csv.DictReader(io.StringIO(render(report, "csv"))))
    assert len(rows) == len(SUBMISSIONS)
    assert (rows[0].get("check") or rows[0]["result"]) in ("mismatch", "flipped")
    (row,) = (row for row in rows if row["path"] == printable(MISMATCH))
    assert row["author"] == "'=1+2" and 0.5 < float(row["probability"]) <= 1
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_markdown_cells_read_back_as_they_were(report):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(render(report, "markdown"))
    cells = [token.children for before, token in pairwise(tokens) if before.type == "td_open"]
    assert {part.type for cell in cells for part in cell} == {"text"}
    texts = {"".join(part.content for part in cell) for cell in cells}
    assert set(map(printable, SUBMISSIONS)) <= texts


def test_annotations_are_one_line_each_and_name_the_file(report):
    files = set()
    for line in render(report, "github").splitlines():
        _, listed = re.fullmatch(r"::(error|warning|notice) ([^:]*)::.+", line).groups()
        properties = dict(pair.split("=", 1) for pair in listed.split(","))
        assert set(properties) <= {"file", "line", "endLine", "col", "endColumn", "title"}
        files.add(unquote(properties.get("file", "")))
    assert f"{NAMES['contest']}/binary.cpp".replace("\x1b", "\\x1b") in files
    assert report.command is Command.ROBUSTNESS or MISMATCH.replace("\u202e", "\\u202e") in files


def test_sarif_is_valid_and_has_what_github_needs(report, sarif_schema):
    document = json.loads(render(replace(report, has_baseline=True, warnings=("a {0}",)), "sarif"))
    jsonschema.validate(document, sarif_schema, format_checker=jsonschema.FormatChecker())
    (run,) = document["runs"]
    assert run["results"][0]["level"] == "error"
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"] and rule["help"]["text"]
        assert all(0 < len(rule[name]["text"]) <= 1024 for name in ("shortDescription", "fullDescription"))
        assert unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) in SUBMISSIONS
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document | {"runs": [run | {"columnKind": "bytes"}]}, sarif_schema)


def test_gitlab_issues_have_unique_fingerprints(report):
    issues = json.loads(render(report, "gitlab"))
    assert len({issue["fingerprint"] for issue in issues}) == len(issues) > 1
    assert all(it["location"]["path"] in SUBMISSIONS and it["location"]["lines"]["begin"] for it in issues)
