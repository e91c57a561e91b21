import shutil

import pytest

from np_core.analysis.settings import Labels, Settings
from np_core.corpus.loading import load_corpus
from np_core.corpus.people import is_bot
from np_core.system import git
from np_core.system.errors import NpError
from np_core.system.files import find_sources
from tests.repositories import Repository, code, write_files


@pytest.fixture
def repository(tmp_path):
    return Repository.create(tmp_path / "my repository é")


def owners(repository):
    return {sample.name: sample.author for sample in load_corpus(repository.root).samples if sample.is_owner}


def reasons(repository):
    return {left.name: left.reason for left in load_corpus(repository.root).left_out}


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_the_owner_wrote_more_than_half(repository):
    repository.commit("author-a", {"most.cpp": code("a", 6), "tie.cpp": code("t", 3), "empty.h": "// x\n"})
    repository.commit(
        "author-b", {"most.cpp": code("a", 6) + code("b", 5), "tie.cpp": code("t", 3) + code("u", 3)}
    )
    assert owners(repository) == {"most.cpp": "author-a"}
    assert reasons(repository) == {
        "empty.h": "no lines of code",
        "tie.cpp": "nobody wrote more than half of its code (at most 3 of 6 lines)",
    }


def test_content_comes_from_head(repository):
    repository.commit("author-a", {"a.cpp": code("a")})
    write_files(repository.root, {"a.cpp": code("b"), "new.cpp": code("c")})
    (sample,) = load_corpus(repository.root).samples
    assert (sample.path, sample.content) == (repository.root / "a.cpp", code("a").encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_comments_and_whitespace_own_nothing(repository, encoding):
    body = 'auto glob = "/*";\n' + code("a")
    repository.commit("author-a", {"a.cpp": ("\n" + body).encode(encoding)})
    banner = "/*\n" + "licence text\n" * 20 + "*/\n" + "// note\n\n" * 20
    spaced = body.replace(" = ", "  =  ") if encoding == "utf-8" else body
    repository.commit("author-b", {"a.cpp": (banner + spaced).encode(encoding)})
    assert owners(repository) == {"a.cpp": "author-a"}


def test_moved_code_keeps_its_author(repository):
    repository.commit("author-a", {"a.cpp": code("kept", 30) + code("moved"), "old.cpp": code("old")})
    repository.git("mv", "old.cpp", "new.cpp")
    repository.commit("author-b", {"a.cpp": code("kept", 30), "split.cpp": code("moved")})
    assert owners(repository) == dict.fromkeys(["a.cpp", "new.cpp", "split.cpp"], "author-a")


def test_ignored_revisions_are_looked_through(repository):
    repository.commit("author-a", {"a.cpp": code("a")})
    sweep = repository.commit("author-b", {"a.cpp": code("a").replace("int", "long"), "b.cpp": code("zz")})
    assert owners(repository)["a.cpp"] == "author-b"
    listing = f"\ufeff{sweep[:12]} # sweep\r\n\r\n# unknown here\r\n{'1' * 40}\r\nnonsense\r\n"
    repository.commit("author-b", {".git-blame-ignore-revs": listing})
    assert owners(repository) == {"a.cpp": "author-a"}


def test_mailmap_counts_whether_committed_or_not(repository):
    repository.commit("author-a", {"a.cpp": code("a"), ".mailmap": "author-b <author-a@example.org>\n"})
    write_files(repository.root, {".mailmap": "\ufeffauthor-c <author-a@example.org>\r\n"})
    assert owners(repository) == {"a.cpp": "author-c"}
    (repository.root / ".mailmap").unlink()
    assert owners(repository) == {"a.cpp": "author-b"}


def test_a_shared_name_or_address_is_one_author(repository):
    repository.commit("author-é", {"a.cpp": code("a")}, email="home@example.org")
    repository.commit("author-e\u0301", {"b.cpp": code("b")}, email="work@example.org")
    repository.commit("alias", {"c.cpp": code("c")}, email="WORK@example.org")
    assert owners(repository) == dict.fromkeys(["a.cpp", "b.cpp", "c.cpp"], "author-é")


def test_placeholder_identities_join_nobody(repository):
    repository.commit("author-a", {"a.cpp": code("a")}, email="you@example.com")
    repository.commit("author-b", {"b.cpp": code("b")}, email="you@example.com")
    repository.commit("unknown", {"c.cpp": code("c")}, email="c@example.org")
    repository.commit("unknown", {"d.cpp": code("d")}, email="d@example.org")
    assert len(set(owners(repository).values())) == 4


def test_bots_own_nothing(repository):
    repository.commit("author-a", {"a.cpp": code("a", 2)})
    repository.commit("helper[bot]", {"a.cpp": code("a", 2) + code("b")})
    assert "bots" in reasons(repository)["a.cpp"]


@pytest.mark.parametrize(
    "name", ["dependabot", "github-actions", "clang-format", "CI Bot", "FixBot", "x_bot"]
)
def test_recognises_bots(name):
    assert is_bot(name, "")


@pytest.mark.parametrize("name", ["Talbot", "Abbot", "Botha", "A Jenkins", "Botín"])
def test_does_not_take_people_for_bots(name):
    assert not is_bot(name, "author-a@bot.example.org")


def test_leaves_out_code_that_nobody_here_wrote(repository):
    attributes = (
        "lib/** linguist-vendored\nt.cpp linguist-generated=true\nvendor/own.cpp -linguist-vendored\n"
    )
    names = ["lib/a.cpp", "t.cpp", "vendor/own.cpp", "vendor/b.cpp", "m.pb.cc", "moc_w.cpp"]
    (repository.root / "link.cpp").symlink_to("t.cpp")
    Repository.create(repository.root / "module").commit("author-b", {"m.cpp": code("m")})
    banner = "// Generated by a tool.\n// DO NOT EDIT!\n"
    files = {"banner.h": banner + code("b"), "tool.cpp": 'auto s = "// Generated, do not edit";\n'}
    repository.commit("author-a", {".gitattributes": attributes, **dict.fromkeys(names, code("a")), **files})
    assert list(owners(repository)) == ["tool.cpp", "vendor/own.cpp"]
    assert reasons(repository) == {
        **dict.fromkeys(["lib/a.cpp", "vendor/b.cpp"], "vendored code"),
        **dict.fromkeys(["t.cpp", "m.pb.cc", "moc_w.cpp", "banner.h"], "generated code"),
        "link.cpp": "a symbolic link",
        "module": "a submodule",
    }


def test_a_shallow_boundary_owns_nothing(repository, tmp_path):
    repository.commit("author-a", {"old.cpp": code("a")})
    repository.commit("author-b")
    repository.commit("author-c", {"new.cpp": code("c")})
    clone = repository.clone(tmp_path / "clone", "--depth=2")
    assert (git.is_shallow(clone.root), git.is_shallow(repository.root)) == (True, False)
    assert owners(clone) == {"new.cpp": "author-c"}
    assert "git fetch --unshallow" in load_corpus(clone.root).warnings[0]


def test_a_partial_clone_fetches_nothing(repository, tmp_path):
    repository.git("config", "uploadpack.allowFilter", "true")
    repository.commit("author-a", {"a.cpp": code("a")})
    repository.commit("author-a", {"a.cpp": code("a", 12)})
    corpus = load_corpus(repository.clone(tmp_path / "clone", "--filter=blob:none").root)
    assert [left.name for left in corpus.left_out] == ["a.cpp"]
    assert "--filter" in corpus.warnings[0]


def test_awkward_names_in_any_number_of_threads(repository):
    names = ["--all.cpp", "*.cpp", "[a].cpp", "a.cpp", "é dir/b c.cpp", ":(top)d.cpp", 'q"\t\n.cpp']
    expected = {name: f"author-{number}" for number, name in enumerate(names)}
    for number, name in enumerate(names):
        repository.commit(expected[name], {name: code(f"w{number}")})
    steps = []
    threaded = load_corpus(repository.root, Settings(jobs=3), progress=lambda _, *step: steps.append(step))
    assert owners(repository) == expected
    assert threaded == load_corpus(repository.root)
    assert steps == [(done, 7) for done in range(1, 8)]


def test_a_folder_of_a_linked_sha256_work_tree(tmp_path):
    repository = Repository.create(tmp_path / "main", "--object-format=sha256")
    repository.commit("author-a", {"src/a.cpp": code("a"), "src2/b.cpp": code("b")})
    repository.git("worktree", "add", tmp_path / "linked")
    (sample,) = load_corpus(tmp_path / "linked/src", Settings(labels=Labels.GIT)).samples
    assert (sample.name, sample.path) == ("a.cpp", tmp_path / "linked/src/a.cpp")


def test_repository_settings_run_nothing_and_nothing_is_written(repository, tmp_path):
    marker = tmp_path / "marker"
    command = script(tmp_path / "command", f"touch '{marker}'")
    repository.commit("author-a", {"a.cpp": code("a"), ".gitattributes": "* filter=x diff=x\n"})
    repository.commit("author-a", {"a.cpp": code("a", 12)})
    write_files(tmp_path, {"mailmap": "author-z <author-a@example.org>\n"})
    write_files(repository.root, {"a.cpp": code("b", 12)})
    settings = ["core.fsmonitor", "core.pager", "core.sshCommand", "gpg.program", "diff.external"]
    for setting in [*settings, "diff.x.textconv", "filter.x.clean", "filter.x.smudge", "filter.x.process"]:
        repository.git("config", setting, command)
    repository.git("config", "log.showSignature", "true")
    repository.git("config", "mailmap.file", tmp_path / "mailmap")
    repository.git("config", "blame.ignoreRevsFile", tmp_path / "absent")
    (repository.root / ".git/hooks").mkdir(exist_ok=True)
    shutil.copy(command, repository.root / ".git/hooks/post-index-change")

    def state():
        return {path: path.stat().st_mtime_ns for path in repository.root.rglob("*")}

    before = state()
    assert owners(repository) == {"a.cpp": "author-a"}
    assert find_sources([repository.root]) == [repository.root / "a.cpp"]
    assert not marker.exists()
    assert state() == before
    repository.git("ls-files", "--others")
    assert marker.exists(), "plain git does run the command, so the check above means something"


def test_inherited_variables_do_not_mislead(repository, tmp_path, monkeypatch):
    head = repository.commit("author-a", {"src/a.cpp": code("a")})
    other = Repository.create(tmp_path / "other")
    other.commit("author-b", {"b.cpp": code("b")})
    monkeypatch.setenv("GIT_DIR", str(other.root / ".git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(other.root))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "index"))
    assert git.repository_root(repository.root / "src/a.cpp") == repository.root
    assert git.repository_root(tmp_path) is None
    assert git.head_commit(repository.root) == head
    assert owners(repository) == {"src/a.cpp": "author-a"}
    assert not (tmp_path / "index").exists()


def test_no_commits(repository):
    assert git.head_commit(repository.root) is None
    with pytest.raises(NpError, match="no commits"):
        load_corpus(repository.root)


def test_missing_git(repository, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert git.repository_root(repository.root) is None
    with pytest.raises(NpError, match="Install git"):
        load_corpus(repository.root)


def test_dubious_ownership_names_the_cure(repository, tmp_path, monkeypatch):
    # Git's own switch for testing this refusal; changing the owner would need root.
    switches = "GIT_TEST_ASSUME_DIFFERENT_OWNER=1 GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1"
    script(tmp_path / "git", f"{switches} exec '{shutil.which('git')}' \"$@\"")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NpError, match=r"safe\.directory '.*my repository é'"):
        load_corpus(repository.root)
