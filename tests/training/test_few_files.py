"""Models of people with a file or two, and what must not leak into a stored accuracy."""

from dataclasses import replace

import numpy as np
import pytest

import np_core
from np_core.features.fingerprints import fingerprint
from np_core.rewrite.forms import Form
from np_core.training import hardening
from tests.comparing.test_compare import OTHER_CONTESTANT, STARTER
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED, by_name, cli, cli_json, example
from tests.training.test_learning import copy_corpus

CORPUS = EXAMPLES / "corpus"
STYLES = sorted(it.name for it in CORPUS.iterdir())


def text(style, task):
    return (CORPUS / style / f"{task}.cpp").read_text()


def test_one_file_each_is_enough_and_no_accuracy_is_made_up(tmp_path):
    write_files(tmp_path / "past", {f"{style}/a.cpp": text(style, "brackets") for style in STYLES})
    assert (
        "No one has a second, different file" in cli("train", "past", "-o", "model.npz", cwd=tmp_path).stdout
    )
    files = {"modern/own.cpp": example("modern"), "contest/swapped.cpp": example("textbook")}
    write_files(tmp_path / "new", files)
    report = cli_json("scan", "new", "--model=model.npz", "--also=html=a.html", "--sample=0", cwd=tmp_path)
    assert (report["model"]["accuracy"], report["warnings"]) == (None, [])
    assert {name: (file["author"], file["check"]) for name, file in by_name(report).items()} == {
        "own.cpp": ("modern", "consistent"),
        "swapped.cpp": ("textbook", "mismatch"),
    }


def test_a_student_with_two_past_files_can_be_found_out(tmp_path):
    write_files(
        tmp_path / "past/student", {f"{it}.cpp": text("contest", it) for it in ("brackets", "gcd_list")}
    )
    write_files(
        tmp_path / "new/student", {"own.cpp": text("contest", "grid_paths"), "bought.cpp": OTHER_CONTESTANT}
    )
    report = by_name(cli_json("scan", "new", "--train-on=past", cwd=tmp_path))
    assert (report["own.cpp"]["check"], report["bought.cpp"]["check"]) == ("consistent", "mismatch")


@pytest.mark.parametrize("command", [["evaluate"], ["audit"], ["train", "--adversarial", "-o", "model.npz"]])
def test_what_needs_a_rival_says_so(tmp_path, command):
    copy_corpus(tmp_path / "past", "contest")
    assert (
        "at least 2 authors, and there is only contest"
        in cli(*command, "past", cwd=tmp_path, status=2).stderr
    )


def test_what_the_whole_class_was_given_counts_as_common(tmp_path):
    write_files(tmp_path / "past", {f"{style}/a.cpp": STARTER + text(style, "brackets") for style in STYLES})
    write_files(tmp_path, {"a.cpp": STARTER + OTHER_CONTESTANT})
    (file,) = np_core.scan(tmp_path / "a.cpp", model=np_core.train(tmp_path / "past").model).files
    assert (file.author, file.seen_in_training) == (None, False)


@pytest.mark.parametrize("past", [["brackets", "gcd_list"], ["brackets", "gcd_list", "grid_paths"]])
def test_an_author_s_template_makes_no_copy(tmp_path, past):
    template = (
        STARTER + "long long warm = [] { Fenwick tree(9); tree.add(1, 2); return tree.range(0, 3); }();\n"
    )
    write_files(tmp_path / "past", {f"contest/{task}.cpp": template + text("contest", task) for task in past})
    copy_corpus(tmp_path / "past", "modern")
    edited = template + text("contest", "gcd_list").replace("return 0;", 'puts("");')
    write_files(tmp_path / "new", {"a.cpp": template + text("contest", "count_primes"), "b.cpp": edited})
    new, copy = np_core.scan(tmp_path / "new", model=np_core.train(tmp_path / "past").model).files
    assert (new.author, new.seen_in_training, copy.seen_in_training) == ("contest", False, True)


@pytest.mark.parametrize("seed", range(3))
def test_folds_keep_together_whatever_scan_takes_for_a_copy(seed):
    random = np.random.default_rng(seed)
    files = [np.unique(random.integers(2**32, size=200, dtype=np.uint32)) for _ in range(60)]
    for row in range(0, 60, 6):  # edited copies, from slight to whole
        files[row + 1] = np.union1d(files[row][: 70 + 2 * row], files[row + 1][: 130 - 2 * row])
    fingerprints, groups = fingerprint(files, [str(row // 6) for row in range(60)])
    pairs = [(row, other) for row in range(60) for other in np.flatnonzero(fingerprints.likeness(files[row]))]
    assert 60 + 8 < len(pairs) < 60 + 20
    assert all(groups[row] == groups[other] for row, other in pairs)


def test_a_pruned_file_is_not_learned_but_still_counts_against_the_accuracy(tmp_path):
    write_files(
        copy_corpus(tmp_path, "contest", "modern", "textbook"), {"contest/planted.cpp": example("modern")}
    )
    card = np_core.train(tmp_path, form="standard", prune=True).model.card
    assert (card.files, card.answer.accuracy) == (18, 18 / 19)


def test_each_fold_is_hardened_against_a_model_that_never_saw_it(tmp_path, monkeypatch):
    attacked, variants = [], hardening._variants

    def recorded(dataset, form, rows, opponent, trial, *others):
        attacked.append((len(rows), opponent.scorers[form].files.sum()))
        return variants(dataset, form, rows[:1], opponent, replace(trial, queries=2), *others)

    monkeypatch.setattr(hardening, "_variants", recorded)
    model = np_core.train(copy_corpus(tmp_path, "contest", "modern"), form="strict", adversarial=True).model
    assert attacked[::2] == [(size, size) for size in (it.files.sum() for it in model.scorers[Form.STRICT])]
    assert np_core.scan(QUESTIONED / "modern.cpp", model=model).files[0].candidates[0].author == "modern"
