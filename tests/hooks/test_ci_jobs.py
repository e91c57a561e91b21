"""The GitHub Action and the GitLab job."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.repositories import Repository, write_files
from tests.support import BIN, EXAMPLES, ROOT, example

HOOKS = ROOT / "hooks"


@pytest.fixture
def branch(workspace):
    """A branch on which one file is new."""
    repository = Repository.create(workspace)
    repository.commit("author-a", {"old.cpp": example("textbook")})
    repository.git("switch", "--create", "topic")
    repository.commit("author-a", {"new one/##[error]a.cpp": example("modern")})
    return repository


def run_action(repository, temporary, event=None, event_name="push", **inputs):
    """The check step as a runner gives it to bash, with this environment in place of the installed one."""
    action = yaml.safe_load((HOOKS / "action.yml").read_text())
    (step,) = (step for step in action["runs"]["steps"] if step.get("id") == "check")
    values = {name: given.get("default", "") for name, given in action["inputs"].items()} | inputs
    context = {f"inputs.{name}": value for name, value in values.items()}
    context |= {f"github.event.{name}": value for name, value in (event or {}).items()}
    context["github.event_name"] = event_name
    named = {name: context.get(value.strip("${ }"), "") for name, value in step["env"].items()}
    files = {"GITHUB_STEP_SUMMARY": temporary / "summary", "GITHUB_OUTPUT": temporary / "output"}
    write_files(temporary, {"summary": "Earlier.\n", "output": ""})
    (temporary / "np-cli").symlink_to(BIN.parent)
    environment = os.environ | named | files | {"RUNNER_TEMP": temporary, "GITHUB_ACTION_PATH": HOOKS}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, cwd=repository.root, env=environment, capture_output=True, text=True)


def test_action_gives_annotations_a_summary_and_sarif(branch, tmp_path):
    inputs = {"command": "scan", "since": "main", "max-exposure": "50", "arguments": "--author\nmodern\n"}
    result = run_action(branch, tmp_path, **inputs)
    assert result.returncode == 1, result.stdout
    _, log, commands = re.fullmatch(
        r"::stop-commands::(\w{32})\n(.*)::\1::\n(.*)", result.stdout, re.S
    ).groups()
    assert "##[error]a.cpp" in log and "old.cpp" not in result.stdout and not result.stderr
    assert all(re.match("::(error|warning|notice) ", line) for line in commands.splitlines())
    assert "::error file=new one/##[error]a.cpp,line=1," in commands
    assert (tmp_path / "summary").read_text().startswith("Earlier.\n## Authorship\n\n**Failed:**")
    sarif = Path((tmp_path / "output").read_text().strip().removeprefix("sarif-file="))
    assert json.loads(sarif.read_text())["runs"][0]["results"][0]["ruleId"] == "high-exposure"
    assert branch.git("status", "--short") == ""


def test_action_attacks_by_default(branch, tmp_path):
    result = run_action(branch, tmp_path, since="", paths="new one\n", arguments="--budget=3")
    assert result.returncode == 0, result.stdout
    assert "::notice title=np-cli robustness::Under attack: 1 still named." in result.stdout


def test_action_takes_no_input_for_shell_code(branch, tmp_path):
    result = run_action(branch, tmp_path, since="$(touch made)")
    assert result.returncode == 2 and "no commit or branch '$(touch made)'" in result.stdout
    assert "::error title=np-cli::" in result.stdout
    assert not (branch.root / "made").exists() and (tmp_path / "output").read_text() == ""


@pytest.fixture
def pull(branch, tmp_path):
    """A runner's clone and the event. The base branch has moved on since the pull request was opened."""
    event = {
        "pull_request.base.ref": "main",
        "pull_request.base.sha": branch.git("rev-parse", "main"),
        "pull_request.head.sha": branch.git("rev-parse", "topic"),
        "pull_request.merged": "false",
    }
    branch.git("switch", "main")
    branch.commit("author-b", {"theirs.cpp": example("disguised")})
    return branch.clone(tmp_path / "runner"), event


def checked_by_action(repository, temporary, event, **inputs):
    result = run_action(repository, temporary, event, command="scan", arguments="--format=json", **inputs)
    assert result.returncode == 0, result.stdout + result.stderr
    return set(re.findall(r'"path": "[^"]*?(\w+)\.cpp"', result.stdout))


def merge(repository, into, other):
    repository.git("switch", "--detach", into)
    repository.git("merge", "--no-ff", "--message=Merge", other)
    return repository.git("rev-parse", "HEAD")


@pytest.mark.parametrize("checkout", ["merge", "head", "head that took in the base", "head, after the merge"])
def test_action_checks_only_the_pull_requests_own_changes(checkout, pull, tmp_path):
    runner, event = pull
    if checkout == "head that took in the base":
        event["pull_request.head.sha"] = merge(runner, "origin/topic", "origin/main")
    else:
        merged = merge(runner, "origin/main", "origin/topic")
        if checkout == "head, after the merge":
            runner.git("update-ref", "refs/remotes/origin/main", merged)
        if checkout != "merge":
            runner.git("switch", "--detach", "origin/topic")
    assert checked_by_action(runner, tmp_path, event) == {"a"}


def test_action_finds_a_checkout_below_the_working_folder(pull, tmp_path):
    runner, event = pull
    merge(runner, "origin/main", "origin/topic")
    inputs = {"paths": "\nrunner\n", "model": "runner/model.npz"}
    assert checked_by_action(Repository(tmp_path), tmp_path, event, **inputs) == {"a"}


