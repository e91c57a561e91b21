"""Files with several authors, which are learned from and attributed function by function."""

from dataclasses import replace

import numpy as np
import pytest

import np_core
from np_core import Settings
from np_core.corpus.loading import load_corpus
from np_core.rewrite.forms import Form
from np_core.training.dataset import analyse_corpus, make_dataset
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, cli, cli_json, example

STYLES = ("textbook", "classic-c", "modern")
TEXTBOOK = example("textbook")
ADDED = """
long
countodd(const long *p, const long *end)
{
        long res, val;

        res = 0;
        while (p < end) {
                val = *p++;
                if (val % 2 != 0)
                        res++;
        }
        if (printf("%ld\\n", res) < 0)
                exit(EXIT_FAILURE);
        return (res);
}
"""
SHARED = TEXTBOOK.replace("int main()\n{\n", ADDED + "\nint main()\n{\n    countodd(nullptr, nullptr);\n")


@pytest.fixture(scope="module")
def shared(own_cache, tmp_path_factory):
    """`classic-c` has added a function to a file of `textbook`'s."""
    repository = Repository.create(tmp_path_factory.mktemp("shared"))
    for style in STYLES:
        files = (EXAMPLES / "corpus" / style).iterdir()
        repository.commit(style, {f"{style}-{path.name}": path.read_text() for path in files})
    repository.commit("textbook", {"shared.cpp": TEXTBOOK})
    repository.commit("classic-c", {"shared.cpp": SHARED})
    return repository


def dataset_of(root, form=Form.RAW):
    corpus = load_corpus(root)
    return make_dataset(corpus, analyse_corpus(corpus, [form], Settings(), None), [form], Settings())


@pytest.mark.parametrize("form", Form)
def test_each_author_is_learned_from_their_own_functions(shared, form):
    dataset = dataset_of(shared.root, form)
    rows = {it.author: row for row, it in enumerate(dataset.samples) if it.name == "shared.cpp"}
    assert set(rows) == {"classic-c", "textbook"}
    assert dataset.folds[rows["classic-c"]] == dataset.folds[rows["textbook"]]
    assert [dataset.samples[rows[author]].is_owner for author in sorted(rows)] == [False, True]
    assert "countodd" in dataset.templates[rows["classic-c"]].functions
    assert "countodd" not in dataset.templates[rows["textbook"]].functions
    added, rest = (dataset.features[form][rows[author]] for author in sorted(rows))
    assert len(np.intersect1d(added, rest)) < len(added) / 2


def test_a_file_without_an_owner_still_teaches(shared, tmp_path):
    repository = shared.clone(tmp_path / "clone")
    first = TEXTBOOK[: TEXTBOOK.index("int main")]
    repository.commit("textbook", {"thirds.h": first})
    repository.commit("classic-c", {"thirds.h": first + ADDED})
    last = example("modern").replace("int main", "int run")
    repository.commit("modern", {"thirds.h": first + ADDED + last})
    samples = [sample for sample in dataset_of(repository.root).samples if sample.name == "thirds.h"]
    assert {(sample.author, sample.is_owner) for sample in samples} == {(style, False) for style in STYLES}


def test_scan_attributes_a_shared_file_function_by_function(shared):
    files = {file["path"]: file for file in cli_json("scan", cwd=shared.root)["files"]}
    assert [path for path, file in files.items() if file["functions"]] == ["shared.cpp"]
    functions = {function["name"]: function for function in files["shared.cpp"]["functions"]}
    assert {name: function["claimed"] for name, function in functions.items()} == {
        "chooseLargerNumber": "textbook",
        "calculateLongestSequence": "textbook",
        "countodd": "classic-c",
        "main": "textbook",
    }
    for name in ("calculateLongestSequence", "countodd", "main"):
        assert functions[name]["candidates"][0]["author"] == functions[name]["claimed"]
    added = functions["countodd"]
    assert SHARED.split("\n")[added["line"] - 1 : added["end_line"]] == ADDED.strip().split("\n")
    assert functions["chooseLargerNumber"]["candidates"] == []
    assert (files["shared.cpp"]["claimed"], files["shared.cpp"]["seen_in_training"]) == ("textbook", True)


def test_reports_list_functions_and_hide_their_authors_on_request(shared):
    assert "countodd" not in (text := cli("scan", cwd=shared.root).stdout)
    assert "functions in 1 file" in text
    for options in (["--format=text"], ["--format=markdown"], ["--format=html", "--sample=0"]):
        report = cli("scan", "shared.cpp", "--pseudonymize", *options, cwd=shared.root).stdout
        assert ("By blame" in report, "classic-c" in report) == (True, False)


def test_blame_follows_a_function_through_uncommitted_edits(shared, tmp_path):
    model = np_core.train(shared.root, form="standard").model
    root = shared.clone(tmp_path / "clone").root
    write_files(
        root, {"shared.cpp": ("int fresh() {\n  return 1;\n}\n" + "\n" * 20 + SHARED).replace("\n", "\r\n")}
    )
    (file,) = np_core.scan(root / "shared.cpp", model=model).files
    claims = {function.name: function.claimed for function in file.functions}
    assert (claims["fresh"], claims["countodd"], claims["main"]) == (None, "classic-c", "textbook")


def test_any_file_on_request(model, tmp_path):
    code = """
        #define TWO(name) int name() { return 1; } int name##2() { return 2; }
        #include "macros.h"
        namespace outer { struct Box { Box() {} ~Box() {} int operator()(int) { return 1; } int get(); }; }
        int outer::Box::get() { return [] { return 1; }(); }
        template <class T> T same(T value) { return value; }
        TEST(Suite, Case) { same(1); }
        TWO(pair)
    """
    write_files(tmp_path, {"a.cpp": code, "macros.h": "#define TEST(a, b) void a##b()\n"})
    (plain,), (listed,) = (
        np_core.scan(tmp_path / "a.cpp", model=model, functions=it).files for it in (False, True)
    )
    names = ["Box", "~Box", "operator()", "outer::Box::get", "same", "TEST(Suite, Case)", "pair2"]
    assert [function.name for function in listed.functions] == names
    assert replace(listed, functions=()) == plain
