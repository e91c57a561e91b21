"""Whose each file is, in what course systems and teachers make of a class."""

import zipfile
from pathlib import Path

import pytest

from np_core import NpError, Settings
from np_core.corpus.class_list import ClassList
from np_core.corpus.exports import read_export
from np_core.corpus.loading import load_corpus
from np_core.corpus.roster import Student, load_roster
from np_core.system import archives
from tests.classes import zipped
from tests.repositories import write_files

ONE, TWO = "Quorv Zéphlin", "Blathix Omn"
LAYOUTS = {
    "folders": ("{name}/main.cpp", None),
    "wrapper": ("export/CS 101/{name}/src/main.cpp", None),
    "moodle": ("{name}_{number}_assignsubmission_file/main.cpp", None),
    "moodle, flat": ("{name}_{number}_assignsubmission_file_main.cpp", None),
    "flat": ("{name}.cpp", None),
    "flat, with the task": ("submissions/hw3_{name}.cpp", None),
    "folders, with the task": ("{name} - Lab 2/main.cpp", None),
    "weeks": ("week{week}/{name}/main.cpp", None),
    "weeks, flat": ("Week {week}/{name}.cpp", None),
    "weeks within": ("{name}/week{week}/main.cpp", None),
    "weeks of moodle": ("2026-0{week}-01/{name}_{number}{week}_assignsubmission_file/a.cpp", None),
    "pattern": ("{number}--{name}--v{week}.cpp", "--(.*)--"),
    "named group": ("x/{number}/{name}/main.cpp", r"x/(\d+)/(?P<author>[^/]+)/"),
}


def matched(source, known=(), pattern=None, roster=()):
    files = read_export([source], ClassList(known, roster), pattern).files
    return {file.name: (file.student, file.problem or file.path.read_text()) for file in files}


@pytest.mark.parametrize("known", [(), (ONE, TWO, "someone else")], ids=["unknown", "known"])
@pytest.mark.parametrize("is_zipped", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student(tmp_path, layout, is_zipped, known):
    shape, pattern = LAYOUTS[layout]
    files = {
        shape.format(name=name, number=number, week=week): name
        for number, name in enumerate((ONE, TWO), 12500)
        for week in (1, 2)
    }
    write_files(tmp_path, {"in.zip": zipped(files)}) if is_zipped else write_files(tmp_path, files)
    source = tmp_path / "in.zip" if is_zipped else tmp_path
    assert matched(source, known, pattern) == {path: (name, name) for path, name in files.items()}


def test_canvas_names_are_found_and_files_get_their_own_names_back(tmp_path):
    files = {"zephlinquorv_123_456_main.cpp": "a", "zephlinquorv_123_457_util-1.h": "b"}
    files |= {"omnblathix_LATE_124_9_main.cpp": "c", "newcomer_125_10_hw.pdf": ""}
    export = read_export([write_files(tmp_path, files)], ClassList([ONE, TWO]), None)
    assert [file.student for file in export.files] == ["newcomer", TWO, ONE, ONE]
    main, header = (file.path for file in export.files[2:])
    assert (main.name, header) == ("main.cpp", main.with_name("util.h")) and "Canvas" in export.matching.how


def test_namesakes_stay_apart_and_part_of_a_name_is_no_match(tmp_path):
    names = (f"{TWO}_1", f"{TWO}_2", "Quorv Tull_3")
    write_files(tmp_path, {f"{name}_assignsubmission_file/a.cpp": "" for name in names})
    students = [student for student, _ in matched(tmp_path, [TWO, "Quorv"]).values()]
    assert students == [f"{TWO} (1)", f"{TWO} (2)", "Quorv Tull"]


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        (["only/a.cpp", "only/b.cpp"], {"only"}),
        (["student/a.cpp", "student/b.cpp"], {"student"}),
        (["classic-c/a.cpp", "classic-c/b.cpp"], {"classic-c"}),
        (["only/week1/main.cpp", "only/week2/main.cpp"], {"only"}),
        (["only/src/a.cpp", "only/include/a.h"], {"only"}),
        (["student1/a.cpp", "student2/a.cpp", "Day9/a.cpp"], {"student1", "student2", "Day9"}),
        (["week1/main.cpp", "week2/main.cpp"], set()),
    ],
)
def test_neither_weeks_nor_files_of_one_person_become_authors(tmp_path, names, authors):
    assert set(load_corpus(write_files(tmp_path, dict.fromkeys(names, ""))).people) == authors


def test_every_student_appears_with_the_reason(tmp_path):
    inner = zipped(
        {"p/main.cpp": "code", "p/lexer.yy.cpp": "", "__MACOSX/p/._main.cpp": "", "p/notes.pdf": ""}
    )
    files = {
        "a/hw.cpp.txt": "",
        "b/": "",
        "c/hw.zip": inner,
        "d/hw.zip": "damaged",
        "e/hw.rar": "",
        "f/a.py": "",
    }
    found = matched(write_files(tmp_path, {"in.zip": zipped(files)}) / "in.zip")
    assert found == {
        "a/hw.cpp.txt": ("a", "it is not a C or C++ file or a zip; if it is code, rename it to hw.cpp"),
        "b": ("b", "no C or C++ files in this folder"),
        "c/hw.zip/p/lexer.yy.cpp": ("c", "it is generated code"),
        "c/hw.zip/p/main.cpp": ("c", "code"),
        "d/hw.zip": ("d", "it cannot be unpacked (File is not a zip file)"),
        "e/hw.rar": ("e", "it is not a C or C++ file or a zip"),
        "f": ("f", "no C or C++ files in this folder, only a.py"),
    }


