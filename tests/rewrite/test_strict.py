"""The passes of `strict`: what they take for the same, what they keep apart, and that the form still runs."""

import subprocess
from random import Random

import pytest

from benchmarks.written_disguises import FOLDER, ORIGINAL, undone
from np_core.attacks.modes import Mode
from np_core.cpp.printer import print_tree
from np_core.rewrite.canonical.catalog import PASSES
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import strict_tree
from np_core.rewrite.queries.program import Program
from tests.support import parsed

PRELUDE = "#include <bits/stdc++.h>\nusing namespace std;\n"
PROGRAMS = sorted((FOLDER / "first").iterdir())


def strict(code):
    result = parsed(PRELUDE + code)
    assert result.problem is None
    text = print_tree(strict_tree(result.tree))
    assert parsed(text).problem is None
    return text


def in_main(statements):
    return f"int main() {{ int n, m; cin >> n >> m; {statements} }}"


@pytest.mark.parametrize(
    "example",
    [pytest.param(it, id=f"{found.id}-{n}") for found in PASSES for n, it in enumerate(found.examples)],
)
def test_example(example):
    assert strict(example.before) == strict(example.after)


LOOP_WITH_RETURN = in_main("while (n--) if (n == m) return 7; cout << n;")


@pytest.mark.parametrize(("leaves", "stays", "test"), [("true", "false", ""), ("false", "true", "!")])
def test_a_helper_may_tell_its_caller_to_return_by_either_truth(leaves, stays, test):
    helper = f"bool run(int &n, int m) {{ while (n--) if (n == m) return {leaves}; return {stays}; }}"
    assert strict(helper + in_main(f"if ({test}run(n, m)) return 7; cout << n;")) == strict(LOOP_WITH_RETURN)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "if (n && m) cout << 1; else cout << 2;",
            "if (!n) cout << 2; else if (m) cout << 1; else cout << 2;",
        ),
        ("for (int i = 0; i < n; i++) cout << i;", "int i = 0; if (n > 0) do cout << i; while (++i < n);"),
        ("cout << n * m;", "cout << (0x1f4 + 12 - 0x1ff) * n * m;"),
        ('printf("%d\\n", n);', 'printf("\\x25\\x64\\xa", n);'),
        ("while (n--) cout << m;", "while (n--) { if (m * (m + 1) % 2) n = 0; cout << m; }"),
        (
            "int t = n; n = m; m = t; while (n--) cout << m;",
            "int t = n, u = m; n = u; m = t; while (n--) cout << m;",
        ),
        (
            "for (int i = 0; i < n; i++) cout << i; for (int j = 0; j < m; j++) cout << j;",
            "int k; for (k = 0; k < n; k++) cout << k; for (k = 0; k < m; k++) cout << k;",
        ),
    ],
)
def test_the_same(one, other):
    assert strict(in_main(one)) == strict(in_main(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("cout << n; cout << m;", "cout << m; cout << n;"),
        ("int old = n; cin >> n; cout << old;", "cin >> n; cout << n;"),
        ("int *p = &n; int old = n; *p = m; cout << old;", "int *p = &n; *p = m; cout << n;"),
        ("int half = n / 2.0; cout << half;", "cout << n / 2.0;"),
        ("int r = rand(); cout << r + r;", "cout << rand() + rand();"),
        ("int unused = getchar(); cout << getchar();", "cout << getchar();"),
        ("if (n * n == 49) cout << 1;", ""),
        ("int i = 0; do cout << i; while (++i < 0);", ""),
        ("auto f = [=] { return n; }; n++; cin >> n; cout << f();", "n++; cin >> n; cout << n;"),
        (
            "switch (n) { case 1: cout << 1; case 2: cout << 2; }",
            "if (n == 1) cout << 1; else if (n == 2) cout << 2;",
        ),
    ],
)
def test_not_the_same(one, other):
    assert strict(in_main(one)) != strict(in_main(other))


def test_a_value_that_a_loop_carries_is_declared_outside_it():
    form = strict(in_main("int last; for (int i = 0; i < n; i++) { if (i) cout << last; last = i * m; }"))
    assert "long long" not in form.partition("while")[2]


def test_a_function_whose_flow_is_hidden_still_gets_the_standard_rules():
    guarded = "try {{ {} }} catch (...) {{}}"
    loops = "for (; n; n--) cout << n;", "while (n) { cout << n; n--; }"
    assert strict(in_main(guarded.format(loops[0]))) == strict(in_main(guarded.format(loops[1])))


