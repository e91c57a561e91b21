"""Real commits, through the real pre-commit and through the plain git hook."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.repositories import Repository, write_files
from tests.support import BIN, EXAMPLES, ROOT, example

FIXABLE = (EXAMPLES / "corpus" / "contest" / "max_subarray.cpp").read_text()


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """pre-commit installs the project once, for all these tests."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("pre-commit")
        patch.setenv("PRE_COMMIT_HOME", str(folder))
        patch.setenv("PIP_COMPILE", "false")  # only what is imported, and that once
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield folder


@pytest.fixture
def install(project, store):
    def install(repository, hooks):
        listed = [{"id": name, "args": arguments} for name, arguments in hooks.items()]
        source = {"repo": project.root.as_uri(), "rev": project.git("rev-parse", "HEAD"), "hooks": listed}
        repository.stage({".pre-commit-config.yaml": yaml.safe_dump({"repos": [source]})})
        subprocess.run([BIN / "pre-commit", "install"], cwd=repository.root, check=True)

    return install


def cached_models():
    """Using a model renews its date, but only learning replaces its file."""
    return {path: path.stat().st_ino for path in Path(os.environ["NP_CACHE_DIR"]).glob("models/*/*")}


def test_passing_hooks_give_one_report_each_and_learn_once(repository, install, store):
    install(repository, {"np-robustness": ["--budget=15"], "np-exposure": []})
    # pre-commit would deal this many files among several runs.
    new = {f"new/m {number}é.cpp": example("modern") for number in range(6)}
    others = {"-o.cpp": example("stranger"), "binary.cpp": b"\0\1", "vendor/theirs.cpp": example("textbook")}
    repository.stage(new | others)
    is_made, said = repository.try_commit(author="modern")
    assert is_made, said
    assert said.count("Passed") == 2 and said.count("Under attack:") == 1
    assert "2 untested." in said and " of 6 tested files." in said
    assert "Your exposure" in said and "binary.cpp is skipped" in said
    assert "theirs.cpp" not in said
    installed = {path.name for path in store.glob("*/py_env*/lib/*/site-packages/*")}
    assert "np_core" in installed and not any("tensorflow" in name for name in installed)

    before = cached_models()
    repository.stage({"later.cpp": example("textbook")})
    is_made, said = repository.try_commit(author="textbook")
    assert is_made and "Your exposure" in said
    assert cached_models() == before != {}


@pytest.mark.parametrize(
    ("hook", "arguments", "style", "cause"),
    [
        (
            "np-robustness",
            ["--min-robust=0.5", "--budget=200", "--form=raw"],
            "modern",
            "--min-robust asks for 50%",
        ),
        ("np-exposure", ["--max-exposure=50"], "modern", "1 file with an exposure above --max-exposure 50"),
    ],
)
def test_a_threshold_stops_the_commit(repository, install, hook, arguments, style, cause):
    install(repository, {hook: arguments})
    repository.stage({"new.cpp": example(style)})
    head = repository.git("rev-parse", "HEAD")
    is_made, said = repository.try_commit(author="modern")
    assert not is_made and cause in said and "exit code: 1" in said
    assert repository.git("rev-parse", "HEAD") == head


def test_hooks_see_only_what_is_staged(repository, install):
    install(repository, {"np-exposure": ["--max-exposure=50"]})
    for staged, on_disk, passes in (("modern", "textbook", False), ("textbook", "modern", True)):
        repository.stage({"new.cpp": example(staged)})
        write_files(repository.root, {"new.cpp": example(on_disk)})
        is_made, said = repository.try_commit(author="modern")
        assert is_made == passes, said
        assert (repository.root / "new.cpp").read_text() == example(on_disk)
    assert repository.git("show", "HEAD:new.cpp") == example("textbook").strip()


def test_fix_hook_edits_once_and_then_passes(workspace, install):
    repository = Repository.create(workspace)
    install(repository, {"np-fix": []})
    repository.stage({"a.cpp": FIXABLE, "broken.cpp": "int main() { oops }"})
    is_made, said = repository.try_commit()
    assert not is_made and "files were modified by this hook" in said
    assert "#define rep" in FIXABLE and "#define rep" not in (workspace / "a.cpp").read_text()
    repository.git("add", "a.cpp")
    is_made, said = repository.try_commit()
    assert is_made and "broken.cpp is left alone" in said


def test_hooks_pass_with_too_little_history_and_name_a_shallow_clone(repository, install, tmp_path):
    young = Repository.create(tmp_path / "young")
    young.commit("author-a", {"a.cpp": "int main() {}\n"})
    shallow = repository.clone(tmp_path / "shallow", "--depth=1")
    for clone, causes in (
        (young, ["too little history"]),
        (shallow, ["shallow clone", "git fetch --unshallow"]),
    ):
        install(
            clone, {"np-robustness": ["--min-robust=1"], "np-exposure": ["--max-exposure=0"], "np-fix": []}
        )
        first = clone.git("rev-parse", "HEAD")
        for name in ("b.cpp", "c.cpp"):  # the second answer comes from the cache
            clone.git("reset", "--mixed", first)
            clone.stage({name: FIXABLE})
            is_made, said = clone.try_commit()
            times = 1 if name == "b.cpp" else 0
            assert is_made and all(said.count(cause) == times for cause in causes), said
            assert "Nothing was tested: there is no model." in said and "still" not in said


def test_plain_hook_reads_the_index(workspace, monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}{os.pathsep}{os.environ['PATH']}")
    repository = Repository.create(workspace)
    repository.commit(
        "modern", {"np.toml": 'model = "model.npz"\nmax-exposure = 50', "old.cpp": example("modern")}
    )
    shutil.copy(ROOT / "hooks" / "pre-commit", workspace / ".git" / "hooks")
    repository.stage({"new.cpp": example("textbook")})
    write_files(workspace, {"new.cpp": example("modern")})
    is_made, said = repository.try_commit(author="modern")
    assert is_made and "Under attack:" in said and "old.cpp" not in said
    is_made, said = repository.try_commit("--all", author="modern")
    assert not is_made and "--max-exposure 50" in said
    repository.stage({"notes.txt": "No C++ here."})
    assert repository.try_commit(author="modern")[0]
