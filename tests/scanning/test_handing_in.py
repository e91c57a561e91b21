"""A class as it is handed in: whole programs, pasted passages, copies, and who could not be checked."""

import csv
import re

import pytest

import np_core
from tests.classes import PASTED, STYLES, TASKS, past_work, troubled_class, with_pasted, work, zipped
from tests.repositories import Repository, write_files
from tests.support import by_name, cli, cli_json, example, unwrapped

MODERN, TEXTBOOK, CONTEST, CLASSIC = STYLES
HONEST = {f"{student}/main.cpp": work(student) for student in STYLES}


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    """Learned from a zip with a folder for each week."""
    folder = tmp_path_factory.mktemp("past")
    weeks = {f"week{TASKS.index(name.split('/')[1][:-4]) + 1}/{name}": it for name, it in past_work().items()}
    write_files(folder, {"past.zip": zipped(weeks)})
    said = cli("train", "past.zip", "-o", "class.npz", cwd=folder).stdout
    assert f"by the names of their folders: {TEXTBOOK}, " in said
    return folder / "class.npz"


@pytest.fixture
def scan(tmp_path, past):
    def run(files, *options, has_model=True, **others):
        write_files(tmp_path / "in", files)
        return cli_json("scan", "in", *["-m", past] * has_model, *options, cwd=tmp_path, **others)

    return run


def checks(report):
    return {claim["claimed"]: claim["check"] for claim in report["claims"]}


def pairs(report):
    return {frozenset(copy["claimed"]) for copy in report["copies"]}


def test_an_honest_class_has_no_flag(scan):
    report = scan(HONEST, "--max-mismatches=0")
    assert checks(report) == dict.fromkeys(STYLES, "consistent") and report["copies"] == []
    assert not any(file["passages"] for file in report["files"])
    assert report["matching"] == "Matched 4 students by the names of their folders."


def test_a_moodle_export_names_everyone_and_why_they_were_not_checked(tmp_path, past):
    files = {f"{MODERN}_1_assignsubmission_file/hw.zip": zipped({"main.cpp": work(MODERN)})}
    files |= {f"{TEXTBOOK}_2_assignsubmission_file/hw.cpp.txt": work(TEXTBOOK)}
    files |= {
        f"{CONTEST}_3_assignsubmission_file/": "",
        "Nuvex_4_assignsubmission_file/a.cpp": example("stranger"),
    }
    roster = "name\n" + "\n".join([*STYLES, "Nuvex"])
    write_files(tmp_path, {"in.zip": zipped(files), "roster.csv": roster})
    arguments = ("scan", "in.zip", "-m", past, "--roster=roster.csv")
    report = cli_json(*arguments, "--also=csv=a.csv", "--also=text=a.txt", cwd=tmp_path)
    assert by_name(report)["main.cpp"]["path"] == f"in.zip/{MODERN}_1_assignsubmission_file/hw.zip/main.cpp"
    reasons = {claim["claimed"]: claim["reason"] for claim in report["claims"]}
    assert reasons[MODERN] is None and "rename it to hw.cpp" in reasons[TEXTBOOK]
    assert "no C or C++ files" in reasons[CONTEST] and "no past work" in reasons["Nuvex"]
    assert reasons[CLASSIC] == "nothing was handed in"
    assert {row["claimed"] for row in csv.DictReader((tmp_path / "a.csv").read_text().splitlines())} == {
        *reasons
    }
    text = unwrapped((tmp_path / "a.txt").read_text())
    assert "5 students: 1 consistent, 4 not checked." in text and all(name in text for name in reasons)
    assert "by Moodle's file names and the roster" in text


def test_a_table_says_whose_each_file_is(tmp_path, past):
    table = f"path,author\na.cpp,{MODERN}\nb.cpp,{TEXTBOOK.upper()}\ngone.cpp,{CONTEST}\n"
    write_files(tmp_path, {"a.cpp": work(MODERN), "b.cpp": example("stranger"), "in.csv": table})
    report = cli_json("scan", "in.csv", "-m", past, cwd=tmp_path)
    assert checks(report) == {MODERN: "consistent", TEXTBOOK: "mismatch", CONTEST: "inconclusive"}
    assert "file not found" in by_name(report)["gone.cpp"]["reason"]


