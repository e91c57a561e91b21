"""Helpers that several test modules share."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.rewrite.normalizer import normalize_tree
from np_core.system.cache import cache_folder
from np_core.system.languages import Language
from tests.warm import run_here

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
QUESTIONED = EXAMPLES / "questioned"
BIN = Path(sys.executable).parent


def example(name):
    return (QUESTIONED / f"{name}.cpp").read_text()


def parsed(code, path="a.cpp", flags=None):
    return parse(
        code if isinstance(code, bytes) else code.encode(),
        Path(path),
        flags or Flags(language=Language.of_name(Path(path))),
    )


def normal_form(code, path="a.cpp"):
    return print_tree(normalize_tree(parsed(code, path).tree).tree)


def cli(*arguments, cwd=None, status=0, **environment):
    """Run the command, and check its exit status. With an environment, it is the installed program."""
    if environment:
        command = [BIN / "np-cli", *arguments]
        result = subprocess.run(
            command, cwd=cwd, env=os.environ | environment, capture_output=True, encoding="utf-8"
        )
    else:
        result = run_here(arguments, cwd)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result


def cli_json(*arguments, **options):
    return json.loads(cli(*arguments, "--format", "json", **options).stdout)


def forget_results():
    shutil.rmtree(cache_folder() / "results", ignore_errors=True)


def by_name(report):
    return {Path(file["path"]).name: file for file in report["files"]}


def unwrapped(text):
    return " ".join(text.split())
