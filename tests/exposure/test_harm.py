"""Programs that were written to trip a fix or a rule, built and run before and after."""

from pathlib import Path

import pytest

import np_core
from benchmarks.harm import behaviour, copy_of, outcomes, read_cases
from np_core.rewrite.rule_order import RULES

HARM = Path(__file__).parent / "harm"
CASES = {
    case.path: (case, folder)
    for folder in sorted(HARM.glob("*/"))
    for case in read_cases(folder)
    if case.edited_by is not None
}


@pytest.mark.parametrize("name", CASES)
def test_fix_and_hide_edit_what_they_can_and_do_no_harm(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case, cases = CASES[name]
    expected = {command: "changed" if command in case.edited_by else "left" for command in ("fix", "hide")}
    assert outcomes(case, cases, tmp_path) == expected


def test_a_step_stays_outside_the_loops_try(tmp_path):
    case, cases = CASES["for_try_continue.cpp"]
    folder = copy_of(case, cases, tmp_path)
    expected = behaviour(case, folder)
    (folder / case.path).write_text(np_core.normalize(folder / case.path)[0].text)
    assert behaviour(case, folder) == expected == (101, b"")


@pytest.mark.parametrize("rule", ["unused-code", "c-array", "char-array"])
def test_the_rules_that_change_the_other_cases_are_lossy(rule):
    assert next(it for it in RULES if it.id == rule).lossy
