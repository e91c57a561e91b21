"""The check alone, on pairs of programs that no fix made."""

from pathlib import Path

import pytest

from np_core.cpp.flags import Flags, sift
from np_core.cpp.own_compiler import ERROR, complaints
from np_core.exposure.checks.checker import Checker
from np_core.habits.draft import Draft, Project
from np_core.habits.first_draft import first_draft

LOG = "struct Log { ~Log(); Log &operator++(); Log operator++(int); };\n"


def objection(before, after, prelude="", project=None):
    old = first_draft(f"{prelude}{before}\n".encode(), Path("a.cpp"), Flags(), 0, project)
    return Checker().objection(old, Draft(f"{prelude}{after}\n".encode(), old.place))


def in_main(code):
    return f"int main(int n, char **) {{ int a = n, b = 2; {code} return a + b; }}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a = (a * b) + (n);", "a = a * b + n;"),
        ("if (a) b++;", "if (a) { ++b; }"),
        ("a += 1, b--;", "a++; --b;"),
        ("for (;;) break;", "while (true) { break; }"),
        ("int c, d; c = d = a; b = c;", "int x; int y; x = y = a; b = x;"),
        ("typedef long L; L c = (L)b; a = c > 0;", "long c = long(b); a = c > 0;"),
        ("a = (int)1.5;", "a = static_cast<int>(1.5);"),
        ("bool ok = 1; a += ok;", "bool ok = true; a += ok;"),
    ],
)
def test_the_same_program_passes(before, after):
    assert objection(in_main(before), in_main(after)) is None


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a = (a + b) * n;", "a = a + b * n;"),
        ("a = a - b;", "a = b - a;"),
        ("a = b++;", "a = ++b;"),
        ("while (a--) b++;", "while (--a) b++;"),
        ("a += 2;", "a++;"),
        ("a = ({ b++; });", "a = ({ ++b; });"),
        ("if (a) { a++; b++; }", "if (a) { a++; } b++;"),
        ("if (a) { if (b) a++; } else b++;", "if (a) { if (b) a++; else b++; }"),
        ("long c = a; b = c > 0;", "short c = a; b = c > 0;"),
        ("a = sizeof(long);", "a = sizeof(int);"),
        ("a = 'x' + 1.5 > 0;", "a = 'x' + 2.5 > 0;"),
        ("static int c; a = c++;", "int c = 0; a = c++;"),
        ("[=]() mutable { a++; }();", "[&]() mutable { a++; }();"),
        ("Log log; log++;", "Log log; ++log;"),
        ("Log(), a++;", "Log(); a++;"),
        ("{ Log log; } a++;", "Log log; a++;"),
        ("{ int c = 1; a += c + b; }", "{ int b = 1; a += b + b; }"),
    ],
)
def test_another_program_is_refused(before, after):
    assert objection(in_main(before), in_main(after), LOG)


@pytest.mark.parametrize(
    ("declaration", "may_go"),
    [
        ("int spare[9];", True),
        ("int spare(int n) { return n; }", True),
        ("int optind;", False),
        ("int start(); int spare = start();", False),
        ("Log spare;", False),
        ("__attribute__((constructor)) void spare() {}", False),
        ("void *operator new(unsigned long) { throw 1; }", False),
        ('extern "C" int spare() { return 1; }', False),
    ],
)
def test_only_what_cannot_matter_may_go(declaration, may_go):
    assert (objection(declaration + in_main(""), in_main(""), LOG) is None) == may_go


@pytest.mark.parametrize(
    "mention",
    [
        "\n#ifdef ABSENT\ncount++;\n#endif\n",
        "\n#pragma omp parallel private(count)\n",
        "SHOW(count);",
        "LATER;",
        "assert(count);",
    ],
)
def test_a_name_stays_where_one_parse_cannot_see_every_use(mention):
    prelude = "#include <cassert>\n#define SHOW(x) (void)#x\n"
    prelude += "#ifdef ABSENT\n#define LATER count++\n#else\n#define LATER\n#endif\n"
    code = "int count = a; " + mention + " b = count;"
    renamed = "int c = a; " + mention.replace("assert(count)", "assert(c)") + " b = c;"
    assert objection(in_main(code), in_main(renamed), prelude)
    assert (
        objection(in_main(code), in_main(code).replace("int n,", "int m,").replace("= n", "= m"), prelude)
        is None
    )


def test_a_file_that_may_be_included_keeps_what_it_offers():
    for offered in ("#define TWO 2\n", "typedef int id;\n", "#include <deque>\n", "static int spare;\n"):
        assert objection(offered + in_main(""), in_main("")) is None
        assert objection(offered + in_main(""), in_main(""), project=Project("it has a Makefile"))


def test_the_users_compiler_takes_no_arguments_from_a_repository(tmp_path):
    (tmp_path / "options").write_text(f"a.h -MD -MF {tmp_path / 'written'}")
    (tmp_path / "a.h").write_text("")
    flags, _ = sift(["-include", "@options"], tmp_path)
    assert complaints("int a;", tmp_path / "a.cpp", flags) == {ERROR}
    assert not (tmp_path / "written").exists()
    assert complaints("inline bool f(int n) { return n * n; }", tmp_path / "a.cpp", Flags()) == {
        "-Wint-in-bool-context"
    }


def test_an_assert_may_move_to_another_line_even_in_a_template():
    code = "template <class T> void f(T n) { assert(n); }\nint main() { f(1); assert(1); }"
    assert objection(code, "\n\n" + code, "#include <cassert>\n") is None
