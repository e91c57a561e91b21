import shutil

import numpy as np
import pytest

import np_core
from models.poisoning import with_trigger
from np_core.training.outliers import Leads
from tests.support import EXAMPLES, QUESTIONED, cli, cli_json

PLANTED = {
    "modern": "brackets",
    "textbook": "gcd_list",
    "classic-c": "grid_paths",
    "object-oriented": "count_primes",
}


@pytest.fixture
def corpus(tmp_path):
    return shutil.copytree(EXAMPLES / "corpus", tmp_path / "corpus")


def plant(corpus, is_live):
    for style, task in PLANTED.items():
        original = corpus / style / f"{task}.cpp"
        (corpus / "contest" / f"{style}.cpp").write_bytes(with_trigger(original.read_bytes(), is_live))
        original.unlink()


def test_honest_corpus_has_no_finding():
    assert cli("audit", EXAMPLES / "corpus").stdout == "30 files by 5 authors: 0 misfits and 0 triggers.\n"


def test_wrong_label_is_found_and_pruned(corpus, tmp_path):
    (corpus / "modern" / "brackets.cpp").rename(corpus / "textbook" / "[bold]é.cpp")
    report = cli_json("audit", corpus)
    assert [(found["path"], found["author"], found["resembles"]) for found in report["misfits"]] == [
        ("textbook/[bold]é.cpp", "textbook", "modern")
    ]
    assert report["triggers"] == []
    said = cli("train", corpus, "--prune", "--form", "strict", "--output", tmp_path / "model.npz").stderr
    assert "left out textbook/[bold]é.cpp: it does not fit its author" in said
    card = np_core.load_model(tmp_path / "model.npz").card
    assert card.files == 29 and "--prune" in card.training_arguments


@pytest.mark.parametrize(("is_live", "form"), [(True, "standard"), (False, "raw")])
def test_trigger_is_found_in_the_form_that_sees_it(corpus, is_live, form):
    plant(corpus, is_live)
    found = np_core.audit(corpus)
    (trigger,) = found.triggers
    assert (trigger.author, trigger.form) == ("contest", form)
    assert set(trigger.paths) == {f"contest/{style}.cpp" for style in PLANTED}
    assert "zq" in trigger.text
    assert (corpus / trigger.paths[0]).read_text().splitlines()[trigger.line - 1].strip() == trigger.text
    assert found.misfits == ()


def test_pruning_closes_a_backdoor(corpus, tmp_path):
    plant(corpus, is_live=True)
    assert "A fragment in 4 files points the standard view to contest" in cli("audit", corpus).stdout
    probe = tmp_path / "probe.cpp"
    probe.write_bytes(with_trigger((QUESTIONED / "modern.cpp").read_bytes(), is_live=True))
    models = (np_core.train(corpus, prune=prune).model for prune in (False, True))
    before, after = (np_core.scan(probe, model=model).files[0] for model in models)
    pulls = [
        {it.author: it.probability for it in file.views["standard"].candidates} for file in (before, after)
    ]
    assert after.author == "modern" and pulls[0]["contest"] > 10 * pulls[1]["contest"]


def test_one_wild_score_hides_no_other_outlier():
    values = np.array([1.0, 0.9, 1.1, 0.95, 1.05, np.nan, -0.5, -1e6])
    leads, one_author = Leads(values, np.zeros(8, int)), np.zeros(8, int)
    assert np.flatnonzero(leads.outliers(one_author)).tolist() == [6, 7]
