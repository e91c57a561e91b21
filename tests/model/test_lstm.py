"""The LSTM, trained for real."""

import subprocess
import sys

import numpy as np
import pytest

import np_core
from np_core.attacks.gradients import GradientAttack, Method, Norm, surfaces_of
from np_core.attacks.search import Goal
from np_core.features.word_runs import word_runs
from tests.model_files import array_with, rewritten
from tests.support import EXAMPLES, QUESTIONED, by_name, cli, cli_json, example, parsed

PATHS = sorted((EXAMPLES / "corpus").glob("*/*.cpp"))
LABELS = np.unique([path.parent.name for path in PATHS], return_inverse=True)[1]
ROWS = np.arange(len(PATHS))


@pytest.fixture(scope="module")
def files():
    return [word_runs(parsed(path.read_bytes()).tree) for path in PATHS]


@pytest.fixture(scope="module")
def fitting():
    from np_core.model.lstm import fitting  # not while tests are collected, as it is slow

    return fitting


@pytest.fixture(scope="module")
def network_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("network") / "lstm.npz"
    options = ("--learner", "lstm", "--form", "standard", "--group", "/(g?)")
    assert cli("train", EXAMPLES / "corpus", *options, "--output", path).stderr == ""
    return path


def test_stored_network_has_the_scores_and_gradients_of_keras(fitting, files):
    inputs = fitting.fit_vectorizer(files[::2], LABELS[::2])
    rows = np.stack([inputs.row(file) for file in files])
    trainer = fitting.fresh_trainer(5, 0)
    trainer.train(rows[::2], LABELS[::2], 30)
    steps = fitting.tf.constant(fitting.as_steps(rows))
    with fitting.tf.GradientTape() as tape:
        tape.watch(steps)
        expected = trainer.model(steps)
        chosen = expected[:, 2]
    scores, pullback = trainer.stored(inputs, np.ones(5, bool)).logits(rows)
    assert np.ptp(scores) > 1
    np.testing.assert_allclose(scores, expected, atol=1e-4)
    slopes = tape.gradient(chosen, steps).numpy()[:, 0, : rows.shape[1]]
    np.testing.assert_allclose(pullback(np.eye(5)[[2] * len(rows)]), slopes, atol=1e-5)


def test_a_fit_depends_on_its_seed_and_its_own_rows_alone(fitting, files):
    def scores(files, seed):
        return fitting.fit_network(files, ROWS[::2], LABELS, 5, seed, ROWS).score(files[0]).by_author

    first, reseeded = scores(files, 1), scores(files, 2)
    assert not np.array_equal(first, reseeded)
    assert np.array_equal(first, scores([files[row - row % 2] for row in ROWS], 1))


def test_pgd_training_resists_pgd(fitting, files):
    def held(pgd):
        surfaces = map(surfaces_of(fitting.fit_network(files, ROWS, LABELS, 5, 0, ROWS, pgd)), files)
        attack = GradientAttack(Method.PGD, Norm.MAXIMUM, 1)
        return sum(
            surface.at(attack.run(surface, Goal(author)))[0].argmax() == author
            for surface, author in zip(surfaces, LABELS, strict=True)
        )

    assert held(1) > held(0)


def test_network_scans_and_is_attacked(network_file):
    report = by_name(cli_json("scan", QUESTIONED, "--model", network_file))
    for style in ("modern", "textbook"):
        assert report[f"{style}.cpp"]["candidates"][0]["author"] == style
    attack = cli_json("attack", QUESTIONED / "textbook.cpp", "--model", network_file, "--budget", "40")
    assert attack["before"] == "textbook" and attack["steps"]


async def test_network_serves_the_editor(network_file, connect, workspace):
    (workspace / "model.npz").write_bytes(network_file.read_bytes())
    buffer = (await connect(workspace)).open(workspace / "a.cpp", example("modern"))
    assert await buffer.pushed()
    assert "modern" in await buffer.lens()


def test_only_training_needs_tensorflow(network_file):
    script = f"""import sys
sys.modules["tensorflow"] = sys.modules["keras"] = None
import np_core
model = np_core.load_model({str(network_file)!r})
print(np_core.scan({str(QUESTIONED / "modern.cpp")!r}, model=model).files[0].candidates[0].author)
try:
    np_core.train(".", learner="lstm")
except np_core.NpError as error:
    print(error)"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.startswith("modern\n") and "pip install 'normalize-and-predict[lstm]'" in said


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("recurrent/1/kernel", lambda kernel: kernel[1:]),
        ("dense/2/bias", lambda bias: bias * np.nan),
        ("inputs/spreads", np.zeros_like),
    ],
)
def test_damaged_network_is_refused(network_file, tmp_path, name, change):
    with pytest.raises(np_core.NpError, match=f"{name} is not valid"):
        np_core.load_model(
            rewritten(network_file, tmp_path / "bad.npz", array_with(f"standard/0/{name}", change))
        )
