import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

import np_core
from benchmarks.disguises import DISGUISES
from np_core.features.tree_measures import lookup, measures
from np_core.model.forest import fitting
from tests.model_files import array_with, rewritten
from tests.support import EXAMPLES, QUESTIONED, by_name, cli, cli_json, parsed

PATHS = sorted((EXAMPLES / "corpus").glob("*/*.cpp"))
LABELS = np.unique([path.parent.name for path in PATHS], return_inverse=True)[1]


@pytest.fixture(scope="module")
def files():
    return [measures(parsed(path.read_bytes()).tree) for path in PATHS]


@pytest.fixture(scope="module")
def forest_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("forest") / "forest.npz"
    cli("train", EXAMPLES / "corpus", "--learner", "rf", "--group", "/(g?)", "--output", path)
    return path


def test_stored_forest_predicts_as_scikit_learn_does(files):
    rarity, columns, table = fitting.tabulate(files[::2], LABELS[::2])
    fitted = fitting.grow(table, LABELS[::2], 0)
    forest = fitting.stored(fitted, rarity, columns, 5)
    rows = [lookup(found["key"], found["value"], columns) for found in map(rarity.extend, files)]
    assert np.allclose([forest.shares(file) for file in files], fitted.predict_proba(rows), atol=1e-3)


def test_selection_keeps_a_name_that_is_one_authors_own():
    common = "int main() {{ int {0} = {1}; return {0}; }}"
    files = [measures(parsed(common.format("mine" if n < 2 else "x", n).encode()).tree) for n in range(60)]
    _, columns, _ = fitting.tabulate(files, np.arange(60) // 2)
    assert np.isin(files[0]["key"], columns).all()


def test_selection_goes_by_mutual_information(files, monkeypatch):
    monkeypatch.setattr(fitting, "_RARER_COLUMNS", 0)
    rarity, columns, _ = fitting.tabulate(files, LABELS)
    extended = [rarity.extend(file) for file in files]
    keys = np.unique(np.concatenate(extended)["key"])[::7]
    table = np.stack([lookup(file["key"], file["value"], keys) for file in extended])
    information = np.array([mutual_info_score(LABELS, column.astype(str)) for column in table.T])
    is_informative = information >= np.log(5) / np.log(204)
    assert 0 < is_informative.sum() < len(keys)
    assert np.array_equal(np.isin(keys, columns), is_informative)


@pytest.mark.parametrize("disguise", DISGUISES)
def test_raw_forest_sees_no_layout_or_macros(disguise):
    code = (EXAMPLES / "corpus/contest/gcd_list.cpp").read_bytes()
    assert np.array_equal(measures(parsed(DISGUISES[disguise](code)).tree), measures(parsed(code).tree))


def test_forest_works_on_every_form_and_under_attack(forest_file):
    views = by_name(cli_json("scan", QUESTIONED, "--model", forest_file))["modern.cpp"]["views"]
    best = {form: view["candidates"][0]["author"] for form, view in views.items()}
    assert best == {"raw": "modern", "standard": "modern", "strict": "modern"}
    options = ("--form", "raw", "--mode", "full", "--budget", "300")
    assert cli_json("attack", QUESTIONED / "textbook.cpp", "--model", forest_file, *options)["success"]


def test_forest_with_a_loop_in_a_tree_is_refused(forest_file, tmp_path):
    changes = array_with("raw/0/rights", lambda rights: np.minimum(rights, 1))
    with pytest.raises(np_core.NpError, match="rights is not valid"):
        np_core.load_model(rewritten(forest_file, tmp_path / "bad.npz", changes))
