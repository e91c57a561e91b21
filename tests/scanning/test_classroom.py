"""A folder for each student, in past work and in what is handed in."""

import re

import pytest

import np_core
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED, ROOT, by_name, cli, cli_json, example

CORPUS = EXAMPLES / "corpus"


@pytest.fixture(scope="module")
def submissions(tmp_path_factory):
    files = {
        "modern/week 1/honest.cpp": example("modern"),
        "modern/tiny.cpp": "int main() {}",
        "Contest/disguised.cpp": example("disguised"),
        "classic-c/swapped.cpp": example("textbook"),
        "classic-c/bought.cpp": example("stranger"),
        "textbook/own.cpp": example("textbook"),
        "textbook/borrowed.cpp": example("modern"),
        "newcomer/first.cpp": example("modern"),
        "loose.cpp": example("modern"),
    }
    return write_files(tmp_path_factory.mktemp("submissions"), files)


@pytest.fixture(scope="module")
def report(submissions):
    return cli_json("scan", submissions, "--train-on", CORPUS)


def test_each_file_is_checked_against_its_folder(report):
    assert {name: (file["claimed"], file["check"]) for name, file in by_name(report).items()} == {
        "honest.cpp": ("modern", "consistent"),
        "tiny.cpp": ("modern", "inconclusive"),
        "disguised.cpp": ("contest", "consistent"),
        "swapped.cpp": ("classic-c", "mismatch"),
        "bought.cpp": ("classic-c", "mismatch"),
        "own.cpp": ("textbook", "consistent"),
        "borrowed.cpp": ("textbook", "mismatch"),
        "first.cpp": ("newcomer", "inconclusive"),
        "loose.cpp": (None, None),
    }


def test_mismatches_are_ranked_by_their_fit(report):
    ranked = sorted((file["rank"], file["claimed_probability"]) for file in report["files"] if file["rank"])
    ranks, fits = zip(*ranked, strict=True)
    assert ranks == (1, 2, 3) and list(fits) == sorted(fits)


def test_a_students_files_are_pooled_and_honest_ones_hide_nothing(report):
    checks = {claim["claimed"]: (claim["check"], claim["files"]) for claim in report["claims"]}
    assert list(checks)[:2] == ["classic-c", "textbook"]
    assert checks["classic-c"] == ("mismatch", 2) and checks["modern"] == ("consistent", 2)
    assert checks["textbook"][0] != "consistent" and checks["newcomer"] == ("inconclusive", 1)


def test_one_students_folder_can_be_named_alone(submissions):
    text = cli("scan", submissions / "classic-c", "--train-on", CORPUS, "--all").stdout
    assert text.index("- #1") < text.index("- #2") < text.index("All files together")


def test_a_model_that_cannot_accuse_is_not_passed_off_as_no_mismatch(submissions):
    report = cli_json(
        "scan", submissions / "textbook", "--model", ROOT / "tests/released/format-1-forest.npz"
    )
    assert by_name(report)["borrowed.cpp"]["check"] == "inconclusive"
    assert "cannot tell a mismatch from chance" in report["warnings"][-1]


def test_a_disguise_changes_neither_the_shortlist_nor_what_the_name_rests_on(model, tmp_path):
    attack = np_core.attack(QUESTIONED / "textbook.cpp", model=model, form="standard", budget=60)
    (tmp_path / "a.cpp").write_text(attack.text)
    paths = QUESTIONED / "textbook.cpp", tmp_path / "a.cpp"
    before, after = (np_core.scan(path, model=model).files[0] for path in paths)
    assert attack.steps and before.views["standard"] != after.views["standard"]
    assert (
        (before.shortlist, before.rests_on)
        == (after.shortlist, after.rests_on)
        == (("textbook",), "structure")
    )


def test_loose_files_are_attributed_unless_most_have_an_authors_name(model_file):
    report = cli_json("scan", QUESTIONED, "--model", model_file)
    assert report["claims"] == []
    assert re.search(r"disguised\.cpp +contest", cli("scan", QUESTIONED, "--model", model_file).stdout)
