"""Each rule against the examples in its own file."""

import pytest

from np_cli.output.rule_reference import reference_page
from np_core.cpp.printer import print_tree
from np_core.rewrite.engine import run_rules
from np_core.rewrite.normalizer import order
from np_core.rewrite.rule_order import RULES
from np_core.system.languages import Language
from tests.support import ROOT, normal_form, parsed

PRELUDE = "#include <bits/stdc++.h>\nusing namespace std;\n"
EXAMPLES = [
    pytest.param(rule, example, id=f"{rule.id}-{n}")
    for rule in RULES
    for n, example in enumerate(rule.examples)
]


@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_example(rule, example):
    prelude, path = (PRELUDE, "a.cpp") if Language.CPP in rule.languages else ("#include <stdio.h>\n", "a.c")
    before, after = (
        parsed(prelude + code, path) for code in (example.before, example.after or example.before)
    )
    assert (before.problem, after.problem) == (None, None)
    result = run_rules(before.tree, [rule])
    assert print_tree(result.tree) == print_tree(after.tree)
    assert {reason for _, reason in result.refused} == ({example.refusal} if example.refusal else set())
    if example.after:
        assert order(result.tree) < order(before.tree)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_rule_has_both_kinds_of_example(rule):
    assert {example.after is None for example in rule.examples} == {True, False}


def test_lossy_rules_are_marked():
    lossy = {rule.id for rule in RULES if rule.lossy}
    assert lossy == {
        "c-array",
        "char-array",
        "c-input",
        "c-output",
        "stream-sync",
        "unused-code",
        "integer-type",
        "float-type",
        "file-input",
        "file-output",
        "output-text",
        "returned-variable",
        "scanned-type",
    }


def test_reference_page_is_current():
    assert (ROOT / "docs" / "rules.md").read_text() == reference_page(), "run: make docs"


def test_header_keeps_what_its_includers_may_use():
    header = (
        "#ifndef A_H\n#define A_H\n#define LIMIT 3\ntypedef double real;\nstatic void helper() {}\n#endif\n"
    )
    assert (
        normal_form(header, "a.h")
        == "#pragma once\n#define LIMIT 3\ntypedef double real;\n\nstatic void helper() {}\n"
    )


def test_what_a_project_header_declares_or_uses_is_kept(tmp_path):
    (tmp_path / "api.h").write_text("int exported(int n);\n#define RUN() hidden()\n")
    code = (
        '#include "api.h"\nint exported(int n) { return n; }\nstatic void hidden() {}\nint main() { RUN(); }'
    )
    normal = normal_form(code, tmp_path / "a.cpp")
    assert "int exported(int n) {" in normal
    assert "static void hidden() {}" in normal


def test_a_call_outside_any_function_is_no_unused_declaration():
    assert "report" in normal_form("int main(void) { return 0; }\nreport(total);\n", "a.c")


def test_a_person_s_disguise_has_the_same_normal_form():
    includes = "#include <bits/stdc++.h>\nusing namespace std;\n"
    terse = """
        #define rep(i, n) for (int i = 0; i < n; i++)
        typedef long long ll;
        int a[100], never_used;
        char s[20];
        int main() {
            freopen("in.txt", "r", stdin);
            int n; bool any = false;
            scanf("%d%s", &n, s);
            rep(i, n) scanf("%d", &a[i]);
            sort(a, a + n);
            rep(i, n) if (a[i] > 0 && s[0] == 'x') any = true;
            printf("Case #%d: %.3f\\n", any, ll(strlen(s)) / 2.0);
        }"""
    verbose = """
        vector<long> a(100);
        string s;
        int main()
        {
            ios::sync_with_stdio(false);
            ifstream source("data.in");
            long n, i;
            int any = 0;
            source >> n >> s;
            i = 0;
            while (i < n) { source >> a[i]; i++; }
            sort(a.begin(), a.begin() + n);
            for (i = 0; i < n; i++) { if (a[i] > 0) { if (s[0] == 'x') { any = 1; } } }
            cout << "Case " << '#' << any << ": " << fixed << setprecision(3) << (long)s.size() / 2.0 << endl;
            return 0;
        }"""
    assert normal_form(includes + terse) == normal_form(includes + verbose)


def test_preamble_has_one_order():
    code = (
        "#define NDEBUG\n#include <set>\nusing std::set;\nusing std::map;\n#include <map>\n#include <set>\n"
    )
    assert normal_form(code) == "#include <map>\n#include <set>\nusing std::map;\nusing std::set;\n"
    assert normal_form(code + "#include <cassert>\nvoid f() { assert(0); }").startswith("#define NDEBUG\n")
