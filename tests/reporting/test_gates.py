"""What a check looks at, and what makes it fail: `--since`, `--staged`, thresholds and baselines."""

import json
import shutil

import pytest

from tests.reports import trained_as
from tests.repositories import Repository, write_files
from tests.support import ROOT, by_name, cli, cli_json, example

RELEASED = ROOT / "tests" / "released"
EXPOSURE = ("scan", "--author", "modern", "--max-exposure", "50")


def test_since_takes_what_changed_on_the_branch(workspace):
    repository = Repository.create(workspace)
    names = ("same.cpp", "edited.cpp", "deleted.cpp", "crlf.cpp", "on-main.cpp", "unsaved.cpp")
    repository.commit("author-a", dict.fromkeys(names, example("modern")))
    repository.git("branch", "topic")
    repository.commit("author-a", {"on-main.cpp": example("textbook")})
    repository.git("switch", "topic")
    (workspace / "deleted.cpp").unlink()
    repository.commit("author-a", {"edited.cpp": example("textbook"), "sub/é new.cpp": example("modern")})
    write_files(
        workspace, {"unsaved.cpp": example("textbook"), "crlf.cpp": example("modern").replace("\n", "\r\n")}
    )
    changed = {"edited.cpp", "é new.cpp", "unsaved.cpp"}
    assert set(by_name(cli_json("scan", "--since", "main", cwd=workspace))) == changed
    assert set(by_name(cli_json("fix", ".", "--diff", "--since", "main", cwd=workspace))) == changed
    attacked = cli_json("robustness", "--since", "main", "--budget", "2", cwd=workspace / "sub")
    assert set(by_name(attacked)) == {"é new.cpp"}


@pytest.mark.parametrize("command", ["scan", "robustness"])
def test_no_change_is_an_empty_report_in_every_format(workspace, command):
    Repository.create(workspace).commit("author-a", {"a.cpp": example("modern")})
    also = [
        f"--also={name}=out.{name}"
        for name in ("text", "csv", "markdown", "sarif", "github", "gitlab", "html")
    ]
    assert cli_json(command, "--since", "HEAD", *also, cwd=workspace)["files"] == []
    assert json.loads((workspace / "out.gitlab").read_text()) == []
    assert "There is no file to check." in (workspace / "out.html").read_text()


def test_since_names_its_obstacle(repository, tmp_path):
    shallow = repository.clone(tmp_path / "shallow", "--depth=1")
    assert "fetch-depth: 0" in cli("scan", "--since", "HEAD~1", cwd=shallow.root, status=2).stderr
    assert "no commit or branch '--all'" in cli("scan", "--since=--all", cwd=repository.root, status=2).stderr
    plain = write_files(tmp_path / "plain", {"a.cpp": "int x;"})
    assert "needs a git repository" in cli("scan", "--since", "main", cwd=plain, status=2).stderr


def test_baseline_lets_only_what_got_worse_fail(workspace):
    write_files(workspace, {"src/known.cpp": example("modern"), "src/quiet.cpp": example("textbook")})
    cli(*EXPOSURE, cwd=workspace, status=1)
    cli(*EXPOSURE, "--write-baseline", "base.json", cwd=workspace)
    assert "modern" not in (workspace / "base.json").read_text()
    (workspace / "src" / "known.cpp").rename(workspace / "src" / "renamed.cpp")
    passed = cli(*EXPOSURE, "--baseline", "../base.json", "--format", "github", cwd=workspace / "src")
    assert "file=" not in passed.stdout

    write_files(workspace, {"src/quiet.cpp": example("modern") + "// more\n"})
    failed = cli(*EXPOSURE, "--baseline", "base.json", "--format", "sarif", cwd=workspace, status=1)
    results = [
        it for it in json.loads(failed.stdout)["runs"][0]["results"] if it["ruleId"] == "high-exposure"
    ]
    assert [(it["level"], it["baselineState"]) for it in results] == [
        ("error", "new"),
        ("warning", "unchanged"),
    ]
    assert "1 file with an exposure above" in failed.stderr


def test_baseline_knows_flipped_verdicts_and_keeps_the_other_command(workspace, tmp_path):
    # With four files each there is no guard, so an attack can flip the verdict.
    styles = {style: style for style in ("classic-c", "contest", "modern", "textbook")}
    trained_as(styles, tmp_path / "past", files_each=4).replace(workspace / "model.npz")
    write_files(workspace, {"a.cpp": example("textbook")})
    attack = ("robustness", "--min-robust", "1", "--budget", "120")
    cli(
        "scan", "--author", "textbook", "--max-exposure", "50", "--write-baseline", "base.json", cwd=workspace
    )
    cli(*attack, "--write-baseline", "base.json", cwd=workspace)
    record = json.loads((workspace / "base.json").read_text())["files"]["a.cpp"]
    assert record["robustness"] == ["verdict-flipped"] and record["exposure"]
    write_files(
        workspace, {"np.toml": 'model = "model.npz"\nbaseline = "base.json"', "b.cpp": example("textbook")}
    )
    failed = cli_json(*attack, cwd=workspace, status=1)
    assert [failure["concern"] for failure in failed["failures"]] == ["verdict-flipped"]
    (workspace / "b.cpp").unlink()
    assert "The baseline already has" in cli(*attack, cwd=workspace).stdout


@pytest.mark.parametrize("path", sorted(RELEASED.glob("baseline-*.json")), ids=lambda path: path.stem)
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_released_baseline_opens(workspace, path, saved_as):
    write_files(workspace, {"in/textbook/a.cpp": example("modern"), "in/contest/b.cpp": example("disguised")})
    (workspace / "base.json").write_text(path.read_text(), saved_as, newline="\r\n")
    cli("scan", "in", "--max-mismatches", "0", "--baseline", "base.json", cwd=workspace)
    shutil.copy(workspace / "in/textbook/a.cpp", workspace / "in/contest")
    failed = cli("scan", "in", "--max-mismatches", "0", "--baseline", "base.json", cwd=workspace, status=1)
    assert "1 mismatch that the baseline lacks" in failed.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--baseline absent.json", "Make one with --write-baseline"),
        ("--baseline later.json", "from a later release"),
        ("--write-baseline later.json", "from a later release"),
        ("--write-baseline other.json", "other.json is not a baseline"),
        ("--write-baseline np.toml", "not valid JSON"),
        ("--also pdf=a.pdf", "The formats are: text, json"),
        ("--also html=a.cpp", "would be overwritten"),
        ("--output a.txt --pseudonym-key a.txt", "both name a.txt"),
    ],
)
def test_bad_outputs_are_named_and_nothing_is_lost(workspace, arguments, cause):
    files = {"a.cpp": "int x;", "later.json": '{"np_baseline": 99}', "other.json": '{"files": []}'}
    write_files(workspace, files)
    assert cause in cli("scan", *arguments.split(), cwd=workspace, status=2).stderr
    assert {name: (workspace / name).read_text() for name in files} == files
