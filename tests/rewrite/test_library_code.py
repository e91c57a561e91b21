"""Parts of larger programs, whose types and names other files fix. g++ must accept them in each form."""

import subprocess

import pytest

from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.printer import print_tree
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import tree_in
from tests.repositories import write_files
from tests.support import normal_form, parsed

HEADER = """template <class T> struct Callback;
template <class T, unsigned long N> char (&Measure(T (&)[N]))[N];
#define ARRAY_SIZE(a) sizeof(Measure(a))
#define FIXTURE(base, name) struct base##name : base { void run(); }; void base##name::run()
class Handle;
namespace lib::detail { int Seed();
  template <class T> T Twin(T a) { return a; } template <class T> T Pick(T); }
void Decode(const char *text, unsigned *value);
void Subscribe(void (*listener)(const char *, int));
void Install(int (*compare)(int));
bool Parse(int *count);
template <class T> struct Row { T size; };
void Sum(const Row<int> &row);
struct Table { unsigned sums[4]; Row<int> row; Table(); };
struct Runner { virtual void Run(Callback<void(int)> &work) = 0; bool Size(unsigned *size); };
"""
PARTS = {
    "a pointer through two calls": """static void Read(const char *text, unsigned *out) { Decode(text, out); }
        bool Has(const char *text) { unsigned size; Read(text, &size); return size > 0; }""",
    "a header's field": """static void Fill(unsigned *sums) { sums[0] = 1; }
        Table::Table() { Fill(sums); }""",
    "a header's parameter": """static bool Step(int *count) { return ++*count; }
        bool Parse(int *count) { return Step(count); }""",
    "a function that is only declared": "void Slow(int *n); void Fast(int *n) { Slow(n); }",
    "a callback": """static void Hear(const char *text, int size) {}
        int main() { Subscribe(Hear); }""",
    "a stored callback": """struct Order { int (*compare)(int); } order;
        void Install(int (*compare)(int)) { order.compare = compare; }""",
    "an override": """struct Base { virtual bool Ready(int tries) = 0; };
        struct Derived : Base { bool Ready(int tries) override; };
        struct Pool : Runner { void Run(Callback<void(int)> &work) override {} };""",
    "a measured array": """const int primes[] = {2, 3}; static_assert(ARRAY_SIZE(primes) == 2);
        void Log() { char line[8]; static_assert(sizeof(line) == 8); }""",
    "a cast of a header's field": """int Size(Table &t, bool own) { Row<int> one{1};
        const Row<int> *row = own ? &one : &static_cast<const Row<int> &>(t.row); return row->size; }""",
    "a member initializer": """struct Wrap { Wrap(Row<int> &&given) : row(given) { Sum(row); }
        Row<int> row; };""",
    "overloads that stay narrow": """static void Put(long n) {} static void Put(double n) {}
        static void Put(int n) { Put(static_cast<long>(n)); }
        void Show() { int count = 1; Put(count); Put((int) 2.5); Put(0.5); }""",
    "an alias that a macro pastes": """using Pair = Row<int>; FIXTURE(Pair, first) {}""",
    "a braced conversion": "long Twice(int n) { return 2 * long{n}; }",
    "a class that a header announces": "class Handle { Handle(); }; Handle::Handle() {}",
    "namespaces named twice": """namespace detail { int own = 1; } int Count(int lib) { return lib; }
        int Sum() { using namespace lib; return lib::detail::Seed() + ::detail::own; }""",
    "a header's method": "bool Has(Runner &runner) { unsigned size; return runner.Size(&size); }",
    "a specialization": """struct Key { int id; };
        template <> struct Row<Key> { Key key; }; template <class T> struct Callback<T *> {};
        int Id(Row<Key> row) { return row.key.id; }""",
    "a using declaration in a template": """using lib::detail::Twin; using lib::detail::Pick;
        template <class T> T Next(T value) { return Twin(value) + Pick(value); }
        int main() { return Next(0); }""",
    "names made of line numbers": """#define JOIN2(a, b) a##b
        #define JOIN(a, b) JOIN2(a, b)
        #define CASE(x) int JOIN(case, __LINE__) = x, JOIN(twice, __LINE__) = 2 * JOIN(case, __LINE__)
        CASE(1); int case1, case2;
        CASE(2);""",
}


@pytest.mark.parametrize("part", PARTS)
def test_normal_forms_compile(tmp_path, part):
    write_files(tmp_path, {"api.h": HEADER})
    found = parsed(f'#include "api.h"\n{PARTS[part]}', tmp_path / "a.cpp")
    assert found.problem is None
    for form in (Form.STANDARD, Form.STRICT):
        text = print_tree(tree_in(form, found.tree)).replace("#include <bits/stdc++.h>", "")
        command = ["g++", "-std=c++17", "-fsyntax-only", "-xc++", "-"]
        errors = subprocess.run(command, input=text, cwd=tmp_path, capture_output=True, text=True).stderr
        assert "error" not in errors, text


@pytest.mark.parametrize("flag", ["-isystem", "-idirafter"])
def test_form_does_not_depend_on_how_a_header_is_found(tmp_path, flag):
    write_files(tmp_path, {"include/api.h": HEADER})
    parts = (PARTS["a header's method"], PARTS["a header's field"])
    code = "\n".join(("#include <api.h>", *parts)).encode()
    usual, other = (
        parse(code, tmp_path / "a.cpp", Flags((), (it, str(tmp_path / "include")))) for it in ("-I", flag)
    )
    assert other.problem is None
    assert print_tree(tree_in(Form.STANDARD, other.tree)) == print_tree(tree_in(Form.STANDARD, usual.tree))


def test_pasted_line_numbers_do_not_depend_on_layout():
    code = PARTS["names made of line numbers"]
    assert normal_form(code) == normal_form(code.replace("\n", "\n\n")) and "case100002 = 2" in normal_form(
        code
    )
