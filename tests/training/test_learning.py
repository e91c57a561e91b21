import re
import shutil

import numpy as np
import pytest
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

import np_core
from np_core.corpus.loading import load_corpus
from np_core.model.calibration import calibrate
from np_core.model.common.scores import Scores
from np_core.model.disguise import looks_disguised, suspicion, suspicion_bar
from np_core.model.linear import fitting, svm
from np_core.rewrite.forms import Form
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
        np_core.train(tmp_path)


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
    assert training.model.card.views[Form.STANDARD].calibration.mismatch_below == 0


def test_stored_weights_score_as_scikit_learn_does(monkeypatch):
    monkeypatch.setattr(svm, "_KEPT_WEIGHTS", 10**6)
    dataset = dataset_of(CORPUS)
    features = dataset.features[Form.STANDARD]
    table = fitting.Table.of(features)
    scorer = fitting.fit_linear(table, np.arange(len(features)), dataset.labels, len(dataset.authors), 0)
    files = normalize(np.array([np.isin(scorer.vocabulary, found) * scorer.scales for found in features]))
    for author in range(len(dataset.authors)):
        is_own = dataset.labels == author
        rows = np.argsort(-np.where(is_own, np.inf, files @ files[is_own].sum(axis=0)), kind="stable")
        machine = LinearSVC(C=3, dual=True, tol=0.05, max_iter=30, random_state=0)
        expected = machine.fit(files[rows], is_own[rows]).decision_function(files)
        assert [scorer.score(found).by_author[author] for found in features] == pytest.approx(
            expected, abs=0.005
        )


def test_in_a_large_corpus_no_machine_claims_distant_files(monkeypatch):
    """Schools of authors share a template, so all of an author's nearest rivals are from their own school."""
    random, authors, each = np.random.default_rng(0), 36, 30
    labels = np.repeat(np.arange(authors), each)
    habits = [random.choice(60, 8, replace=False) for _ in range(authors)]

    def file_by(author):
        template = 100 + 20 * (author // 12) + np.arange(20)
        shown = [*habits[author][random.random(8) < 0.6], *random.choice(60, 3), *template]
        return np.unique(np.array(shown, np.uint32))

    table, new_files = fitting.Table.of(list(map(file_by, labels))), list(map(file_by, labels))

    def accuracy():
        scorer = fitting.fit_linear(table, np.arange(len(labels)), labels, authors, 0)
        return np.mean([scorer.score(file).by_author.argmax() for file in new_files] == labels)

    corrected = accuracy()
    monkeypatch.setattr(svm, "_TOLERATED_SHARE", 1)
    assert corrected > 0.9 > accuracy() + 0.1


def test_held_out_files_leave_no_trace_in_their_fold_s_model():
    dataset = dataset_of(CORPUS)
    features, rows = dataset.features[Form.RAW], dataset.trained_on(0)
    beside_them = fitting.fit_linear(fitting.Table.of(features), rows, dataset.labels, 5, 0)
    alone = fitting.fit_linear(
        fitting.Table.of([features[row] for row in rows]), np.arange(len(rows)), dataset.labels[rows], 5, 0
    )
    assert np.array_equal(beside_them.vocabulary, alone.vocabulary)
    assert np.array_equal(beside_them.weights.values, alone.weights.values)


def test_calibration_keeps_its_rates_on_new_draws():
    random = np.random.default_rng(0)

    def draw(lead):
        scores = random.normal(-1, 0.3, 10) + lead * (np.arange(10) == 0)
        return Scores(scores, np.array([*np.sort(scores)[:-3:-1], 0.5, 0.5, 0.5]))

    calibration = calibrate([(draw(0.8), 0) for _ in range(1000)], [draw(0) for _ in range(1000)])
    honest = np.array([calibration.probabilities(draw(0.8)) for _ in range(3000)])
    strangers = np.array([calibration.probabilities(draw(0)) for _ in range(3000)])
    assert 0.005 < np.mean(honest[:, 0] < calibration.mismatch_below) <= 0.03
    assert np.mean(strangers.max(axis=1) > calibration.name_above) <= 0.1
    assert honest.max(axis=1).mean() == pytest.approx(0.9 * np.mean(honest.argmax(axis=1) == 0), abs=0.04)


def views_of(raw, standard, strict):
    best = {Form.RAW: raw, Form.STANDARD: standard, Form.STRICT: strict}
    return {
        form: Scores(np.array([leaders.get(author, 0.0) for author in range(20)]), np.zeros(5))
        for form, leaders in best.items()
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
    assert looks_disguised(alone, 5, is_named=True)
    assert not looks_disguised(alone, 5, is_named=False) and not looks_disguised(backed, 5, is_named=True)


def test_a_feature_that_recurs_exactly_as_chance_would_is_no_habit():
    # For each kind of author: how many files, and how many of them show feature 0. It recurs 4 times in
    # 49 chances and is in 32 of 391 + 1 files, which is the same rate but for rounding.
    authors = [(3, 2)] * 2 + [(3, 1)] * 13 + [(2, 1)] * 15 + [(2, 0)] * 158
    labels = np.repeat(np.arange(len(authors)), [count for count, _ in authors])
    files = [
        np.array([0] * (file < showing) + [own], np.uint32)
        for own, (count, showing) in enumerate(authors, 1)
        for file in range(count)
    ]
    fitted = fitting.fit_linear(fitting.Table.of(files), np.arange(391), labels, len(authors), 0, True)
    assert fitted.vocabulary.tolist() == list(range(1, len(authors) + 1))
    assert np.isfinite(fitted.weights.values).all()
