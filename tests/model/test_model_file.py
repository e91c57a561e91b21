import random

import numpy as np
import pytest

import np_core
from np_core.model.model_file import FORMAT_VERSION
from tests.model_files import array_with, card_with, rewritten, templates_with
from tests.support import EXAMPLES, QUESTIONED, ROOT, by_name, cli, cli_json, forget_results

RELEASED = sorted((ROOT / "tests" / "released").glob("*.npz"))


def test_saved_model_predicts_as_it_did(model, model_file):
    assert np_core.scan(QUESTIONED, model=np_core.load_model(model_file)) == np_core.scan(
        QUESTIONED, model=model
    )


def test_same_corpus_gives_the_same_bytes_whatever_the_jobs(model_file, tmp_path):
    forget_results()
    cli("train", EXAMPLES / "corpus", "--output", tmp_path / "again.npz", "--jobs", "2", PYTHONHASHSEED="7")
    assert (tmp_path / "again.npz").read_bytes() == model_file.read_bytes()


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_every_released_format_opens_and_predicts(path):
    (file,) = np_core.scan(QUESTIONED / "textbook.cpp", model=np_core.load_model(path)).files
    assert file.candidates[0].author == "textbook"


def test_released_counts_of_habits_still_back_findings():
    model = np_core.load_model(RELEASED[0].with_name("format-1-habits.npz"))
    (file,) = np_core.scan(QUESTIONED / "textbook.cpp", model=model).files
    assert any("in 3 of" in finding.message for finding in file.findings)


def test_released_languages_open_whole():
    card = np_core.load_model(RELEASED[0].with_name("format-3-languages.npz")).card
    assert [card.has_seen(author, "c") for author in ("textbook", "tidy")] == [False, True]


def test_the_current_format_is_among_them():
    assert f"format-{FORMAT_VERSION}" in [path.stem for path in RELEASED]


@pytest.mark.parametrize("version", ["normalizer_version", "feature_version"])
def test_model_of_older_rules_predicts_with_a_warning(model_file, tmp_path, version):
    old = rewritten(model_file, tmp_path / "old.npz", card_with(**{version: 0}))
    report = cli_json("scan", QUESTIONED, "--model", old)
    assert by_name(report)["modern.cpp"]["author"] == "modern"
    assert report["model"]["stale"]
    assert (
        f"np-cli train {EXAMPLES / 'corpus'} --output {old}" in cli("scan", QUESTIONED, "--model", old).stderr
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (card_with(format=99), "later release"),
        (card_with(authors=["a", "b"]), "templates.json is not valid"),
        (templates_with(locals=['x; system("id")']), "locals"),
        (templates_with(functions=["f\n"]), "functions"),
        (templates_with(includes=["/etc/passwd"]), "not a standard header"),
        (templates_with(typedefs=["int x ; int y"]), "typedefs"),
        (templates_with(constants=["int x = fork()"]), "constants"),
        (array_with("raw/0/files", lambda files: files[:2]), "files is not valid"),
        (array_with("raw/0/levels", lambda levels: levels + 99), "levels is not valid"),
        (card_with(background=None), "joint is not valid"),
        (card_with(verdict="other"), "verdict"),
        ({"model.json": lambda _: "[]"}, "damaged"),
        (array_with("folds", lambda folds: folds + 9), "folds is not valid"),
        (array_with("raw/profiles", lambda profiles: profiles + 9), "profiles is not valid"),
        (array_with("raw/0/absences", lambda it: it * np.nan), "absences is not valid"),
        (array_with("habits/authors", lambda authors: authors + 9), "habits is not valid"),
        (array_with("habits/starts", lambda starts: np.maximum(starts, starts[::-1])), "habits is not valid"),
        (array_with("base", lambda _: np.array([print], object)), "allow_pickle"),
    ],
)
def test_hostile_model_is_refused(model_file, tmp_path, changes, cause):
    with pytest.raises(np_core.NpError, match=cause):
        np_core.load_model(rewritten(model_file, tmp_path / "bad.npz", changes))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (array_with("raw/0/intercepts", lambda intercepts: intercepts[:1]), "intercepts is not valid"),
        (array_with("raw/0/weights/authors", lambda authors: authors + 9), "weights is not valid"),
        (array_with("raw/0/scales", lambda scales: scales * np.nan), "scales is not valid"),
    ],
)
def test_hostile_model_of_format_1_is_refused(tmp_path, changes, cause):
    with pytest.raises(np_core.NpError, match=cause):
        np_core.load_model(rewritten(RELEASED[0].with_name("format-1.npz"), tmp_path / "bad.npz", changes))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_model_is_the_same_when_saved_again(path, tmp_path):
    np_core.save_model(old := np_core.load_model(path), tmp_path / "again.npz")
    assert np_core.load_model(tmp_path / "again.npz").identity == old.identity


@pytest.mark.parametrize("seed", range(10))
def test_damaged_model_is_refused(model_file, tmp_path, seed):
    data, chance = model_file.read_bytes(), random.Random(seed)
    at = chance.randrange(len(data))
    (tmp_path / "bad.npz").write_bytes(data[:at] + (chance.randbytes(200) + data[at + 200 :]) * (seed % 2))
    with pytest.raises(np_core.NpError, match="damaged"):
        np_core.load_model(tmp_path / "bad.npz")


def test_released_confusion_matrix_opens_whole():
    card = np_core.load_model(RELEASED[0].with_name("format-1-confusion.npz")).card
    assert card.views[card.verdict].confusion == ((0, 0, 3), (1, 1, 3))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_every_released_model_gives_an_html_report(path):
    page = cli("scan", QUESTIONED / "textbook.cpp", "--model", path, "--format=html", "--budget=2").stdout
    assert ("This model file holds none" in page) != ('<table class="matrix">' in page)


def test_a_command_checks_a_model_whole_whenever_its_file_is_new(model_file, tmp_path):
    path = rewritten(model_file, tmp_path / "model.npz", {})
    first = cli_json("scan", QUESTIONED, "--model", path)
    assert (
        cli_json("scan", QUESTIONED, "--model", path, "--max-findings=7")["files"][0]["views"]
        == first["files"][0]["views"]
    )
    rewritten(model_file, path, array_with("raw/0/absences", lambda it: it * np.nan))
    assert "absences is not valid" in cli("scan", QUESTIONED, "--model", path, status=2).stderr


def test_released_past_work_opens_whole():
    past = np_core.load_model(RELEASED[0].with_name("format-3-past-work.npz")).past_work
    assert past.catalog.names[0] == "contest/brackets.cpp" and len(past.run_sets()) == 6
    quote = past.catalog.quotes[0][0]
    lines = (EXAMPLES / "corpus" / past.catalog.names[quote.file]).read_text().split("\n")
    assert lines[quote.line - 1] == quote.text
