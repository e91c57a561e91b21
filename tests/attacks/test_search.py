"""The search against scores whose weakness is known."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from np_core.attacks.goals import Goal
from np_core.attacks.modes import Mode
from np_core.attacks.report_parts import Ending
from np_core.attacks.search import Limits, Problem, Search, Strategy
from np_core.cpp.printer import print_tree
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.syntax import texts
from tests.support import parsed

TEMPLATES = (Template(), Template(locals=("alpha",)), Template(locals=("beta",)))


def problem_with(score, loops=3, **changes):
    body = "".join(f"for (int i = 0; i < n; i++) if (i > {k} && n > 1) sum += i;" for k in range(loops))
    code = f'#include <cstdio>\nint main() {{ int n = 9, sum = 0; {body} printf("%d", sum); }}'
    return replace(Problem(parsed(code).tree, Goal(0), Mode.FULL.moves, TEMPLATES, score, score), **changes)


def by_for_loops(tree):
    return np.array([texts(tree).count("for"), 0.5, 0])


def unmoved(_):
    return np.array([1.0, 0, 0])


@pytest.mark.parametrize("seed", range(5))
def test_success_is_cut_down_to_the_steps_that_matter(seed):
    found = Search(problem_with(by_for_loops), Limits(500), seed).run()
    assert found.ending is Ending.SUCCESS
    assert [step.move.id for step in found.steps] == ["for-to-while"] * 3


def test_same_seed_gives_the_same_search():
    runs = [Search(problem_with(by_for_loops), Limits(500), seed).run() for seed in (1, 1, 2)]
    first, again, other = ((print_tree(found.tree), found.steps, found.queries) for found in runs)
    assert first == again != other


def test_impersonation_borrows_from_the_target():
    def by_name(tree):
        return np.array([0.5, "alpha" in texts(tree), 2 * ("beta" in texts(tree))])

    found = Search(problem_with(by_name, goal=Goal(0, target=2)), Limits(500), 0).run()
    assert (found.ending, found.scores.argmax()) == (Ending.SUCCESS, 2)
    assert [step.lender for step in found.steps] == [2]


def test_it_beats_a_random_search_where_steps_must_add_up():
    problem = problem_with(by_for_loops, loops=8)
    endings = {
        strategy: {Search(problem, Limits(150), seed).run(strategy).ending for seed in range(2)}
        for strategy in Strategy
    }
    assert endings == {"tree": {Ending.SUCCESS}, "greedy": {Ending.SUCCESS}, "random": {Ending.BUDGET}}


def test_every_query_counts_against_the_budget():
    asked = []
    problem = problem_with(lambda tree: asked.append(tree) or unmoved(tree))
    found = Search(problem, Limits(40), 0).run()
    assert (found.ending, found.queries, len(asked)) == (Ending.BUDGET, 40, 40)


def test_time_limit_ends_it():
    assert Search(problem_with(unmoved), Limits(10**9, seconds=0.05), 0).run().ending is Ending.TIME


def test_it_can_be_cancelled():
    calls = count()
    limits = Limits(10**9, is_cancelled=lambda: next(calls) > 20)
    assert Search(problem_with(unmoved), limits, 0).run().ending is Ending.CANCELLED


def test_it_ends_when_no_move_has_a_site():
    moves = [move for move in Mode.FULL.moves if move.id == "float-to-double"]
    found = Search(problem_with(unmoved, moves=moves), Limits(100), 0).run()
    assert (found.ending, found.queries) == (Ending.NO_MOVES, 1)


@pytest.mark.parametrize("refusal", [lambda _: None, unmoved], ids=["broken", "scored otherwise"])
def test_unconfirmed_success_is_tallied_and_the_search_goes_on(refusal):
    calls = count()
    problem = problem_with(by_for_loops, loops=1, confirm=refusal)
    never = Search(problem, Limits(200), 0).run()
    assert (never.ending, never.queries) == (Ending.BUDGET, 200)
    assert never.rejected > 0

    once = replace(problem, confirm=lambda tree: by_for_loops(tree) if next(calls) else refusal(tree))
    found = Search(once, Limits(500), 0).run()
    assert (found.ending, found.rejected) == (Ending.SUCCESS, 1)


def test_a_shortest_sequence_that_the_front_end_refuses_is_not_reported():
    trusting = Search(problem_with(by_for_loops), Limits(500), 0).run()
    shortest, accepted = print_tree(trusting.tree), []

    def confirm(tree):
        if print_tree(tree) == shortest:
            return None
        accepted.append(print_tree(tree))
        return by_for_loops(tree)

    found = Search(problem_with(by_for_loops, confirm=confirm), Limits(500), 0).run()
    assert (found.ending, found.reached_at) == (Ending.SUCCESS, trusting.reached_at)
    assert print_tree(found.tree) == accepted[-1] != shortest
    assert len(accepted) > 1
