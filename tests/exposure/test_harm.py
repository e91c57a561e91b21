"""Programs that were written to trip a fix or a rule, built and run before and after."""

from pathlib import Path

import pytest

import np_core
from benchmarks.harm import behaviour, copy_of, outcomes, read_cases
from np_core.rewrite.rule_order import RULES

HARM = Path(__file__).parent / "harm"
WITH_A_GUARD = (
    "alias_chosen_by_build_macro.cpp",
    "comment_read_from_own_source",
    "layout_line_numbers_through_header",
    "macro_forced_prefix_header",
    "macro_pasted_macro_name.cpp",
    "spelling_inline_required.cpp",
    "unused_explicit_instantiation_effect.cpp",
    "unused_linker_wrap",
    "unused_main_renamed_by_test_driver",
    "unused_solver_picked_by_flag.cpp",
)
CASES = {
    case.path: (case, folder)
    for folder in sorted(HARM.glob("*/"))
    for case in read_cases(folder)
    if folder.name != "first" or case.path in WITH_A_GUARD
}


@pytest.mark.parametrize("name", CASES)
def test_fix_and_hide_do_no_harm(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert set(outcomes(*CASES[name], tmp_path).values()) <= {"changed", "left"}


def test_a_step_stays_outside_the_loops_try(tmp_path):
    case, cases = CASES["for_try_continue.cpp"]
    folder = copy_of(case, cases, tmp_path)
    expected = behaviour(case, folder)
    (folder / case.path).write_text(np_core.normalize(folder / case.path)[0].text)
    assert behaviour(case, folder) == expected == (101, b"")


@pytest.mark.parametrize("rule", ["unused-code", "c-array", "char-array"])
def test_the_rules_that_change_the_other_cases_are_lossy(rule):
    assert next(it for it in RULES if it.id == rule).lossy
