"""The compiled engine gives what its source gives. `make test` runs all tests on the compiled one."""

import os
import pickle
import subprocess
import sys
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import np_core
from np_core.analysis.analyser import Analysis
from np_core.attacks.campaign import Outcome
from np_core.cpp.lexer import Token
from np_core.doctor import is_compiled
from np_core.model.model import ModelCard
from np_core.model.past_work import Catalog
from np_core.reporting.baseline import Baseline
from np_core.scanning.batch_judging import _Judged
from np_core.training.history_habits import HabitCounts
from tests.support import EXAMPLES, ROOT, cli, parsed
from wheel_build.modules import compiled_sources

BUILT = Path(np_core.__file__).parent.parent


def results(library, folder):
    """`-P` keeps the current folder off the path."""
    command = [sys.executable, "-P", "-m", "benchmarks.same_results", "--moves", *folder]
    path = os.pathsep.join([str(library), str(ROOT)])
    return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True).splitlines()


def test_the_tests_import_the_build_that_their_commands_run():
    command = [sys.executable, "-P", "-c", "import np_core; print(np_core.__file__)"]
    assert subprocess.check_output(command, text=True).strip() == np_core.__file__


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


def records_in(kind):
    """The library's classes, other than enums, that a value of this type may hold."""
    found = {record for argument in get_args(kind) for record in records_in(argument)}
    if isinstance(kind, type) and kind.__module__.startswith("np_core") and not issubclass(kind, Enum):
        found.add(kind)
        for part in get_type_hints(kind).values():
            found |= records_in(part)
    return found


@pytest.mark.parametrize("kind", [Analysis, Baseline, Catalog, HabitCounts, ModelCard, Outcome, _Judged])
def test_no_stored_type_is_compiled(kind):
    """It would lose its annotations. Only those of `Token` are plain classes, which last."""
    compiled = {".".join(path.relative_to(ROOT).with_suffix("").parts) for path in compiled_sources(ROOT)}
    assert {record for record in records_in(kind) if record.__module__ in compiled} <= {Token}


def test_a_tree_can_be_sent_to_a_worker():
    sent = pickle.loads(pickle.dumps(parsed("int a[2]; int f() { return a[1]; }").tree))
    declared, used = sent.find("a")
    assert declared.symbol is used.symbol
    assert used.symbol.type.lengths == [2]
