import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

import np_core
from np_core.corpus.loading import load_corpus
from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.model.calibration import calibrate
from np_core.model.common.odds import Odds
from np_core.model.common.scores import Scores
from np_core.model.disguise import misleads_standard, suspicion, suspicion_bar
from np_core.model.linear.fitting import Prior, fit_profiles
from np_core.model.scorer_arrays import flatten
from np_core.rewrite.forms import Form
from np_core.system.languages import Language
from np_core.training.dataset import analyse_corpus, make_dataset
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED

CORPUS = EXAMPLES / "corpus"


def copy_corpus(root, *styles):
    for style in styles:
        shutil.copytree(CORPUS / style, root / style)
    return root


def dataset_of(folder, **settings):
    corpus, settings = load_corpus(folder), np_core.Settings(**settings)
    return make_dataset(corpus, analyse_corpus(corpus, tuple(Form), settings, None), tuple(Form), settings)


def test_training_needs_no_findings_to_learn_files_as_hiding_would_leave_them():
    corpus, settings = load_corpus(CORPUS), np_core.Settings()
    corpus = replace(corpus, samples=corpus.samples[::6])
    alone = analyse_corpus(corpus, tuple(Form), settings, None, as_hidden=True)
    surveyed = analyse_corpus(corpus, tuple(Form), settings, None, findings=True)
    for file, with_findings in zip(alone, surveyed, strict=True):
        assert file.survey is None and len(file.as_hidden)
        assert np.array_equal(file.as_hidden, with_findings.survey.as_hidden.features)


def test_examples_are_attributed_through_a_disguise(model):
    authors = {
        file.path.rpartition("/")[2]: file.author for file in np_core.scan(QUESTIONED, model=model).files
    }
    assert authors == {
        "disguised.cpp": "contest",
        "modern.cpp": "modern",
        "stranger.cpp": None,
        "textbook.cpp": "textbook",
    }


def test_trained_file_and_its_edits_are_scored_by_a_model_that_never_saw_it(tmp_path):
    # Only a model that saw the mislabelled file would give it to its label.
    corpus = copy_corpus(tmp_path / "corpus", "contest", "modern", "textbook")
    original = (QUESTIONED / "modern.cpp").read_text()
    write_files(corpus, {"contest/planted.cpp": original})
    edited = re.sub(r"\bvalues\b", "xs", original).replace("int main() {", "int main() { std::cerr << 1;")
    assert edited != original
    write_files(
        tmp_path / "new",
        {"a.cpp": original, "b.cpp": edited, "c.cpp": (QUESTIONED / "textbook.cpp").read_text()},
    )
    files = np_core.scan(tmp_path / "new", model=np_core.train(corpus).model).files
    assert [(file.seen_in_training, file.candidates[0].author) for file in files] == [
        (True, "modern"),
        (True, "modern"),
        (False, "textbook"),
    ]


@pytest.mark.parametrize("group", [None, r"/(.)"])
def test_duplicates_are_never_on_both_sides(tmp_path, group):
    copy_corpus(tmp_path, "contest", "modern")
    for number, path in enumerate(sorted((tmp_path / "modern").iterdir())):
        write_files(
            tmp_path, {f"modern/{number}-copy.cpp": "// a copy\n" + path.read_text().replace("\n", "\r\n")}
        )
    dataset = dataset_of(tmp_path, group=group)
    assert len(set(dataset.duplicate_groups)) == 12
    for fold in range(len(dataset.fold_names)):
        held_out, trained_on = (
            {dataset.features[Form.STANDARD][row].tobytes() for row in rows}
            for rows in (dataset.held_out(fold), dataset.trained_on(fold))
        )
        assert held_out and trained_on and not held_out & trained_on


def test_base_code_is_no_one_s_style(tmp_path):
    starter = "".join(
        f"double starter{n}(double z) {{ while (z > {n}.5) z /= {n + 2}; return z; }}\n" for n in range(9)
    )
    calls = "double warm = " + " + ".join(f"starter{n}(1)" for n in range(9)) + ";\n"
    corpus = copy_corpus(tmp_path / "corpus", "contest", "modern", "textbook")
    for path in (corpus / "modern").iterdir():
        path.write_text(starter + calls + path.read_text())
    write_files(tmp_path, {"base.cpp": starter + calls + "int main() {}"})
    write_files(
        tmp_path / "new",
        {"a.cpp": starter + calls + (QUESTIONED / "textbook.cpp").read_text(), "b.cpp": starter + calls},
    )
    model = np_core.train(corpus, settings=np_core.Settings(base_code=(tmp_path / "base.cpp",))).model
    with_work, untouched = np_core.scan(tmp_path / "new", model=model).files
    assert (with_work.author, with_work.seen_in_training) == ("textbook", False)
    assert (untouched.author, untouched.notes) == (None, ("too little code to judge",))


def test_too_little_data_says_who_has_how_much(tmp_path):
    write_files(copy_corpus(tmp_path, "contest"), {"modern/a.cpp": (QUESTIONED / "modern.cpp").read_text()})
    with pytest.raises(
        np_core.NpError, match=r"at least 3 different files each; .* contest has 6, modern has 1"
    ):
        np_core.train(tmp_path, learner="rf")