@pytest.mark.parametrize(
    ("kind", "inputs", "expected"),
    [
        ("merge_group", {}, {"a"}),
        ("push", {}, {"a", "old", "theirs"}),
        ("pull_request", {"since": ""}, {"a", "old", "theirs"}),
        ("pull_request", {"since": "origin/main~1"}, {"a", "theirs"}),
    ],
)
def test_action_goes_by_the_event_unless_since_is_given(kind, inputs, expected, pull, tmp_path):
    runner, event = pull
    merge(runner, "origin/main", "origin/topic")
    events = {"pull_request": event, "merge_group": {"merge_group.base_sha": runner.git("rev-parse", "main")}}
    assert checked_by_action(runner, tmp_path, events.get(kind), **inputs) == expected


def test_action_fails_where_the_pull_request_is_not_checked_out(pull, tmp_path):
    result = run_action(pull[0], tmp_path, pull[1], "pull_request")
    assert result.returncode == 2 and "lacks the pull request's commits" in result.stderr


@pytest.mark.parametrize("checkout", ["origin/main", "origin/topic"])
@pytest.mark.parametrize(
    ("name", "details"),
    [
        ("pull_request_target", None),
        ("workflow_run", {"workflow_run.event": "pull_request"}),
        ("issue_comment", {"issue.pull_request.url": "https://example.org/pulls/1"}),
    ],
)
def test_action_reads_no_pull_request_with_the_bases_privileges(name, details, checkout, pull, tmp_path):
    runner, event = pull
    runner.git("switch", "--detach", checkout)
    result = run_action(runner, tmp_path, details or event, name, since="")
    (said,) = result.stdout.splitlines()
    assert result.returncode == 2 and "Nothing was checked" in said and "on: pull_request'" in said


def test_actionlint_accepts_the_documented_workflow(tmp_path):
    actionlint = os.environ.get("NP_ACTIONLINT") or shutil.which("actionlint") or pytest.skip("no actionlint")
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "hooks.md").read_text(), re.S)
    (workflow,) = (
        block.replace("OWNER/REPOSITORY/hooks@REVISION", "./hooks") for block in blocks if "jobs:" in block
    )
    Repository.create(tmp_path)
    shutil.copytree(HOOKS, tmp_path / "hooks")

    def lint(text):
        write_files(tmp_path, {".github/workflows/np.yml": text})
        return subprocess.run([actionlint], cwd=tmp_path, capture_output=True, text=True)

    accepted = lint(workflow)
    assert accepted.returncode == 0, accepted.stdout
    assert 'input "min-strong" is not defined' in lint(workflow.replace("min-robust", "min-strong")).stdout


def run_job(repository, arguments="--author modern --max-exposure 50", **variables):
    """The GitLab job's process, and the report that it uploads, by fingerprint."""
    job = yaml.safe_load((HOOKS / "gitlab-ci.yml").read_text())["np-cli"]
    environment = os.environ | {f"CI_MERGE_REQUEST_{name}_SHA": value for name, value in variables.items()}
    environment |= {"NP_COMMAND": "scan", "NP_ARGUMENTS": arguments}
    environment["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    command = ["sh", "-ec", "\n".join(job["script"])]
    result = subprocess.run(command, cwd=repository.root, env=environment, capture_output=True, text=True)
    report = repository.root / job["artifacts"]["reports"]["codequality"]
    issues = json.loads(report.read_text()) if report.exists() else []
    report.unlink(missing_ok=True)
    return result, {issue["fingerprint"]: issue for issue in issues}


def test_gitlab_job_reports_what_a_merge_request_adds(branch):
    base = branch.commit("author-a", {"untouched.cpp": example("modern")})
    _, before = run_job(branch)
    branch.commit("author-a", {"added.cpp": (EXAMPLES / "corpus/modern/brackets.cpp").read_text()})
    result, issues = run_job(branch, DIFF_BASE=base)
    assert result.returncode == 1 and "untouched.cpp" not in result.stdout
    assert before and before.items() <= issues.items()
    added = [issues[it] for it in issues.keys() - before.keys()]
    assert {issue["location"]["path"] for issue in added} == {"added.cpp"}
    assert "major" in {issue["severity"] for issue in added}


def test_gitlab_job_neither_fails_on_old_findings_nor_shows_them_as_fixed(branch):
    base = branch.commit("author-a", {"touched.cpp": example("modern")})
    failed, before = run_job(branch)
    branch.commit("author-a", {"touched.cpp": "\n" + example("modern")})
    passed, after = run_job(branch, DIFF_BASE=base)
    assert (failed.returncode, passed.returncode) == (1, 0) and "failed" not in passed.stderr
    assert after.keys() == before.keys() and after != before


def test_gitlab_job_passes_over_the_targets_commits_in_a_merged_result(pull):
    runner, event = pull
    merge(runner, "origin/main", "origin/topic")
    target = runner.git("rev-parse", "main")
    result, _ = run_job(runner, "--all", DIFF_BASE=event["pull_request.base.sha"], TARGET_BRANCH=target)
    assert "a.cpp" in result.stdout and "theirs.cpp" not in result.stdout


def test_gitlab_job_shows_why_no_report_could_be_made(branch):
    result, issues = run_job(branch, "--model absent.npz", DIFF_BASE=branch.git("rev-parse", "main"))
    assert result.returncode == 2 and "absent.npz" in result.stdout and not issues
