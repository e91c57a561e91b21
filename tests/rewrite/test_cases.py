"""Whole programs in `cases/`: each holds its input, then its normal form. Both are compiled and run."""

import subprocess
from pathlib import Path

import pytest

from benchmarks.normal_form import check_file
from tests.support import normal_form, parsed

DIVIDER = "// ---- normal form ----\n"
# `strict` leaves a comma in a template's `?:`, and the tests of a lambda's `bool` returns, for a second run.
UNSETTLED = {"types": ["normalizing twice, strict"]}
INPUT = b"12 x 2.71828 abcdef\n"


def printed(code, standard, folder):
    (folder / "program.cpp").write_text(code)
    subprocess.run(["g++", f"-std={standard}", "-w", "program.cpp", "-o", "program"], cwd=folder, check=True)
    return subprocess.run(
        [folder / "program"], input=INPUT, capture_output=True, check=True, timeout=60
    ).stdout


@pytest.mark.parametrize(
    "case", sorted(Path(__file__).with_name("cases").glob("*.cpp")), ids=lambda path: path.stem
)
def test_case(case, tmp_path):
    code, expected = case.read_text().split(DIVIDER)
    assert normal_form(code) == expected
    standard = parsed(code).tree.type.spelling
    assert printed(expected, standard, tmp_path) == printed(code, standard, tmp_path) != b""
    (tmp_path / case.name).write_text(code)
    checked = check_file(tmp_path / case.name)
    assert (checked.problem, checked.failures) == (None, UNSETTLED.get(case.stem, []))
