"""Adversarial training, and the gradient attacks on the linear model."""

import numpy as np
import pytest

import np_core
from np_core.attacks.gradients import ATTACKS, Norm, surfaces_of
from np_core.attacks.modes import Mode
from np_core.attacks.search import Goal
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.move import Family
from np_core.training.fold_fitting import Augmentation, fit_each
from np_core.training.hardening import UNSEEN_MOVES, Defence, augmentation_for
from tests.support import EXAMPLES, cli, cli_json
from tests.training.test_learning import CORPUS, copy_corpus, dataset_of

TWO_FOLDS = "/(g?)"
SETTINGS = np_core.Settings()


@pytest.fixture(scope="module")
def dataset():
    return dataset_of(CORPUS)


def test_training_plays_only_what_the_form_leaves_and_never_the_unseen_moves():
    respelling = {move.id for move in MOVES.values() if move.family is Family.WIDE}
    assert set(UNSEEN_MOVES) < respelling
    raw, standard, strict = (set(Defence(True).trial(form).moves) for form in Form)
    assert raw == {move.id for move in Mode.WIDE.moves} - set(UNSEEN_MOVES)
    assert "rename-variable" in standard and "for-to-while" not in standard
    assert strict == respelling - set(UNSEEN_MOVES)


def test_attacked_files_are_learned_by_the_fits_that_have_their_originals(dataset):
    rows, others, form = dataset.trained_on(0), dataset.held_out(0), Form.STANDARD
    augmentation = augmentation_for(Defence(True, rounds=1), dataset, form, rows, SETTINGS, None)
    assert {row for row, _ in augmentation.variants} == set(rows)
    plain, hardened = (
        list(fit_each(dataset, form, [rows, others], SETTINGS, None, given))
        for given in (Augmentation(), augmentation)
    )

    def lead(scorer):
        goals = ((Goal(dataset.labels[row]), features) for row, features in augmentation.variants)
        return np.mean([goal.distance(scorer.score(features).by_author) for goal, features in goals])

    assert lead(hardened[0]) > lead(plain[0])
    assert np.array_equal(plain[1].vocabulary, hardened[1].vocabulary)
    assert np.array_equal(plain[1].weights.values, hardened[1].weights.values)


def test_adversarial_flag_trains_and_evaluates(tmp_path):
    corpus = copy_corpus(tmp_path / "corpus", "contest", "classic-c")
    options = ("--adversarial", "--form", "standard", "--group", TWO_FOLDS)
    cli("train", corpus, *options, "--output", tmp_path / "model.npz")
    assert "--adversarial" in np_core.load_model(tmp_path / "model.npz").card.training_arguments
    report = cli_json("evaluate", corpus, *options, "--attack", "wide", "--budget", "5", "--sample", "3")
    view = report["views"]["standard"]
    assert view["accuracy"] >= 0.8 and view["attack"]["files"] == view["unseen_moves"]["files"] == 3


@pytest.mark.parametrize("attack", ATTACKS, ids=lambda it: f"{it.method}-{it.norm}-{it.radius}")
@pytest.mark.parametrize("target", [None, 3])
def test_gradient_attack_gains_and_keeps_to_its_radius(dataset, model, attack, target):
    scorer, features = model.scorers[Form.STANDARD][-1], dataset.features[Form.STANDARD][0]
    surface, goal = surfaces_of(scorer)(features), Goal(0, target)
    before = surface.at(surface.point)[0]
    np.testing.assert_allclose(before, scorer.score(features).by_author, atol=1e-6)
    change, length = attack.run(surface, goal) - surface.point, np.linalg.norm(surface.point)
    sizes = {
        Norm.MAXIMUM: np.abs(change).max() * np.sqrt(np.count_nonzero(surface.point)) / length,
        Norm.EUCLIDEAN: np.linalg.norm(change) / length,
        Norm.COUNT: np.count_nonzero(change),
    }
    assert sizes[attack.norm] <= attack.radius + 1e-9
    assert goal.distance(surface.at(surface.point + change)[0]) < goal.distance(before)


def test_white_box_report_says_what_it_is():
    said = cli("evaluate", EXAMPLES / "corpus", "--form", "strict", "--white-box", "--sample", "6").stdout
    assert "on 6 files" in said and "need not be a program" in said and "greedy" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pgd": 0.1}, "LSTM alone"),
        ({"pgd": np.nan}, "0 or more"),
        ({"learner": "rf", "white_box": True}, "no gradient"),
    ],
)
def test_options_that_do_not_fit_the_learner_are_named(options, cause):
    with pytest.raises(np_core.NpError, match=cause):
        np_core.evaluate(CORPUS, **options)
