"""The compiled engine gives what its source gives. `make test` runs all tests on the compiled one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import np_core
from np_core.doctor import is_compiled
from tests.support import EXAMPLES, ROOT, cli
from wheel_build.modules import compiled_sources

BUILT = Path(np_core.__file__).parent.parent


def results(library, folder):
    """`-P` keeps the current folder off the path."""
    command = [sys.executable, "-P", "-m", "benchmarks.same_results", "--moves", *folder]
    path = os.pathsep.join([str(library), str(ROOT)])
    return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True).splitlines()


@pytest.mark.skipif(not is_compiled(), reason="the engine is interpreted; `make test` compiles it")
def test_both_builds_give_the_same_forms_features_habits_and_moves():
    folders = [EXAMPLES, ROOT / "tests" / "exposure" / "harm" / "first", ROOT / "np_core" / "cpp" / "trials"]
    compiled = results(BUILT, folders)
    assert len(compiled) > 50
    assert compiled == results(ROOT, folders)


def test_doctor_says_which_build_runs():
    for library, word in ((ROOT, "interpreted"), (BUILT, "compiled" if is_compiled() else "interpreted")):
        output = cli("doctor", PYTHONPATH=str(library)).stdout
        (line,) = (line for line in output.splitlines() if "engine" in line)
        assert word in line.replace(",", " ").split()


def test_no_compiled_module_uses_cached_property():
    """In a compiled class it would work the value out at every use."""
    sources = compiled_sources(ROOT)
    assert ROOT / "np_core" / "cpp" / "tree.py" in sources
    assert [path for path in sources if "cached_property" in path.read_text(encoding="utf-8")] == []
