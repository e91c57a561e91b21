"""A class with everyday names, a ring of copies and a former student's solution, reported without names."""

import csv
import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from np_cli.commands import delivery
from np_cli.formats import ReportFormat
from np_cli.output.key_file import aliases_for
from np_core.reporting.named_people import everyone_in
from np_core.reporting.pseudonyms import pseudonymized
from np_core.scanning.claims import unchecked
from np_core.scanning.exhibits import CopyExhibit
from np_core.scanning.report import Command, Report
from np_core.scanning.results import Copy, Group
from tests.classes import TASKS, work
from tests.repositories import Repository, write_files
from tests.support import cli, example

STYLES = {
    "Yuki Tanaka": "modern",
    "Emre Y\u0131ld\u0131z": "textbook",
    "Jan Müller": "contest",
    "Ada Chen": "classic-c",
}
NEWCOMERS = ("Will Case", "Priya Raman")
TEACHER = "Grace Okafor"
NAMES = re.compile(
    r"yuki|tanak|tanny|emre|y.{1,6}ld.{1,6}z\b|\bjan\b|m[^\s\"]{1,6}ller\b(?<!smaller)|\bada\b|\bchen|will.case"
    r"|priya|raman|grace|okafor|hiro|nakamura|kenji|watanabe|4481902",
    re.IGNORECASE,
)
SIGNED = "// AUTHOR: Tanny\n// see C:\\cs1\\tanakahw3.cpp\n#define TANAKAHW3_H\n" + work("modern")
FORMER = "// Name: Kenji Watanabe\n#define NAKAMURA_SOLUTION\nint watanabeCount;\n" + example("stranger")
HANDED_IN = {
    "Yuki Tanaka/tanakahw3.cpp": SIGNED,
    "Emre Y\u0131ld\u0131z/YILDIZ_hw3.cpp": f"// YILDIZ, 4481902\n{SIGNED}",
    "Will Case/tanny.cpp": SIGNED,
    "Jan Müller/main.cpp": f"// by Müller\n#define CLR(a,c) a[0]=c\n{work('contest')}".encode("cp1252"),
    "Ada Chen/chenhw3.cpp": work("classic-c"),
    "Ada Chen/tanny notes.cpp": b"\0\1",
    "Priya Raman/main.cpp": FORMER,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    Repository.create(folder).git("config", "user.name", TEACHER)
    for name, style in STYLES.items():
        past = {f"{name.split()[1].lower()}{task}.cpp": f"// {name}\n{work(style, task)}" for task in TASKS}
        write_files(folder / "past" / name, past)
    write_files(folder / "in", HANDED_IN)
    write_files(folder / "old", {"Hiro Nakamura/nakamurahw3.cpp": FORMER})
    return folder


@pytest.fixture(scope="module")
def outputs(course):
    also = [f"--also={name}=out/{name}" for name in ReportFormat]
    options = ("--train-on=past", "--known=old", "--min-share=0", "--pseudonym-key=key.csv")
    result = cli("scan", "in", *options, *also, cwd=course)
    texts = {file.name: file.read_text() for file in (course / "out").iterdir()}
    texts["html"] = html.unescape(re.sub("</?(mark|i|span)( [^>]*)?>", "", texts["html"]))
    return texts | {"stderr": result.stderr}


def people_in_key(path):
    return {row["alias"]: row["name"] for row in csv.DictReader(path.read_text().splitlines())}


def test_no_format_keeps_a_name(outputs):
    assert {name: found for name, text in outputs.items() if (found := NAMES.findall(text))} == {}
    assert "CLR(a,c)" in outputs["html"]


def test_copies_and_groups_lead_to_the_files_and_the_people(course, outputs):
    scan = json.loads(outputs["json"])
    people = people_in_key(course / "key.csv")
    claimed = {file["path"]: file["claimed"] for file in scan["files"]}
    assert len(claimed) == len(HANDED_IN)
    (group,) = scan["groups"]
    assert [claimed[path] for path in group["paths"]] == group["claimed"]
    assert {people[alias].split()[0] for alias in group["claimed"]} == {"Yuki", "Emre", "Will"}
    (known,) = (copy for copy in scan["copies"] if copy["is_of_known"] and copy["is_flagged"])
    assert people[claimed[known["paths"][0]]] == "Priya Raman"


def test_the_key_has_the_class_and_not_gits_user(course, outputs):
    assert set(people_in_key(course / "key.csv").values()) == {*STYLES, *NEWCOMERS}


def test_nor_has_it_gits_user_where_no_claim_is_checked(course, tmp_path):
    key = tmp_path / "key.csv"
    cli("robustness", course / "in", "--train-on=past", "--budget=1", "--pseudonym-key", key, cwd=course)
    assert set(people_in_key(key).values()) == {*STYLES, *NEWCOMERS}


def class_of(*names):
    claims = tuple(unchecked(name, 0, "nothing was handed in") for name in names)
    return Report(Command.SCAN, None, None, (), claims, people=names, is_class=True)


def test_no_order_follows_the_real_names():
    aliases = {"Ann": "person-03", "Bob": "person-02", "Cyd": "person-01"}

    def copy(first, second, share, **fields):
        return Copy((f"{first}/a.c", f"{second}/a.c"), share, (first, second), **fields)

    report = replace(
        class_of(*aliases),
        copies=(
            copy("Ann", "Bob", 0.5),
            copy("Ann", "Cyd", 0.5),
            copy("Bob", "Cyd", 0.9, is_flagged=False),
        ),
        copy_exhibits=(CopyExhibit(("a", "b"), (((1,), (2,)),)), CopyExhibit(("a", "c")), CopyExhibit()),
        groups=(Group(("Ann/a.c", "Bob/a.c", "Cyd/a.c"), tuple(aliases)),),
        matching="Not on the roster: Ann, Bob, Cyd.",
    )
    hidden = pseudonymized(report, aliases)
    assert hidden.copies == (
        copy("person-01", "person-03", 0.5),
        copy("person-02", "person-03", 0.5),
        copy("person-01", "person-02", 0.9, is_flagged=False),
    )
    assert hidden.copy_exhibits[:2] == (CopyExhibit(("c", "a")), CopyExhibit(("b", "a"), (((2,), (1,)),)))
    assert hidden.groups[0].claimed == ("person-01", "person-02", "person-03")
    assert hidden.matching == "Not on the roster: person-01, person-02, person-03."


def test_runs_that_share_a_new_key_all_decode_by_it(tmp_path):
    key = tmp_path / "keys" / "key.csv"
    reports = [class_of("in every section", f"first of {run}", f"second of {run}") for run in range(8)]
    with ThreadPoolExecutor(len(reports)) as pool:
        given = list(pool.map(aliases_for, reports, [key] * len(reports)))
    people = people_in_key(key)
    assert sorted(people.values()) == sorted(set().union(*map(everyone_in, reports)))
    for aliases in given:
        assert [people[alias] for alias in aliases.values()] == list(aliases)


def test_a_run_keeps_the_rows_that_another_added_while_it_scanned(course, tmp_path, monkeypatch):
    key = tmp_path / "key.csv"
    make_report = delivery.make_report

    def overtaken(*arguments):
        aliases_for(class_of("Bo Lee"), key)
        return make_report(*arguments)

    monkeypatch.setattr(delivery, "make_report", overtaken)
    cli("scan", "in", "--train-on=past", "--pseudonym-key", key, cwd=course)
    people = people_in_key(key)
    assert people.pop("person-01") == "Bo Lee"
    assert set(people.values()) == {*STYLES, *NEWCOMERS}


def test_a_key_that_has_gits_user_from_an_earlier_release_stays_as_it_is(tmp_path):
    content = f"alias,name\nperson-01,Ada Chen\nperson-02,{TEACHER}\n"
    key = write_files(tmp_path, {"key.csv": content}) / "key.csv"
    assert aliases_for(class_of("Ada Chen"), key) == {"Ada Chen": "person-01"}
    assert list(tmp_path.iterdir()) == [key]
    assert aliases_for(class_of("Bo Lee"), key) == {"Bo Lee": "person-03"}
    assert key.read_text() == f"{content}person-03,Bo Lee\n"
