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
from tests.support import BIN, ROOT, example

HOOKS = ROOT / "hooks"


@pytest.fixture
def branch(workspace):
    """A branch on which one file is new."""
    repository = Repository.create(workspace)
    repository.commit("author-a", {"old.cpp": example("textbook")})
    repository.git("switch", "--create", "topic")
    repository.commit("author-a", {"new one/##[error]a.cpp": example("modern")})
    return repository


def run_action(repository, temporary, **inputs):
    """The check step as a runner gives it to bash, with this environment in place of the installed one."""
    action = yaml.safe_load((HOOKS / "action.yml").read_text())
    (step,) = (step for step in action["runs"]["steps"] if step.get("id") == "check")
    values = {name: given.get("default", "") for name, given in action["inputs"].items()} | inputs
    named = {name: values[re.search(r"inputs\.(\S+)", value)[1]] for name, value in step["env"].items()}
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


def test_gitlab_job_writes_the_report_that_it_uploads(branch):
    job = yaml.safe_load((HOOKS / "gitlab-ci.yml").read_text())["np-cli"]
    environment = os.environ | {
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "NP_COMMAND": "scan",
        "NP_ARGUMENTS": "--author modern --max-exposure 50",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": branch.git("rev-parse", "main"),
    }
    result = subprocess.run(["sh", "-ec", "\n".join(job["script"])], cwd=branch.root, env=environment)
    issues = json.loads((branch.root / job["artifacts"]["reports"]["codequality"]).read_text())
    assert result.returncode == 1 and issues[0]["severity"] == "major"
    assert {issue["location"]["path"] for issue in issues} == {"new one/##[error]a.cpp"}