@pytest.mark.parametrize("name", ["s{}/main.cpp", "{}.cpp"])
def test_a_threshold_that_checks_nobody_fails(scan, name):
    files = {name.format(n): work(student) for n, student in enumerate(STYLES, 1000)}
    report = scan(files, "--max-mismatches=0", status=2)
    assert "could check nobody" in report["failures"][0]["message"] and "--roster" in report["matching"]


def split(text):
    """The same program as a header and two sources."""
    start, main, rest = text.partition("int main(")
    includes, body = re.fullmatch(r"(?s)(.*using namespace std;\n|.*#include[^\n]*\n)(.*)", start).groups()
    declarations = "".join(f"{it.strip()};\n" for it in re.findall(r"(?m)^\w[^\n(;]*\([^\n;]*\)", body))
    header = f"#ifndef WORK_H\n#define WORK_H\n{includes}{declarations}#endif\n"
    return {
        "work.h": header,
        "work.cpp": f'#include "work.h"\n{body}',
        "main.cpp": f'#include "work.h"\n{main}{rest}',
    }


def test_a_program_of_several_files_has_one_check(scan):
    files = {f"{TEXTBOOK}/{name}": text for name, text in split(work(TEXTBOOK)).items()}
    files |= {f"{TEXTBOOK}/lexer.yy.cpp": example("stranger")}
    files |= {f"{CONTEST}/{name}": text for name, text in split(work(MODERN)).items()}
    report = scan(files, "--max-mismatches=1")
    assert checks(report) == {CONTEST: "mismatch", TEXTBOOK: "consistent"}
    judged = {(it["claimed"], it["check"], it["rank"], len(it["judged_with"])) for it in report["files"]}
    lexer = (TEXTBOOK, "inconclusive", None, 0)
    assert judged == {(TEXTBOOK, "consistent", None, 2), (CONTEST, "mismatch", 1, 2), lexer}
    assert by_name(report)["lexer.yy.cpp"]["reason"] == "it is generated code"


@pytest.mark.parametrize("line", ['#include "conio.h"', '#include "stdafx.h"', "#error no", "no such;"])
def test_an_error_does_not_switch_the_check_off(scan, line):
    report = scan({f"{name}/main.cpp": f"{line}\n{work(MODERN)}" for name in (MODERN, TEXTBOOK)})
    assert checks(report) == {MODERN: "consistent", TEXTBOOK: "mismatch"}
    assert {file["status"] for file in report["files"]} == {"partial"}


def test_a_pasted_function_is_marked_in_most_styles(tmp_path, past):
    marked = 0
    for student in STYLES:
        text, (line, end_line) = with_pasted(work(student))
        folder = write_files(tmp_path / student, {"main.cpp": text})
        report = cli_json("scan", folder, "-m", past, f"--also=github={tmp_path / 'alerts'}")
        if passages := report["files"][0]["passages"]:
            assert passages == [{"line": line, "end_line": end_line}]
            assert report["files"][0]["check"] == checks(report)[student] == "inconclusive"
            assert f"line={line},endLine={end_line}" in (tmp_path / "alerts").read_text()
            marked += 1
    assert marked >= 3


def test_a_function_that_everyone_was_given_is_no_passage_and_no_copy(scan):
    report = scan({name: with_pasted(text)[0] for name, text in HONEST.items()})
    assert report["copies"] == [] and not any(file["passages"] for file in report["files"])


def test_copies_need_no_past_work_and_survive_a_disguise(scan, model, tmp_path):
    original = write_files(tmp_path, {"a.cpp": work(TEXTBOOK)}) / "a.cpp"
    disguised = np_core.attack(original, model=model, form="standard", budget=60).text
    Repository.create(tmp_path).commit("author-a")
    files = HONEST | {"Nuvex/a.cpp": disguised, "Ulmo/a.cpp": work(CONTEST).replace("\n", "\r\n")}
    report = scan(files, "--labels=folders", has_model=False)
    assert report["model"] is None and pairs(report) == {
        frozenset(it) for it in (("Nuvex", TEXTBOOK), ("Ulmo", CONTEST))
    }
    assert [(copy["is_identical"], copy["share"] > 0.8) for copy in report["copies"]] == [
        (True, True),
        (False, True),
    ]


def test_a_copy_of_past_work_is_found_by_a_model_file_and_ones_own_is_none(scan):
    report = scan({"Nuvex/a.cpp": work(MODERN, "brackets"), f"{TEXTBOOK}/a.cpp": work(TEXTBOOK, "brackets")})
    (copy,) = report["copies"]
    assert copy["paths"] == ["in/Nuvex/a.cpp", f"week1/{MODERN}/brackets.cpp"] and copy["is_of_past_work"]