def test_two_authors_with_three_files_and_a_broken_one(tmp_path):
    for style in ("contest", "modern"):
        write_files(
            tmp_path / style, {path.name: path.read_text() for path in sorted((CORPUS / style).iterdir())[:3]}
        )
    write_files(tmp_path, {"modern/junk.cpp": b"\0\1"})
    training = np_core.train(tmp_path, form="standard")
    assert [(left.name, left.reason) for left in training.left_out] == [
        ("modern/junk.cpp", "it is binary, not text")
    ]
    results = np_core.scan(
        [QUESTIONED / "modern.cpp", QUESTIONED / "stranger.cpp"], model=training.model
    ).files
    assert [file.author for file in results] == ["modern", None]


PRIOR = Prior(Form.RAW, background(Language.CPP).views[Form.RAW], Mixture())


def drawn(random, *habits):
    """A file with most of these habits, and a task of its own."""
    shown = np.concatenate([it[random.random(len(it)) < 0.9] for it in habits])
    return np.union1d(shown, random.integers(10**6, 10**9, 100)).astype(np.uint32)


def test_an_author_s_rarer_template_is_theirs_too():
    random, (usual, rare, rival) = np.random.default_rng(0), np.arange(600).reshape(3, 200)
    files = [drawn(random, it) for it in [usual] * 27 + [rare] * 3 + [rival] * 30]
    scorer = fit_profiles(PRIOR, files, np.arange(60), np.repeat([0, 1], 30), 2)
    own, other = scorer.score(drawn(random, rare)).by_author
    assert own > 10 > -10 > other


def test_a_long_record_attracts_no_one_else_s_files():
    random, (shared, many, few) = np.random.default_rng(0), np.arange(600).reshape(3, 200)
    files = [drawn(random, shared, it) for it in [many] * 200 + [few]]
    scorer = fit_profiles(PRIOR, files, np.arange(201), np.repeat([0, 1], [200, 1]), 2)
    assert [scorer.score(drawn(random, shared, it)).by_author.argmax() for it in (many, few)] == [0, 1]


def test_held_out_files_leave_no_trace_in_their_fold_s_model():
    dataset = dataset_of(CORPUS)
    features, rows = dataset.features[Form.RAW], dataset.trained_on(0)
    beside_them = fit_profiles(PRIOR, features, rows, dataset.labels, 5)
    alone = fit_profiles(
        PRIOR, [features[row] for row in rows], np.arange(len(rows)), dataset.labels[rows], 5
    )
    np.testing.assert_equal(flatten("", beside_them), flatten("", alone))


@pytest.mark.parametrize(("prior", "authors", "lead"), [(None, 10, 0.8), (Odds(2, 4), 200, 1.0)])
def test_calibration_keeps_its_rates_on_new_draws(prior, authors, lead):
    random = np.random.default_rng(0)

    def draw(lead):
        scores = random.normal(-1, 0.3, authors) + lead * (np.arange(authors) == 0)
        return Scores(
            scores * 2 + 1 if prior else scores, np.array([*np.sort(scores)[:-3:-1], 0.5, 0.5, 0.5])
        )

    calibration = calibrate([(draw(lead), 0) for _ in range(1000)], [draw(0) for _ in range(1000)], prior)
    honest = np.array([calibration.probabilities(draw(lead)) for _ in range(3000)])
    strangers = np.array([calibration.probabilities(draw(0)) for _ in range(3000)])
    assert 0.005 < np.mean(honest[:, 0] < calibration.mismatch_below) <= 0.03
    assert np.mean(strangers.max(axis=1) > calibration.name_above) <= 0.1
    assert honest.max(axis=1).mean() == pytest.approx(0.9 * np.mean(honest.argmax(axis=1) == 0), abs=0.05)


def views_of(raw, standard, strict):
    best = {Form.RAW: raw, Form.STANDARD: standard, Form.STRICT: strict}
    return {
        form: np.array([leaders.get(author, 0.0) for author in range(20)]) for form, leaders in best.items()
    }


def test_suspicion_needs_the_views_to_agree_against_the_verdict():
    honest = views_of({0: 1}, {0: 1, 1: 0.2}, {2: 1})
    stranger = views_of({1: 1}, {2: 1, 1: 0.1}, {3: 1})
    attacked = views_of({4: 1}, {1: 1, 0: 0.9}, {0: 1})  # with no trace left in `raw`
    assert suspicion(honest) == 0
    assert suspicion(stranger) == suspicion_bar([honest] * 30, [stranger] * 30) < suspicion(attacked)


def test_a_name_that_the_other_views_are_against_is_suspect():
    backed, alone = views_of({1: 1}, {1: 1}, {1: 1, 0: 0.9}), views_of({4: 1}, {1: 1}, {0: 1, 1: 0.9})
    assert suspicion(backed) == suspicion(alone) == 0
    assert misleads_standard(alone, 5, is_named=True)
    assert not misleads_standard(alone, 5, is_named=False) and not misleads_standard(backed, 5, is_named=True)


def test_in_a_project_s_history_a_file_that_fits_no_one_goes_to_a_regular():
    random, shared = np.random.default_rng(0), np.arange(200)
    files, labels = [drawn(random, shared) for _ in range(21)], np.repeat([0, 1], [20, 1])
    leads = [
        -np.diff(fit_profiles(prior, files, np.arange(21), labels, 2).score(drawn(random, shared)).by_author)
        for prior in (replace(PRIOR, mixture=Mixture(project=1), is_history=it) for it in (False, True))
    ]
    assert leads[1] > max(leads[0] + 5, 0)
