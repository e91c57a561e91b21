import csv
import json
import re

import pytest

from np_cli.formats import ReportFormat
from np_core.reporting.names import NameFinder, moved, replaced
from tests.reports import trained_as
from tests.repositories import write_files
from tests.support import by_name, cli, cli_json, example

NAMES = {"modern": "Quorv Zéphlin", "textbook": "blathix", "contest": "Wumbric_Oxlet"}
TRACES = re.compile("quorv|z(e|é|%C3%A9|.u00e9)phlin|blathix|wumbric|oxlet|jorvexa|qz@", re.I)
SUBMISSIONS = {
    "Quorv Zéphlin/zephlin_hw1.cpp": f"// Author: Q. Zephlin <qz@example.org>\n{example('modern')}",
    "blathix/QuorvZephlin.cpp": f"int blathixCount; // thanks, WUMBRIC\n{example('modern')}",
    "Wumbric_Oxlet/a.cpp": example("disguised"),
    "Wumbric_Oxlet/b.cpp": f'#include "oxlet/missing.h"\n{example("textbook")}',
    "jorvexa/late.cpp": example("textbook"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_files(folder / "in", SUBMISSIONS)
    trained_as(NAMES, folder / "past").rename(folder / "model.npz")
    return write_files(folder, {"np.toml": 'model = "model.npz"'})


@pytest.mark.parametrize("command", ["scan", "robustness"])
def test_no_format_keeps_a_name(course, tmp_path, command):
    also = [f"--also={name}={tmp_path / name}" for name in ReportFormat]
    result = cli(command, "in", "--pseudonymize", "--budget", "20", *also, cwd=course)
    outputs = {file.name: file.read_text() for file in tmp_path.iterdir()} | {"stderr": result.stderr}
    outputs["html"] = re.sub("</?(mark|i)( [^>]*)?>", "", outputs["html"])  # highlighting may split a word
    assert {name: found[0] for name, text in outputs.items() if (found := TRACES.search(text))} == {}
    assert len(json.loads(outputs["json"])["files"]) == len(SUBMISSIONS)


def test_the_key_leads_back_to_the_same_result(course, tmp_path):
    plain = by_name(cli_json("scan", "in", cwd=course))
    hidden = by_name(cli_json("scan", "in", "--pseudonym-key", tmp_path / "key.csv", cwd=course))
    people = dict(csv.reader((tmp_path / "key.csv").read_text().splitlines()))
    for name in ("a.cpp", "late.cpp"):
        file = hidden[name]
        assert file["path"] == f"in/{file['claimed']}/{name}" and file["check"] == plain[name]["check"]
        assert [people[file[it]] for it in ("claimed", "author")] == [
            plain[name][it] for it in ("claimed", "author")
        ]


@pytest.mark.parametrize(
    ("code", "hidden"),
    [
        ("int main() { int x; } // by main", "int main() { int x; } // by NAME"),
        ("int quorv_zephlin, zephlinSum, zephlins;", "int p1, NAMESum, zephlins;"),
        ('puts("ZEPHLIN, Quorv");', 'puts("p1");'),
    ],
)
def test_names_in_code_go_and_the_language_stays(code, hidden):
    assert replaced(code, NameFinder({"Quorv Zéphlin": "p1", "main": "p2"}).in_code(code)) == hidden


def test_highlights_follow_the_replaced_text():
    code = "int quorv_zephlin = total;"
    changes = NameFinder({"Quorv Zéphlin": "p1"}).in_code(code)
    spans = [moved((code.index(word), code.index(word) + len(word)), changes) for word in ("zeph", "total")]
    assert [replaced(code, changes)[start:end] for start, end in spans] == ["p1", "total"]
