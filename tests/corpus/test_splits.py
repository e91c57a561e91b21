"""Holding files out by time and by directory."""

from pathlib import Path

import numpy as np
import pytest

from np_core import Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.samples import Sample
from np_core.corpus.splits import NEVER_HELD_OUT, Split, folds_by_time
from np_core.rewrite.forms import Form
from np_core.training.dataset import analyse_corpus, make_dataset
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, cli, cli_json

STYLES = {
    style: [path.read_text() for path in sorted((EXAMPLES / "corpus" / style).iterdir())]
    for style in ("contest", "modern", "textbook")
}


@pytest.fixture(scope="module")
def yearly(tmp_path_factory):
    """Two authors write a file in each of six years. A third joins in the fourth."""
    repository = Repository.create(tmp_path_factory.mktemp("yearly"))
    for year in range(6):
        for style in list(STYLES)[: 2 + (year >= 3)]:
            files = {f"part{year % 2}/{style}{year}.cpp": STYLES[style][year]}
            repository.commit(style, files, date=f"{2010 + year}-06-01T12:00:00Z")
    return repository.root


def test_time_learns_only_from_earlier_files(yearly):
    corpus, forms = load_corpus(yearly), (Form.RAW,)
    analyses = analyse_corpus(corpus, forms, Settings(), None)
    dataset = make_dataset(corpus, analyses, forms, Settings(), split=Split.TIME)

    def years(rows):
        return {int(dataset.samples[row].name[-5]) for row in rows}

    assert dataset.fold_names == ("from 2013-06-01", "from 2014-06-01", "from 2015-06-01")
    for fold in range(3):
        assert years(dataset.held_out(fold)) == {3 + fold}
        assert years(dataset.trained_on(fold)) == set(range(3 + fold))


def test_time_tests_and_attacks_only_the_files_of_known_authors(yearly):
    report = cli_json("evaluate", yearly, "--form=raw", "--split=time", "--attack=matched", "--budget=1")
    view = report["views"]["raw"]
    assert [fold["files"] for fold in view["folds"]] == [2, 3, 3]
    assert (report["files"], view["attack"]["files"], report["accuracy"]) == (15, 8, 1)
    assert report["main_author_share"] == pytest.approx(3 / 8)
    assert report["commits"]["tested"] == 6 and report["commits"]["accuracy"] is None  # too few to state


def test_time_starts_once_there_are_two_authors_to_learn():
    labels = np.array([0] * 7 + [1] * 3)
    samples = [Sample(Path(), "", "", written=day * 86_400) for day in range(len(labels))]
    assert folds_by_time(samples, labels)[0].tolist() == [NEVER_HELD_OUT] * 8 + [0, 1]


def test_directories_are_held_out_whole(yearly, tmp_path):
    files = {f"{style}/part{n % 2}/{n}.cpp": text for style in STYLES for n, text in enumerate(STYLES[style])}
    for source, sizes in ((yearly, [7, 8]), (write_files(tmp_path, files), [9, 9])):
        folds = cli_json("evaluate", source, "--form=raw", "--split=directory")["views"]["raw"]["folds"]
        assert {fold["name"]: fold["files"] for fold in folds} == {"part0": sizes[0], "part1": sizes[1]}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--split=time"], "not from git"),
        (["--split=directory"], "no directory can be held out"),
        (["--split=directory", "--group=x"], "give only one"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(options, cause):
    assert cause in " ".join(cli("evaluate", EXAMPLES / "corpus", *options, status=2).stderr.split())
