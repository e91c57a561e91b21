from pathlib import Path

import pytest

from np_core.analysis.settings import Labels, Settings
from np_core.corpus.loading import choose_labels, load_corpus
from np_core.corpus.samples import LeftOut, Sample
from np_core.system.errors import NpError
from tests.repositories import Repository, write_files

TABLE = "path,author\nsrc/a.cpp,author-a\nsolution,author-é\n"


def labelled(corpus):
    return [(sample.name, sample.author) for sample in corpus.samples]


def load_table(folder, table):
    write_files(folder, {"src/a.cpp": "", "solution": "", "labels.csv": table})
    return load_corpus(folder / "labels.csv")


def test_chooses_labels_by_what_the_source_is(tmp_path):
    Repository.create(write_files(tmp_path, {"data/labels.csv": ""}))
    assert choose_labels(tmp_path) is Labels.GIT
    assert choose_labels(tmp_path / "data") is Labels.FOLDERS
    assert choose_labels(tmp_path / "data/labels.csv") is Labels.CSV


@pytest.mark.parametrize(
    ("name", "labels", "message"),
    [
        ("absent", None, "absent"),
        (".", Labels.CSV, "need a file"),
        ("a.csv", Labels.FOLDERS, "need a folder"),
        (".", Labels.GIT, "not in a git work tree"),
    ],
)
def test_rejects_a_source_of_the_wrong_kind(tmp_path, name, labels, message):
    write_files(tmp_path, {"a.csv": TABLE})
    with pytest.raises(NpError, match=message):
        load_corpus(tmp_path / name, Settings(labels=labels))


def test_folders_are_authors(tmp_path, monkeypatch):
    names = ["author-e\u0301/deep/a.cpp", "vendor/b.h", "vendor/vendor/c.cpp", "loose.cpp", "docs/x.md"]
    monkeypatch.chdir(write_files(tmp_path, dict.fromkeys([*names, ".old/d.cpp", "__MACOSX/e.cpp"], "")))
    corpus = load_corpus(Path())
    assert corpus.samples == (
        Sample(tmp_path / names[0], names[0], "author-é"),
        Sample(tmp_path / names[1], names[1], "vendor"),
    )
    assert corpus.left_out == (
        LeftOut("docs", "no C or C++ files in this folder, only x.md"),
        LeftOut("loose.cpp", "its path names no author; --author-pattern can say where the name is"),
        LeftOut("vendor/vendor", "a folder of this name is taken for other people's code"),
    )


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace("\n", "\r\n").replace(",", ";"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("/", "\\"),
        TABLE.replace("é", "e\u0301"),
        TABLE + TABLE.replace("src", "./src"),
        "sep=;\n" + TABLE.replace(",", ";"),
        'Labels; by author, 5" disk\n\n' + TABLE + ",\n\n",
        'Note, AUTHOR ,Path\n"two\nlines", "author-a" , src/a.cpp\n,,\n,author-é,"solution",,',
    ],
)
def test_reads_tables_as_spreadsheets_save_them(tmp_path, table):
    corpus = load_table(tmp_path, table)
    assert labelled(corpus) == [("solution", "author-é"), ("src/a.cpp", "author-a")]
    assert (corpus.left_out, corpus.warnings) == ((), ())


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (TABLE.encode("cp1252"), "line 3: .*CSV UTF-8"),
        (TABLE.encode("utf-16-le"), "line 1: .*CSV UTF-8"),
        ("", "line 1: there is no header"),
        ("Title\npath;writer\n", "line 2: .*no 'author' column"),
        ("path,author,Author\n", "line 1: two columns"),
        (TABLE + "b.cpp, \n", "line 4: the author of b.cpp is empty"),
        (TABLE + ",author-b\n", "line 4: the path .* is empty"),
        (TABLE + "src\\a.cpp,author-b\n", "line 4: .*'author-a' on line 2"),
        (TABLE + "b.cpp,author, b\n", "line 4: more cells"),
        ('path,author,note\na,author-a,"open\nb,author-b,\n', "line 2: a quote is never closed"),
        ('path,author\na,"author-a\nb,"author-b\n', "line 2: .*stray quote"),
    ],
)
def test_a_bad_table_names_the_line(tmp_path, table, message):
    with pytest.raises(NpError, match=message):
        load_table(tmp_path, table)


def test_finds_absolute_and_decomposed_paths_and_lists_missing_ones(tmp_path):
    write_files(tmp_path, {"e\u0301.cpp": ""})
    table = f"path,author\n{tmp_path}/src/a.cpp,author-a\né.cpp,author-b\ngone.cpp,author-a\nsrc,author-a\n"
    corpus = load_table(tmp_path, table)
    assert [sample.path.is_file() for sample in corpus.samples] == [True, True]
    assert ("src/a.cpp", "author-a") in labelled(corpus)
    assert corpus.left_out == (
        LeftOut("gone.cpp", "file not found (line 4 of labels.csv)"),
        LeftOut("src", "not a file (line 5 of labels.csv)"),
    )


def test_warns_of_authors_that_differ_only_in_case(tmp_path):
    (warning,) = load_table(tmp_path, TABLE.replace("author-é", "Author-A")).warnings
    assert "'Author-A' and 'author-a'" in warning
