import os
from pathlib import Path

import pytest

from np_core.system.errors import NpError
from np_core.system.files import find_sources
from np_core.system.languages import is_header
from tests.repositories import Repository, write_files


def make(root, *names):
    return write_files(root, dict.fromkeys(names, "int x;\n"))


def found(folder):
    return [path.relative_to(folder).as_posix() for path in find_sources([folder])]


def test_takes_our_suffixes_in_any_case_and_sorted(tmp_path):
    make(tmp_path, "z.cpp", "b/c.H", "a.CC", "plain.c", "notes.txt", "folder.cpp/d.hpp")
    assert found(tmp_path) == ["a.CC", "b/c.H", "folder.cpp/d.hpp", "plain.c", "z.cpp"]
    assert is_header(Path("a.HPP"))
    assert not is_header(Path("a.cpp"))


def test_skips_hidden_and_vendored_folders_unless_named(tmp_path):
    skipped = [".cache", "__MACOSX", "Third-Party", "src/vendor", "node_modules"]
    make(tmp_path, "src/a.cpp", "src/._a.cpp", *(f"{folder}/x.cpp" for folder in skipped))
    assert found(tmp_path) == ["src/a.cpp"]
    assert [found(tmp_path / folder) for folder in skipped] == [["x.cpp"]] * len(skipped)


def test_skips_links_and_special_files(tmp_path):
    make(tmp_path, "src/a.cpp", "outside/b.cpp")
    (tmp_path / "src/folder").symlink_to(tmp_path / "outside")
    (tmp_path / "src/link.cpp").symlink_to(tmp_path / "outside/b.cpp")
    os.mkfifo(tmp_path / "src/pipe.cpp")
    assert found(tmp_path / "src") == ["a.cpp"]


def test_keeps_the_given_form_and_lists_nothing_twice(tmp_path, monkeypatch):
    monkeypatch.chdir(make(tmp_path, "src/a.cpp", "solution"))
    paths = [Path("solution"), Path("src"), tmp_path / "src/a.cpp", Path("src/../src")]
    assert find_sources(paths) == [Path("solution"), Path("src/a.cpp")]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(NpError, match="absent"):
        find_sources([tmp_path / "absent"])


@pytest.mark.parametrize("folder", ["src", "-é [a]*", ":(top)x"])
def test_skips_ignored_files_but_not_tracked_ones(tmp_path, monkeypatch, folder):
    repository = Repository.create(tmp_path)
    repository.commit("author-a", {f"{folder}/tracked.cc": ""})
    write_files(tmp_path, {".gitignore": "build/\n*.cc\n"})
    make(tmp_path / folder, "new.cpp", "é.cc", "build/x.cpp")
    monkeypatch.chdir(tmp_path)
    assert found(Path(folder)) == ["new.cpp", "tracked.cc"]
    assert found(Path()) == [f"{folder}/new.cpp", f"{folder}/tracked.cc"]


@pytest.mark.parametrize("rule", ["data", "data/", "/data/*", "*"])
def test_a_named_folder_is_taken_although_ignored(tmp_path, rule):
    Repository.create(tmp_path)
    write_files(tmp_path, {".gitignore": rule, "data/deep/a.cpp": ""})
    assert found(tmp_path) == []
    assert found(tmp_path / "data") == ["deep/a.cpp"]
    assert found(tmp_path / "data/deep") == ["a.cpp"]


def test_nested_repositories_have_their_own_rules(tmp_path):
    Repository.create(tmp_path).commit("author-a", {".gitignore": "build/\n"})
    Repository.create(tmp_path / "build/fetched").commit("author-a", {"x.cpp": ""})
    Repository.create(tmp_path / "inner").commit(
        "author-a", {".gitignore": "b.cpp", "a.cpp": "", "b.cpp": ""}
    )
    assert found(tmp_path) == ["inner/a.cpp"]


def test_works_without_git(tmp_path, monkeypatch):
    Repository.create(make(tmp_path, "a.cpp"))
    monkeypatch.setenv("PATH", "")
    assert found(tmp_path) == ["a.cpp"]
