"""What a command imports, and the ways to install."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.support import EXAMPLES, ROOT, cli


def test_predicting_imports_neither_scikit_learn_nor_libclang(model_file):
    script = f"""import sys, np_core, np_cli.main
np_core.scan({str(EXAMPLES / "questioned")!r}, model=np_core.load_model({str(model_file)!r}))
print(sorted({{"sklearn", "clang", "tensorflow", "distributed"}} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize("arguments", [["--help"], ["scan", "src/contest-brackets.cpp"]])
def test_help_and_a_cached_scan_import_no_learning_library(repository, arguments):
    cli(*arguments, cwd=repository.root)
    imports = cli(*arguments, cwd=repository.root, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "np_core.scanning" in imports
    assert not re.search(r"\| +(?:sklearn|tensorflow|keras|clang)\b", imports)
    assert "np_core.attacks.search" not in imports or arguments == ["--help"]


def test_documented_python_example_runs_as_a_plain_script(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python-api.md").read_text(), re.DOTALL)
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    (tmp_path / "example.py").write_text(code)
    assert "disguised.cpp contest" in subprocess.check_output(
        [sys.executable, "example.py"], cwd=tmp_path, text=True
    )


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_copy_runs_outside_the_checkout(route, project, tmp_path):
    target = f"git+{project.root.as_uri()}"
    if route == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, project.root], check=True
        )
        (target,) = tmp_path.glob("*.whl")
        packages = {
            name.partition("/")[0] for name in zipfile.ZipFile(target).namelist() if ".dist-info" not in name
        }
        assert packages == {"np_cli", "np_core", "np_lsp"}
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, target], check=True
    )
    # -S keeps the editable install of the checkout out of reach; only its dependencies are borrowed.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    command = [
        sys.executable,
        "-S",
        site / "bin" / "np-cli",
        "scan",
        EXAMPLES / "questioned" / "disguised.cpp",
        *("--also", "html=report.html", "--sample", "0"),
    ]
    output = subprocess.check_output(
        [*command, "--train-on", EXAMPLES / "corpus", "--format", "json"], cwd=tmp_path, env=environment
    )
    assert json.loads(output)["files"][0]["author"] == "contest"
    assert "Authorship report" in (tmp_path / "report.html").read_text()