@pytest.mark.parametrize(("name", "least"), [("first", 35), ("second", 37)])
def test_model_written_disguises(name, least):
    assert sum(undone(FOLDER / name).values()) >= least


@pytest.mark.parametrize("folder", PROGRAMS[::3], ids=lambda path: path.name)
def test_a_long_disguise_and_its_strict_form_print_the_same(folder, tmp_path):
    random, tree = Random(0), parsed((folder / ORIGINAL).read_bytes()).tree
    moves, texts = [move for move in Mode.WIDE.moves if not move.lossy], [print_tree(tree)]
    for move in random.choices(moves, k=120):
        tree = move.apply(Program(tree), random.getrandbits(32), Template()) or tree
    texts += [print_tree(tree), print_tree(strict_tree(parsed(print_tree(tree)).tree))]
    outputs = set()
    for text in texts:
        subprocess.run(
            ["g++", "-w", "-xc++", "-", "-o", tmp_path / "program"], input=text.encode(), check=True
        )
        given = (folder / "input.txt").read_bytes()
        outputs.add(
            subprocess.run([tmp_path / "program"], input=given, capture_output=True, timeout=60).stdout
        )
    assert len(outputs) == 1 and b"" not in outputs and len(set(texts)) == 3


@pytest.mark.parametrize("typed", ["break", "continue", "goto", "return", "int a[n", "int a[2][3"])
def test_a_half_typed_statement_stays_in_the_form(typed):
    result = parsed(PRELUDE + in_main(f"while (n--) {{ m++; if (m) {{ {typed} }} }} cout << m;"))
    assert result.problem
    assert typed.split()[0] in print_tree(strict_tree(result.tree))


def test_a_statement_that_is_only_a_scope_costs_no_form():
    result = parsed(PRELUDE + in_main("for (int i(0); i < n; i++) { std:: } cout << m;"))
    assert result.problem
    assert "cout << local2;" in print_tree(strict_tree(result.tree))


TIED = "int i, j; cin >> i >> j; if (i == j) cout << 1;"


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        (
            f"struct NAME {{ int x; }}; int main() {{ {TIED} vector<NAME> all(i); cout << all.size() + j; }}",
            ["Horse", "Node", "P", "entry", "event_t", "Item"],
        ),
        (
            f"""struct P {{ int NAME; }}; template <class T> void f(T t) {{ {TIED} cout << t.NAME + i; }}
            int main() {{ f(P()); }}""",
            ["rows", "x", "value", "count_", "id", "weight"],
        ),
        (
            f"int main() {{ string s; cin >> s; {TIED} cout << s.NAME() + i; }}",
            ["size", "length"],
        ),
    ],
    ids=["type", "member-in-a-template", "length"],
)
def test_no_name_decides_the_order_of_like_sides(code, spellings):
    assert len({strict(code.replace("NAME", it)) for it in spellings}) == 1


@pytest.mark.parametrize(
    "code",
    [
        """bool is_sorted(vector<int> &v) { for (int i = 1; i < v.size(); i++) if (v[i] < v[i - 1]) return 0;
        return 1; }
        vector<int> tidy(vector<int> v) { if (is_sorted(v)) return v; v[0]--; return v; }
        int main() { vector<int> v(2); cin >> v[0] >> v[1]; cout << tidy(v)[0]; }""",
        """int depth(int n) { return n < 2 ? 0 : depth(n / 2) + 1; }
        template <class T> void show(T n) { cout << depth(n); }
        int main() { int n; cin >> n; show(n); }""",
        """string all = "ab"; int width(string s = all) { return s.size(); }
        int main() { cin >> all; cout << width(); }""",
        """template <class T> bool lower(T &a, T b) { return b < a ? (a = b, 1) : 0; }
        int main() { int n; cin >> n; cout << lower(n, 3); }""",
        "int unused;\n#pragma GCC diagnostic push\nint main() { cout << 1; }",
    ],
    ids=["nested-returns", "called-by-a-template", "default-argument", "returned-comma", "pragma"],
)
def test_a_second_run_changes_nothing(code):
    once = strict(code)
    assert print_tree(strict_tree(parsed(once).tree)) == once


def test_an_assignment_in_a_choice_keeps_the_parentheses_that_c_needs():
    form = strict(in_main("cout << (n < 65 ? n : (n += 32)) * (m < 65 ? m : (m += 32)) + n + m;"))
    assert ": (local2 += 32)" in form
