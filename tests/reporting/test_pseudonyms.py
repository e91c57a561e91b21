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


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16"])
def test_a_key_is_kept_and_extended(course, tmp_path, saved_as):
    key = tmp_path / "key.csv"
    first = by_name(cli_json("scan", "in", "--pseudonym-key", key, cwd=course))
    rows = [[*row, "note"] for row in csv.reader(key.read_text().splitlines())]
    key.write_text("".join(";".join(row) + "\r\n" for row in rows), saved_as)
    write_files(
        tmp_path / "in", {"jorvexa/main.cpp": example("modern"), "=nuvex/main.cpp": example("textbook")}
    )
    for _ in range(2):
        second = cli_json("scan", "in", "--pseudonym-key", key, cwd=tmp_path)
        *kept, added = csv.reader(key.read_text().splitlines())
        assert kept == rows and added == [f"person-{len(rows):02}", "'=nuvex", ""]
        assert {file["claimed"] for file in second["files"]} == {first["late.cpp"]["claimed"], added[0]}


@pytest.mark.parametrize("content", ["grades,name\n1,a\n", "alias,name\nperson-01,a\nperson-01,b\n"])
def test_a_file_that_is_no_key_is_left_as_it_is(course, tmp_path, content):
    write_files(tmp_path, {"key.csv": content})
    assert (
        "key.csv" in cli("scan", "in", "--pseudonym-key", tmp_path / "key.csv", cwd=course, status=2).stderr
    )
    assert (tmp_path / "key.csv").read_text() == content


@pytest.mark.parametrize(
    ("name", "text", "hidden"),
    [
        ("Xi Qo", "// by Qo, for xi\nint xi = qoSum;", "// by NAME, for NAME\nint xi = NAMESum;"),
        ("Do An", "do {} while (0); // do it for An", "do {} while (0); // do it for NAME"),
        ("QuorvZephlin", "// Q. Zephlin, or Quorv Z.", "// NAME, or NAME."),
        ("zephlinquorv", "// Quorv Zephlin wrote it, says Zephlin", "// NAME wrote it, says NAME"),
        ("Quorv Müx-Tull", "// Muex, 2026-0002, qmux, mod 1000000007", "// NAME, NAME, NAME, mod 1000000007"),
        ("Quorv Zephlin", "// QuorvZephlin, student ID: 20261234", "// p1, student ID: NAME"),
    ],
)
def test_short_and_joined_names_go(name, text, hidden):
    assert replaced(text, NameFinder({name: "p1"}).in_code(text)) == hidden


@pytest.mark.parametrize(
    ("path", "hidden"),
    [
        (
            "2026/Xi Qo_12500_assignsubmission_file/week1.cpp",
            "2026/p1_NUMBER_assignsubmission_file/week1.cpp",
        ),
        ("qoxi_LATE_123_456_main.cpp", "p1_LATE_NUMBER_NUMBER_main.cpp"),
        ("s1234567/qo_hw2.cpp", "sNUMBER/p1_hw2.cpp"),
        ("xq42/a.cpp", "p1/a.cpp"),
    ],
)
def test_numbers_and_logins_in_paths_go(path, hidden):
    assert NameFinder({"Xi Qo": "p1"}, {"Xi Qo": ["xq42"]}).in_path(path) == hidden
