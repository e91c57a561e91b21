"""Exports from start to end: who is absent, who is a copy, and whose real work was not read."""

import pytest

from tests.classes import PASTED, STYLES, TASKS, past_work, work, zipped
from tests.repositories import write_files
from tests.support import by_name, cli, cli_json, example

MODERN, TEXTBOOK, CONTEST, CLASSIC = STYLES
HONEST = {f"{student}/main.cpp": work(student) for student in STYLES}
LICENCE = "// Copyright (c) 2020 Someone. Permission is hereby granted, free of charge.\n\n"
BANNER = "// Auto-generated. DO NOT EDIT.\n"
FOREIGN = f"#include <queue>\n#include <vector>\n{PASTED}"
MARK = "it may hold the student's own work"


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("past"), past_work())
    cli("train", folder, "-o", folder / "class.npz")
    return folder / "class.npz"


@pytest.fixture(params=["folder", "zip"])
def scan(request, tmp_path):
    def run(files, *options):
        if request.param == "zip":
            write_files(tmp_path, {"in.zip": zipped(files)})
            return cli_json("scan", "in.zip", *options, cwd=tmp_path)
        write_files(tmp_path / "in", files)
        return cli_json("scan", "in", *options, cwd=tmp_path)

    return run


def claims(report):
    return {claim["claimed"]: claim for claim in report["claims"]}


def checks(report):
    return {claim["claimed"]: claim["check"] for claim in report["claims"]}


def including(name, text):
    """The textbook student's honest program, and another file that it includes."""
    return {f"{TEXTBOOK}/main.cpp": f'#include "{name}"\n{work(TEXTBOOK)}', f"{TEXTBOOK}/{name}": text}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("external/paths.h", FOREIGN),
        ("external/paths.h", LICENCE + FOREIGN),
        ("paths.h", BANNER + FOREIGN),
        ("paths.generated.h", FOREIGN),
        ("paths.inc", LICENCE + FOREIGN),
        ("paths.txt", FOREIGN),
        (".private/paths.h", FOREIGN),
    ],
)
def test_honest_code_does_not_vouch_for_work_that_was_set_aside(scan, past, name, text):
    report = scan(HONEST | including(name, text), "-m", past)
    assert checks(report) == dict.fromkeys(STYLES, "consistent") | {TEXTBOOK: "inconclusive"}
    assert "may be their real work" in claims(report)[TEXTBOOK]["reason"]
    (skipped,) = (file for file in report["files"] if file["status"] == "skipped")
    assert skipped["reason"].endswith(MARK)


@pytest.mark.parametrize(
    ("name", "banner"), [("external/work.h", ""), ("work.inc", ""), ("work.h", BANNER), ("work.inc", BANNER)]
)
def test_work_that_is_most_of_the_program_is_judged_wherever_it_lies(scan, past, name, banner):
    def hidden(student, text):
        return {
            f"{student}/main.cpp": f'#include "{name}"\nint main() {{ return run(); }}\n',
            f"{student}/{name}": banner + text.replace("int main(", "int run("),
        }

    files = hidden(TEXTBOOK, work(MODERN)) | hidden(CLASSIC, work(CLASSIC))
    report = scan(files | {f"{MODERN}/main.cpp": work(MODERN)}, "-m", past)
    assert checks(report) == {TEXTBOOK: "mismatch", CLASSIC: "consistent", MODERN: "consistent"}
    assert [sorted(copy["claimed"]) for copy in report["copies"]] == [sorted([TEXTBOOK, MODERN])]
    assert not any("Passed over" in warning for warning in report["warnings"])


def test_a_second_program_under_a_licence_is_not_overlooked(scan, past):
    report = scan(HONEST | {f"{TEXTBOOK}/vendor/real.cpp": LICENCE + example("stranger")}, "-m", past)
    assert checks(report)[TEXTBOOK] == "inconclusive"


@pytest.mark.parametrize(
    "files",
    [
        including("table.inc", "const int table[] = {1, 2, 3};\n"),
        including("table.h", BANNER + "const int table[] = {1, 2, 3};\n"),
        including("external/json.hpp", LICENCE + FOREIGN + " " * 60_000),
        including("scanner.yy.h", FOREIGN) | {f"{TEXTBOOK}/scanner.l": "%%"},
        {f"{TEXTBOOK}/external/unused.h": LICENCE + FOREIGN},
        {f"{student}/external/given.h": f"// {student}\n{FOREIGN}" for student in STYLES},
        {f"{student}/main.cpp": f'#include "data.txt"\n{work(student)}' for student in STYLES}
        | {f"{student}/data.txt": "int data[] = {1};" for student in STYLES},
    ],
    ids=["table", "generated table", "library", "generator's output", "unused", "given to all", "data"],
)
def test_what_is_plainly_no_ones_work_costs_nothing(scan, past, files):
    report = scan(HONEST | files, "-m", past)
    assert checks(report) == dict.fromkeys(STYLES, "consistent")
    assert report["copies"] == []


def test_declared_starter_code_in_a_vendored_folder_costs_nothing(scan, past, tmp_path):
    write_files(tmp_path, {"starter/external/paths.h": FOREIGN, "starter/main.cpp": "int main() {}\n"})
    report = scan(including("external/paths.h", FOREIGN), "--train-on", past.parent, "--base-code=starter")
    assert checks(report) == {TEXTBOOK: "consistent"}


