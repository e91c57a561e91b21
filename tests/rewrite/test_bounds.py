"""`strict` ends after work that fits the file. The work is counted in calls and steps, and never timed."""

import cProfile
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from benchmarks.length import TANGLES
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import MAX_HEIGHT, Kind
from np_core.rewrite import normalizer
from np_core.rewrite.budget import Budget, OverBudget, paid_from, spend
from np_core.rewrite.canonical import functions
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import strict_tree, tree_in
from np_core.system.errors import Unanalysable
from np_core.system.workers import room_for_trees
from tests.support import EXAMPLES, ROOT, parsed

BANDS = (Path(__file__).parent / "slow" / "bands.c").read_text()
MOST_CALLS_PER_TOKEN = 5_000  # a usual program takes about 300

# Each step must become a statement before its test, so each clause doubles the branches that follow it.
CLAUSES = " && ".join(f"((n++, v[{number}]) || v[n])" for number in range(14))
HEAVY = f"int heavy(int *v, int n) {{ for (int i = 0; i < 9; i++) if ({CLAUSES}) v[i] = n; return n; }}"
LIGHT = (
    "int light(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i; return sum; }",
    "int light(int m) { int k = 0, unused = 3, t; t = 0; while (m > k) { t = t + k; ++k; } return t; }",
)


@pytest.fixture(autouse=True)
def deep_trees():
    with room_for_trees():
        yield


def strict_with_calls_per_token(tree):
    profile = cProfile.Profile(builtins=False)
    form = profile.runcall(strict_tree, tree)
    return form, sum(entry.callcount for entry in profile.getstats()) / len(tree.tokens())


def strict_functions(code):
    return [print_tree(item) for item in strict_tree(parsed(code, "a.c").tree).children(Kind.FUNCTION)]


def steps_left(tree):
    budgets = []

    def noted(steps):
        budgets.append(Budget(steps))
        return budgets[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(normalizer, "Budget", noted)
        patch.setattr(functions, "Budget", noted)
        strict_tree(tree)
    return [budget.steps_left for budget in budgets]


def steps_left_in_samples():
    trees = [parsed(code, "a.c").tree for code in (BANDS, HEAVY + LIGHT[1])]
    trees.append(parsed((EXAMPLES / "corpus" / "textbook" / "count_primes.cpp").read_text()).tree)
    return trees, [steps_left(tree) for tree in trees]


def test_an_inner_budget_takes_nothing_from_the_outer_one():
    outer = Budget(5)
    with paid_from(outer):
        with pytest.raises(OverBudget), paid_from(Budget(2)):
            spend(3)
        spend(5)
    spend(1_000)
    assert outer.steps_left == 0


@pytest.mark.interpreted
def test_bands_get_a_short_form_within_the_budget():
    tree = parsed(BANDS, "bands.c").tree
    form, calls = strict_with_calls_per_token(tree)
    assert calls < MOST_CALLS_PER_TOKEN
    assert len(form.tokens()) < 2 * len(tree.tokens())
    assert min(steps_left(tree)) > 0


def test_the_form_of_bands_prints_the_same(tmp_path):
    form = print_tree(strict_tree(parsed(BANDS, "bands.c").tree))
    inputs = [" ".join(prices) for prices in product(("39", "40", "55", "129"), repeat=3)]
    outputs = []
    for text in (BANDS, form):
        program = tmp_path / "program"
        subprocess.run(["gcc", "-w", "-xc", "-", "-o", program], input=text, text=True, check=True)
        outputs.append([subprocess.check_output([program], input=given, text=True) for given in inputs])
    assert outputs[0] == outputs[1]
    assert len(set(outputs[0])) == 2


@pytest.mark.interpreted
@pytest.mark.parametrize("name", TANGLES)
def test_long_code_takes_work_that_fits_its_length(name):
    source = parsed(TANGLES[name](24))
    assert source.problem is None
    form, calls = strict_with_calls_per_token(source.tree)
    assert calls < MOST_CALLS_PER_TOKEN
    assert parsed(print_tree(form)).problem is None


@pytest.mark.parametrize("name", ["nested alternatives", "a condition of clauses"])
def test_standard_stops_copying_a_body_that_would_double_with_each_test(name):
    tree = parsed(TANGLES[name](36)).tree
    assert len(tree_in(Form.STANDARD, tree).tokens()) < 25_000


def test_a_function_over_the_bound_stays_and_its_neighbour_is_normalized():
    heavy, light = strict_functions(HEAVY + LIGHT[0])
    assert "for" in heavy
    assert heavy.count("||") == 14
    assert "for" not in light
    assert strict_functions(HEAVY + LIGHT[1]) == [heavy, light]


def test_helpers_that_are_too_much_to_inline_stay_functions():
    form = strict_tree(parsed(TANGLES["a forking call chain"](12)).tree)
    assert len(form.children(Kind.FUNCTION)) == 14


@pytest.mark.interpreted
def test_a_file_has_a_form_even_if_no_step_can_be_paid_for(monkeypatch):
    monkeypatch.setattr(normalizer, "_STEPS_PER_TOKEN", 0)
    (light,) = strict_functions(LIGHT[0])
    assert "for" in light
    assert "sum" not in light


@pytest.mark.interpreted
def test_the_steps_depend_on_no_remembered_fact_and_no_hash_seed(monkeypatch):
    trees, first = steps_left_in_samples()
    assert [steps_left(tree) for tree in trees] == first
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    script = f"from {__name__} import steps_left_in_samples; print(steps_left_in_samples()[1])"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == str(first)


def test_a_main_that_never_ends_settles():
    *_, main = strict_functions("void f(void); int main() { while (1) f(); }")
    assert "while (1)" in main


@pytest.mark.interpreted
@pytest.mark.parametrize(("module", "limit"), [(functions, "_MAX_ROUNDS"), (normalizer, "_MAX_TURNS")])
def test_a_round_limit_that_is_hit_is_reported_as_a_bug(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(Unanalysable, match="does not settle on it; this is a bug"):
        strict_functions(LIGHT[0])


def test_a_tree_that_a_rule_makes_too_deep_is_refused_and_does_not_crash():
    """Each operand of the `printf` becomes a level of the `cout` chain."""
    count = MAX_HEIGHT
    code = f'#include <cstdio>\nint main(int n, char **) {{ printf("{"%d " * count}"{", n" * count}); }}'
    with pytest.raises(RecursionError, match="levels deep"):
        tree_in(Form.STANDARD, parsed(code).tree)
