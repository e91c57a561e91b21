"""Under `--hook`, `--staged` and `--since`, only the lines that changed are edited and blamed."""

import pytest

from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, cli, cli_json

OLD = "// The longest run.\n" + (EXAMPLES / "corpus" / "contest" / "max_subarray.cpp").read_text()
ONE_WORD = OLD.replace("longest run", "very longest run")
NEW_LINE = "bool both(bool a, bool b) { return a and b; }\n"
WAYS = [["--hook", "a.cpp"], [".", "--staged"], [".", "--since", "HEAD"]]


@pytest.fixture
def library(workspace):
    repository = Repository.create(workspace)
    repository.commit("contest", {"a.cpp": OLD})
    return repository


@pytest.mark.parametrize("way", WAYS)
def test_a_word_in_a_comment_edits_nothing_and_fails_nothing(library, way):
    library.stage({"a.cpp": ONE_WORD})
    assert "--whole-files" in cli("fix", *way, cwd=library.root).stdout
    assert (library.root / "a.cpp").read_text() == ONE_WORD
    (file,) = cli_json("scan", *way, "--max-exposure=50", cwd=library.root)["files"]
    assert file["exposure"]["score"] > 50 and all(finding["line"] == 1 for finding in file["findings"])
    cli("scan", *way, "--max-exposure=50", "--whole-files", cwd=library.root, status=1)
    cli("fix", *way, "--whole-files", cwd=library.root)
    assert "#define" not in (library.root / "a.cpp").read_text()


def test_new_lines_are_edited_and_blamed(library):
    added = "int sum(int n) { int s = 0; rep(i, n) s += i; return s; }\n"
    library.stage({"a.cpp": OLD + added})
    result = cli_json("scan", "--hook", "a.cpp", "--max-exposure=50", cwd=library.root, status=1)
    assert {finding["line"] for finding in result["files"][0]["findings"]} == {OLD.count("\n") + 1}
    write_files(library.root, {"a.cpp": OLD + NEW_LINE, "b.cpp": "bool both(bool, bool);"})
    cli("fix", "--hook", "a.cpp", "--hide", cwd=library.root)
    assert (library.root / "a.cpp").read_text() == OLD + NEW_LINE.replace("and", "&&")


def test_a_renamed_file_is_not_new(library):
    library.git("mv", "a.cpp", "b.cpp")
    library.stage({"b.cpp": ONE_WORD})
    cli("fix", "--hook", "b.cpp", cwd=library.root)
    assert (library.root / "b.cpp").read_text() == ONE_WORD


def test_an_unchanged_file_is_judged_only_when_pre_commit_runs_on_all(library, monkeypatch):
    arguments = "scan", "--hook", "a.cpp", "--max-exposure=50"
    monkeypatch.delenv("PRE_COMMIT", raising=False)
    assert "No line of 1 file has changed" in cli(*arguments, cwd=library.root).stderr
    cli(*arguments, cwd=library.root, status=1, PRE_COMMIT="1")


def test_a_file_with_changes_that_are_not_staged_is_left_alone(library):
    library.stage({"a.cpp": ONE_WORD})
    (library.root / "a.cpp").write_text(OLD + NEW_LINE)
    assert "not staged" in cli("fix", ".", "--staged", cwd=library.root, status=2).stderr
