"""Each habit's example, each remedy's, and what a fix must leave alone."""

from pathlib import Path

import pytest

from np_cli.output.habit_reference import reference_page
from np_core.cpp.flags import Flags
from np_core.exposure.revising import FixTask, revise
from np_core.features.ngrams import NgramSequence
from np_core.habits.catalog import HABITS
from np_core.habits.habit import FixRequest, Key, mark
from np_core.habits.subject import Subject
from np_core.habits.survey import make_survey, spot_habits
from np_core.rewrite.forms import Form
from np_core.rewrite.rule_order import RULES
from tests.support import ROOT, parsed

PRELUDE = "#include <bits/stdc++.h>\nusing namespace std;\n"
WITH_REMEDY = [habit for habit in HABITS.values() if habit.remedy]


def whole(code):
    return ("" if "#include" in code else PRELUDE) + code + "\n"


def keys_of(rule, code, path="a.cpp"):
    return [key for key in spot_habits(Subject(parsed(code, path))) if key.rule == rule]


def patched(code, *fix_requests, path="a.cpp"):
    task = FixTask(Path(path), code.encode(), Flags(), None, fix_requests, has_check=True)
    return revise(task).content.decode()


def requests_against(rule, code, path="a.cpp"):
    remedy = HABITS[rule].remedy
    for key in keys_of(rule, code, path):
        if remedy.variants is None or key.variant in remedy.variants:
            yield FixRequest(key, tuple(other.variant for other in remedy.alternatives if other != key))


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_example_shows_its_habit(habit):
    assert parsed(whole(habit.example)).problem is None
    titles = [habit.title(key.variant) for key in keys_of(habit.id, whole(habit.example))]
    assert titles
    assert "{}" not in "".join(titles)


@pytest.mark.parametrize("places", [[], [0], [1, 2], [1, 4, 5], [3, 8], range(9)])
def test_a_habit_is_behind_a_feature_only_if_it_touches_every_occurrence(places):
    subject = Subject(parsed("int a; int b; int c;"))
    tokens = subject.tokens
    sequence = NgramSequence("text", [token.text for token in tokens], [1, 2, 3], tokens)
    touched, untouched = set(), set()
    for length, runs in zip(sequence.lengths, sequence.runs, strict=True):
        for start, feature in enumerate(runs):
            (touched if any(start <= at < start + length for at in places) else untouched).add(feature)
    marks = {Key("name", variant): [mark(tokens[at]) for at in places] for variant in "ab"}
    behind = make_survey(subject, marks, subject.tree, {Form.RAW: [sequence]}).behind[Form.RAW]
    links = list(zip(behind.features, behind.sightings, strict=True))
    assert links == [(feature, number) for feature in sorted(touched - untouched) for number in (0, 1)]


@pytest.mark.parametrize("habit", WITH_REMEDY, ids=lambda habit: habit.id)
def test_remedy_gives_its_example(habit):
    code = whole(habit.example)
    assert patched(code, *requests_against(habit.id, code)) == whole(habit.remedy.example)


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("name", "#define SHOW() cout << zz\nvoid f() { for (int zz = 0; zz < 9; zz++) SHOW(); }"),
        ("name", "#define SHOW(x) cout << #x << x\nvoid f() { for (int zz = 0; zz < 9; zz++) SHOW(zz); }"),
        ("name", "void f() { for (int zz = 0; zz < 9; zz++) {\n#ifdef ABSENT\n  cout << zz;\n#endif\n} }"),
        ("name", "int tc;\nvoid f() { extern int tc; tc++; }"),
        ("name", "struct S { int tc; };"),
        ("macro", "#ifdef ABSENT\n#define say(x) x\n#else\n#define say(x)\n#endif\nvoid f() { say(f()); }"),
        ("macro", "#define say(x) puts(#x)\nvoid f() { say(1); }"),
        ("macro", "#define spare(x) x\nint line = __LINE__;"),
        ("macro", "#define NDEBUG\n#include <cassert>\nvoid f() { assert(false); }"),
        ("macro", "#define twice(x) x + x\nint a = twice(/* one */ 1);"),
        ("increment", "struct S { S& operator++(); S operator++(int); };\nvoid f(S s) { ++s; }"),
        ("increment", "#define NEXT(x) ++x\nvoid f(int n) { NEXT(n); }"),
        ("c-output", 'int main() { ios::sync_with_stdio(false); printf("%d", 1); }'),
        ("c-output", 'void library() { printf("%d", 1); }'),
        ("c-output", '#define SAY(x) printf("%d", x)\nint main() { SAY(1); }'),
        ("c-output", 'int main() { printf(/* why */ "%d", 1); }'),
        ("type-alias", "typedef long long ll;\n#ifdef ABSENT\nll a;\n#endif\nll b;"),
        ("identity", 'const char *help = "Write to someone@example.org";'),
    ],
)
def test_fix_leaves_alone(rule, code):
    fix_requests = list(requests_against(rule, whole(code)))
    assert fix_requests
    assert patched(whole(code), *fix_requests) == whole(code)


def test_a_rule_and_its_fix_have_one_safety():
    fixed = [rule for rule in RULES if rule.id in HABITS and HABITS[rule.id].remedy]
    assert len(fixed) > 5
    assert {rule.id: HABITS[rule.id].remedy.safety for rule in fixed} == {it.id: it.safety for it in fixed}


def test_header_keeps_its_macros_and_includes():
    code = "#include <deque>\n#define rep(i, n) for (int i = 0; i < n; i++)\ninline void f() { rep(i, 2); }\n"
    fix_requests = FixRequest(Key("macro", "loop")), FixRequest(Key("unused-include"))
    assert patched(code, *fix_requests, path="a.h") == code


def test_renaming_keeps_every_binding():
    code = "int i;\nvoid f(int j) { for (int zz = 0; zz < j; zz++) { i += zz; { int zz = 2; i += zz; } } }\n"
    assert patched(code, FixRequest(Key("name", "zz"), ("i", "j", "k"))) == code.replace("zz", "k")


def test_full_parse_keeps_a_header_that_came_in_through_an_unused_one():
    code = "#include <queue>\nstd::vector<int> all;\n"
    assert patched(code, FixRequest(Key("unused-include"))) == code.replace("queue", "vector")


def test_reference_page_is_current():
    assert (ROOT / "docs" / "habits.md").read_text() == reference_page(), "run: make docs"
