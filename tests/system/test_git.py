"""Old gits, clones that lack objects, repositories apart from their work trees, and who is a bot."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from np_core import NpError
from np_core.corpus.people import is_bot
from np_core.system import git
from tests.repositories import Repository, code, write_files
from tests.support import by_name, cli, cli_json, example, forget_results, unwrapped

CHANGED = "src/contest-brackets.cpp"


@pytest.fixture
def origin(repository):
    """Its last commit changes one file and adds another."""
    repository.git("config", "uploadpack.allowFilter", "true")
    repository.git("config", "uploadpack.allowAnySHA1InWant", "true")
    longer = (repository.root / CHANGED).read_text() + code("more", 12)
    unique = {"note": str(repository.root)}  # blame is cached by commit, whichever repository has it
    repository.commit("contest", {CHANGED: longer, "src/new.cpp": example("modern"), **unique})
    return repository


def put_first_on_path(folder, monkeypatch):
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def objects(clone):
    return set((clone.root / ".git/objects").rglob("*"))


def cure(clone, message):
    """Run the very commands that the message gives."""
    for command in re.findall(r"`git (.*?)`", unwrapped(message))[:2]:
        clone.git(*shlex.split(command))


def test_old_git_gives_the_same_report(origin, tmp_path, monkeypatch):
    old = os.environ.get("NP_OLD_GIT") or pytest.skip("NP_OLD_GIT names no old git")
    monkeypatch.setenv("HOME", str(tmp_path))  # it does not know GIT_CONFIG_GLOBAL
    arguments = ("scan", "--since", "HEAD~1", "--max-mismatches", "9")
    usual = cli_json(*arguments, cwd=origin.root)
    partial = origin.clone(tmp_path / "partial", "--filter=blob:none")
    before = objects(partial)
    put_first_on_path(Path(old).parent, monkeypatch)
    assert old in git.require_git()
    forget_results()  # and in a copy, for which no model is kept
    assert cli_json(*arguments, cwd=origin.clone(tmp_path / "copy").root) == usual and usual["commits"]
    assert "partial clone" in cli(*arguments, cwd=partial.root, status=2).stderr
    assert objects(partial) == before


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("git version 2.23.0", "2.23.0 ("),
        ("git version 2.39.5 (Apple Git-154)", "2.39.5 ("),
        ("git version 3.0.0.windows.1", "3.0.0.windows.1 ("),
        ("git version 2.9.5", "is git 2.9.5, and reading history needs 2.23 or later"),
        ("something else", "does not say which version"),
    ],
)
def test_version_is_described_or_refused(said, answer, tmp_path, monkeypatch):
    (write_files(tmp_path, {"git": f"#!/bin/sh\necho '{said}'\n"}) / "git").chmod(0o755)
    put_first_on_path(tmp_path, monkeypatch)
    if answer.endswith("("):
        assert git.require_git() == f"{answer}{tmp_path / 'git'})"
    else:
        with pytest.raises(NpError, match=answer):
            git.require_git()


def test_too_old_a_git_stops_only_what_reads_history(origin, monkeypatch):
    monkeypatch.setattr(git, "_OLDEST", (99, 0))
    for arguments in (["scan"], ["scan", "--since=HEAD~1"]):
        assert "needs 99.0 or later" in cli(*arguments, cwd=origin.root, status=2).stderr
    assert "main" in cli("normalize", "src", cwd=origin.root).stdout


def test_revision_is_never_an_option(origin):
    with pytest.raises(NpError, match="no commit or branch '--all'"):
        git.fork_point(origin.root, "--all")


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_commit_check_in_a_partial_clone_fails_with_a_cure_that_works(kind, origin, tmp_path):
    clone = origin.clone(tmp_path / "clone", f"--filter={kind}")
    arguments, before = ("scan", "--since", "HEAD~1", "--max-mismatches", "9"), objects(clone)
    message = cli(*arguments, cwd=clone.root, status=2).stderr
    assert "This is a partial clone" in message and objects(clone) == before
    cure(clone, message)
    assert cli_json(*arguments, cwd=clone.root) == cli_json(*arguments, cwd=origin.root)


def test_changed_files_of_a_blobless_clone_are_scanned_whole_and_not_edited(origin, tmp_path):
    clone = origin.clone(tmp_path / "clone", "--filter=blob:none")
    report = cli_json("scan", "--since", "HEAD~1", cwd=clone.root)
    assert set(by_name(report)) == {"contest-brackets.cpp", "new.cpp"}
    warnings = " ".join(report["warnings"])
    assert "Every line of 1 file counts as changed" in warnings and "No commit could be checked" in warnings
    assert "--whole-files" in cli("fix", ".", "--since", "HEAD~1", cwd=clone.root, status=2).stderr
    assert clone.git("status", "--short") == ""


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_staged_file_of_a_partial_clone_is_scanned(kind, origin, tmp_path):
    clone = origin.clone(tmp_path / "clone", f"--filter={kind}")
    clone.stage({"src/staged.cpp": example("textbook")})
    before = objects(clone)
    report = cli_json("scan", "--staged", cwd=clone.root)
    assert set(by_name(report)) == {"staged.cpp"} and objects(clone) == before
    warnings = " ".join(report["warnings"])
    assert "Nothing could be learned" in warnings and "No commit could be checked" in warnings


def test_files_outside_a_sparse_checkout_are_not_taken_for_deleted(origin, tmp_path):
    clone = origin.clone(tmp_path / "clone", "--filter=blob:none", "--sparse")
    clone.stage({"top.cpp": example("textbook")})
    assert "counts as changed" not in cli("scan", "--staged", cwd=clone.root).stderr
    cli("fix", ".", "--staged", cwd=clone.root)


def test_owners_that_a_partial_clone_hides_are_not_passed_over_in_silence(origin, tmp_path):
    cli("train", ".", "--labels=git", "--output", tmp_path / "model.npz", cwd=origin.root)
    clone = origin.clone(tmp_path / "clone", "--filter=blob:none")
    forget_results()
    said = cli("scan", "--model", tmp_path / "model.npz", "--max-mismatches", "9", cwd=clone.root).stderr
    assert "lacks part of the history of 2 file(s). It is a partial clone." in said


ASK_IN_A_HOOK = """
from pathlib import Path
from np_core.analysis.selection import project_path, select
from np_core.system import git
chosen = select(".", staged=True, for_hook=True)
print(*(project_path(source.path) for source in chosen.sources), chosen.change.base)
print(git.repository_root(Path(git.enclosing_top(Path.cwd()), "nested")).name)
"""


@pytest.mark.parametrize(
    "way", ["options", "within another", "core.worktree", "GIT_DIR alone", "linked work tree"]
)
def test_hook_reads_the_repository_that_is_committed_to(way, tmp_path):
    home, store = tmp_path / "above/home", tmp_path / "store.git"
    tree = Repository.create(home)
    base = tree.commit("author-a", {"src/a.cpp": code("a"), "src/b.cpp": code("b")})
    (home / ".git").rename(store)
    options, first_step = ["--git-dir=../../store.git"], ""
    if way in ("options", "within another"):
        tree.git(*options, "config", "core.bare", "true")
        options.append("--work-tree=.")
    if way == "within another":
        Repository.create(home.parent).commit("author-b")
    if way == "core.worktree":
        tree.git(*options, "config", "core.worktree", str(home))
    if way == "linked work tree":  # git sets GIT_DIR here too, and the folder that a hook enters is no top
        tree.git(*options, "worktree", "add", "--quiet", str(tmp_path / "linked"))
        tree = Repository(tmp_path / "linked")
        options, first_step = [], "cd src"
    Repository.create(tree.root / "nested")
    answer = tmp_path / "answer"
    hook = f"#!/bin/sh\n{first_step}\n{shlex.join([sys.executable, '-c', ASK_IN_A_HOOK])} > '{answer}'\n"
    write_files(store, {"hooks/pre-commit": hook})
    (store / "hooks/pre-commit").chmod(0o755)
    write_files(tree.root, {"src/b.cpp": code("b", 20)})
    tree.git(*options, "commit", "--all", "--message=Change")
    assert answer.read_text().split() == ["src/b.cpp", base, "nested"]


def test_history_is_read_where_variables_name_the_repository(repository, tmp_path, monkeypatch):
    usual = cli_json("scan", "--since", "HEAD~1", cwd=repository.root)
    (repository.root / ".git").rename(tmp_path / "store.git")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "store.git"))
    monkeypatch.setenv("GIT_WORK_TREE", ".")
    assert cli_json("scan", "--since", "HEAD~1", cwd=repository.root) == usual and usual["commits"]


@pytest.mark.parametrize(
    ("name", "address", "expected"),
    [
        ("Ada de Bot", "bot@example.org", False),
        ("ada le bot", "ada-le-bot@example.org", False),
        ("Ada LeBot", "ada@example.org", False),
        ("Bot, Ada", "ada@example.org", False),
        ("Ada Bot", "ada.bot@example.org", False),
        ("Ada Q. Bot", "12+adab@users.noreply.github.com", False),
        ("Ada Jenkins", "jenkins@example.org", False),
        ("Jenkins", "jenkins@example.org", True),
        ("Build Jenkins", "jenkins@example.org", True),
        ("Acme Bot", "bot@example.org", True),
        ("Acme Bot", "acme-bot@example.org", True),
        ("Acme Bot", "noreply@example.org", True),
        ("Release Bot", "ada@example.org", True),
        ("Ada Quill", "format-bot@example.org", True),
        ("de bot[bot]", "ada@example.org", True),
    ],
)
def test_a_surname_does_not_make_a_bot(name, address, expected):
    assert is_bot(name, address) is expected