def test_no_member_is_written_outside(tmp_path):
    link = zipfile.ZipInfo("a/link.cpp")
    link.external_attr = 0o120777 << 16
    outside = tmp_path / "outside.cpp"
    files = {f"a/{'../' * 30}{outside}": "x", str(outside): "x", link: str(outside), "a\\b.cpp": "ours"}
    found = matched(write_files(tmp_path, {"in.zip": zipped(files)}) / "in.zip", ["a"]).values()
    problems = ["it is a symbolic link", *["its path leads outside the archive"] * 2, "ours"]
    assert sorted(problem for _, problem in found) == problems and not outside.exists()


def test_limits_cost_only_the_student_whose_archive_is_past_them(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_INNER_MEMBERS", 3)
    monkeypatch.setattr(archives, "MOST_INNER_BYTES", 5_000)
    deep = zipped({"2.zip": zipped({"3.zip": zipped({"a.cpp": ""})})})
    files = {"a.zip": zipped({f"{n}.cpp": "" for n in range(4)}), "b.zip": zipped({"a.cpp": " " * 9_000})}
    write_files(tmp_path, {"in.zip": zipped(files | {"c.zip": deep, "d.zip": zipped({"a.cpp": "fine"})})})
    assert [*matched(tmp_path / "in.zip", [*"abcd"]).values()] == [
        ("a", "it holds 4 files, and the limit is 3"),
        ("b", "its code unpacks to 9,001 bytes, and the limit is 5,000"),
        ("c", "archives may nest only 3 deep"),
        ("d", "fine"),
    ]


def test_a_damaged_archive_is_named(tmp_path):
    with pytest.raises(NpError, match=r"in\.zip cannot be used: it cannot be unpacked"):
        load_corpus(write_files(tmp_path, {"in.zip": "text"}) / "in.zip")


def test_names_that_an_archive_does_not_mark_as_utf_8_keep_their_accents(tmp_path):
    content = zipped({"Z??/a.cpp": "", "b/a.cpp": ""}).replace(b"Z??", "Zé".encode())
    assert load_corpus(write_files(tmp_path, {"in.zip": content}) / "in.zip").people == ("Zé", "b")


@pytest.mark.parametrize(
    "table",
    [
        f"name,id\n{ONE},s1234567\n",
        f"s1234567,{ONE}\n",
        f"\ufeffFirst name;Surname;ID number;Grade\r\n{ONE.replace(' ', ';')};s1234567;17\r\n",
        f"Course list\n\nEmail address\tFull name\ns1234567@example.org\t{ONE}\n".encode("utf-16"),
        f'Student,ID,SIS Login ID,Lab 1 (17)\n    Points Possible,,,10\n"{ONE}",12,s1234567,9\n',
    ],
)
def test_a_roster_opens_as_gradebooks_save_it(tmp_path, table):
    (student,) = load_roster(write_files(tmp_path, {"roster.csv": table}) / "roster.csv")
    assert student.name == ONE and "s1234567" in student.aliases and not {"17", "9"} & {*student.aliases}


def test_a_roster_joins_numbers_to_the_models_spelling(tmp_path):
    roster = [Student("Zéphlin, Quorv", ("1234567",)), Student(TWO, ("bomn",))]
    write_files(tmp_path, {"1234567_hw2.cpp": "", "bomn.cpp": ""})
    assert [student for student, _ in matched(tmp_path, [ONE], roster=roster).values()] == [ONE, TWO]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (Settings(author_pattern="("), "is not a regular expression"),
        (Settings(roster=Path("empty.csv")), "lists no one"),
        (Settings(roster=Path("absent.csv")), "Cannot read absent.csv"),
    ],
)
def test_a_bad_pattern_or_roster_is_named(tmp_path, monkeypatch, settings, cause):
    monkeypatch.chdir(write_files(tmp_path, {"empty.csv": "name,id\n", "a/a.cpp": ""}))
    with pytest.raises(NpError, match=cause):
        load_corpus(tmp_path, settings)


def test_a_name_the_other_way_round_is_someone_else_if_both_are_there(tmp_path):
    write_files(tmp_path, {"Omn Blathix_1_assignsubmission_file/a.cpp": ""})
    assert [student for student, _ in matched(tmp_path, [TWO]).values()] == [TWO]
    write_files(tmp_path, {f"{TWO}_2_assignsubmission_file/a.cpp": ""})
    assert [student for student, _ in matched(tmp_path, [TWO]).values()] == [TWO, "Omn Blathix"]


def test_canvas_knows_a_namesake_by_number_when_the_other_is_absent(tmp_path):
    write_files(tmp_path, {"omnblathix_106_1_a.cpp": ""})
    assert [*matched(tmp_path, ["omnblathix (101)", "omnblathix (106)"]).values()] == [
        ("omnblathix (106)", "")
    ]


def test_folders_that_may_be_assignments_are_pointed_out(tmp_path):
    write_files(tmp_path, {f"{task}/{name}/a.cpp": "" for task in ("sorting", "graphs") for name in "abc"})
    (warning,) = load_corpus(tmp_path).warnings
    pattern = warning.rpartition("--author-pattern ")[2].strip("'.")
    assert load_corpus(tmp_path, Settings(author_pattern=pattern)).people == ("a", "b", "c")