def test_declared_starter_code_is_no_copy(scan, tmp_path):
    starter = f"#include <bits/stdc++.h>\n{PASTED}"
    files = {f"{name}/main.cpp": work(name) for name in (MODERN, CONTEST)}
    files |= {f"{name}/given.h": starter for name in (MODERN, CONTEST)}
    assert len(scan(files, has_model=False)["copies"]) == 1
    write_files(tmp_path, {"starter.cpp": starter})
    assert scan({}, "--base-code=starter.cpp", has_model=False)["copies"] == []


def test_a_ring_of_copiers_does_not_hide_itself(scan):
    ring = {
        f"s{n}/main.cpp": work("object-oriented").replace("int main(", f"// {n}\nint main(") for n in range(3)
    }
    assert pairs(scan(HONEST | ring, has_model=False)) == {
        frozenset(f"s{n}" for n in it) for it in ("01", "02", "12")
    }


@pytest.mark.parametrize(
    "comment", ["For randomly generated input. Do not edit the signatures.", "Auto-generated. DO NOT EDIT."]
)
def test_a_comment_does_not_pass_a_program_off_as_generated(scan, comment):
    assert checks(scan({f"{TEXTBOOK}/main.cpp": f"// {comment}\n{work(MODERN)}"})) == {TEXTBOOK: "mismatch"}


def test_a_foreign_file_within_a_program_is_marked(scan):
    twice = PASTED + PASTED.replace("dijkstra", "Once_More").replace("Dist", "Cost")
    report = scan({f"{TEXTBOOK}/main.cpp": work(TEXTBOOK), f"{TEXTBOOK}/paths.cpp": twice})
    assert by_name(report)["paths.cpp"]["passages"] and checks(report)[TEXTBOOK] != "consistent"


def test_a_file_that_most_of_the_class_has_is_named_once(scan):
    report = scan({f"s{n}/main.cpp": work(MODERN) for n in range(6)}, has_model=False)
    assert report["copies"] == [] and "6 of 6 students handed in the same file" in report["warnings"][-1]


def test_a_skeleton_that_everyone_left_unchanged_accuses_no_one(scan):
    report = scan(HONEST | {f"{student}/given/main.cpp": example("stranger") for student in STYLES})
    assert checks(report) == dict.fromkeys(STYLES, "consistent") and report["copies"] == []
    assert "4 of 4 students handed in the same file" in report["warnings"][-1]


def test_sections_are_matched_each_by_its_own_layout(tmp_path, past):
    files = {f"a/{MODERN}/main.cpp": work(MODERN), f"a/{TEXTBOOK}/main.cpp": work(MODERN)}
    files |= {"b/Nuvex/main.cpp": work(CONTEST), "b/Ulmo/main.cpp": work(CLASSIC)}
    canvas = {
        "oxletwumbric_1_2_a.cpp": work(CONTEST),
        "x_2_3_a.cpp": "",
        f"{CLASSIC}/late.cpp": work(CLASSIC),
    }
    write_files(tmp_path, files | {"c.zip": zipped(canvas)})
    assert pairs(cli_json("scan", "a", "b", cwd=tmp_path)) == {frozenset([MODERN, TEXTBOOK])}
    expected = dict.fromkeys(STYLES, "consistent") | {TEXTBOOK: "mismatch", "x": "inconclusive"}
    assert checks(cli_json("scan", "a", "c.zip", "-m", past, cwd=tmp_path)) == expected


def test_the_text_leads_with_what_needs_action_and_fits_the_screen(tmp_path, past):
    files = troubled_class() | {f"n{n}/{'long/' * 25}a.cpp": f'#include "x.h"\nint a{n};' for n in range(35)}
    text = cli("scan", write_files(tmp_path, files), "-m", past).stdout
    assert text.startswith("To look at: 2 mismatches, 1 file with an unlike passage, 1 copy")
    assert max(map(len, text.splitlines())) <= 100 and len(text.splitlines()) < 55
    assert "35 files are partial: 'x.h' file not found" in unwrapped(text)
    everything = cli("scan", tmp_path, "-m", past, "--all").stdout
    assert max(map(len, everything.splitlines())) <= 100 and len(everything) > 3 * len(text)