def test_an_include_file_gets_its_own_name_back(scan):
    files = {"a_1_1_main.cpp": f'#include "paths.inc"\n{work(MODERN)}', "a_1_2_paths.inc": FOREIGN}
    report = scan(files | {"b_2_3_main.cpp": work(CONTEST)})
    assert {file["status"] for file in report["files"]} == {"ok"}
    assert by_name(report)["a_1_2_paths.inc"]["claimed"] == "a"


def test_a_resubmission_is_no_copy_and_anothers_copy_is_listed_once(scan):
    folders = [f"41-7 - {MODERN} - Jan 5, 2026 {time} PM" for time in ("915", "1015")]
    folders.append(f"42-7 - {TEXTBOOK} - Jan 6, 2026 915 AM")
    report = scan({f"{folder}/main.cpp": work(MODERN) for folder in folders})
    assert [sorted(copy["claimed"]) for copy in report["copies"]] == [sorted([MODERN, TEXTBOOK])]


def test_no_member_of_a_team_is_absent(scan, tmp_path):
    metadata = f"submission_1:\n  :submitters:\n  - :name: {MODERN}\n  - :name: {TEXTBOOK}\n"
    write_files(tmp_path, {"roster.csv": "\n".join(["name", MODERN, TEXTBOOK, CONTEST])})
    files = {"submission_1/main.cpp": work(MODERN), "submission_metadata.yml": metadata}
    report = scan(files, "--roster=roster.csv")
    assert {name: claim["files"] for name, claim in claims(report).items()} == {
        f"{TEXTBOOK} & {MODERN}": 1,
        CONTEST: 0,
    }
    assert "Not on the roster" not in report["matching"]


def test_a_first_row_that_may_be_a_title_is_no_absent_student(scan, tmp_path):
    write_files(tmp_path, {"roster.csv": "\n".join(["Advanced Programming", *STYLES, "Di Dunn"])})
    report = scan(HONEST, "--roster=roster.csv")
    assert set(claims(report)) == {*STYLES, "Di Dunn"}
    assert any("Advanced Programming" in warning for warning in report["warnings"])


def test_no_namesake_is_said_to_be_absent_when_one_handed_in(scan, tmp_path):
    write_files(tmp_path, {"roster.csv": f"name,id\n{MODERN},50001\n{MODERN},50002\n"})
    report = scan({f"{MODERN}_7_assignsubmission_file/main.cpp": work(MODERN)}, "--roster=roster.csv")
    assert list(claims(report)) == [f"{MODERN} (7)"]
    assert "The roster has several students who may be" in report["matching"]


def test_namesakes_in_two_sections_zips_are_two_students(tmp_path):
    for section, number in (("a", 11), ("b", 12)):
        files = {f"lee_{number}_{number}1_a.cpp": work(MODERN), f"{section}_1{number}_{number}2_a.cpp": ""}
        write_files(tmp_path, {f"{section}.zip": zipped(files)})
    (copy,) = cli_json("scan", "a.zip", "b.zip", cwd=tmp_path)["copies"]
    assert sorted(copy["claimed"]) == ["lee (11)", "lee (12)"]


def test_a_pair_of_namesakes_costs_the_rest_of_the_class_nothing(tmp_path):
    def export(folder, week, task):
        styles = [*STYLES.items(), ("Lee Park", "object-oriented")]
        files = {
            f"{folder}/{name}_{week}{place}_assignsubmission_file/a.cpp": work(style, task)
            for place, (name, style) in enumerate(styles)
        }
        other = f"{folder}/Lee Park_{week}9_assignsubmission_file/a.cpp"
        return files | {other: example("stranger") + f"int week{week};\n"}

    for week, task in enumerate(TASKS, 1):
        write_files(tmp_path, export(f"past/week{week}", week, task))
    write_files(tmp_path, export("new", 9, "max_subarray"))
    report = cli_json("scan", "new", "--train-on=past", cwd=tmp_path)
    namesakes = dict.fromkeys(["Lee Park (94)", "Lee Park (99)"], "inconclusive")
    assert checks(report) == dict.fromkeys(STYLES, "consistent") | namesakes
    assert any("Several students are called Lee Park" in warning for warning in report["warnings"])

    write_files(tmp_path, {f"few/{student}/a.cpp": work(student) for student in STYLES})
    masked = cli("scan", "few", "--train-on=past", "--pseudonymize", cwd=tmp_path)
    said = masked.stdout + masked.stderr
    assert "Several students" in said and "Lee" not in said and "Park" not in said


@pytest.mark.parametrize("name", ["main.cpp.txt", "final.rar"])
def test_an_earlier_attempt_does_not_clear_a_later_one_that_cannot_be_read(scan, past, name):
    files = {
        f"4{number}-7 - {student} - Jan 5, 2026 1015 PM/main.cpp": work(student)
        for number, student in enumerate(STYLES)
    }
    later = {f"40-7 - {MODERN} - Jan 9, 2026 105 AM/{name}": work(CONTEST)}
    report = scan(files | later, "-m", past)
    assert checks(report) == dict.fromkeys(STYLES, "consistent") | {MODERN: "inconclusive"}


def test_numbered_files_in_a_students_folder_are_all_theirs(scan, past):
    files = {
        f"{student}/{number}_{student}.cpp": work(student, task)
        for student in STYLES
        for number, task in zip((30017, 30052), TASKS, strict=False)
    }
    assert {name: claim["files"] for name, claim in claims(scan(files, "-m", past)).items()} == dict.fromkeys(
        STYLES, 2
    )
