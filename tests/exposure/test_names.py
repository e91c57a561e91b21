"""A name changes only if it links to the author and its role is certain."""

import pytest

import np_core
from np_core import Settings
from np_core.habits.name_roles import role_of
from np_core.habits.name_words import synonyms_of
from np_core.habits.renaming import declarations
from np_core.rewrite.queries.program import Program
from tests.repositories import write_files
from tests.support import parsed

CONTEST = """#include <cstdio>
int main() {
    int Tcas, bpp;
    scanf("%%d", &Tcas);
    for (int zz = 1; zz <= Tcas; zz++) {
        scanf("%%d", &bpp);
        printf("Case #%%d: %%d\\n", zz, %s);
    }
    return 0;
}
"""


def names_for(name, body, is_small_program=True):
    program = Program(parsed(f"#include <bits/stdc++.h>\nusing namespace std;\n{body}").tree)
    (found,) = [it for it in program.fact(declarations).items() if it[0].name == name]
    return role_of(*found, program, is_small_program).names


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("vflip", "void save(bool vflip, bool rle) {}"),
        ("eye", "struct V {}; void f() { V eye; }"),
        ("bpp", "int f() { int bpp = 3; return 2 * bpp; }"),
        ("j", "void f() { for (int j = 0; j < 3; j++) {} }"),
        (
            "t",
            "int d[9]; int main() { int t; cin >> t; for (int u = 0; u != t; u++) cin >> d[t], cout << u; }",
        ),
        ("n", "int main() { int n, x; cin >> n; while (n--) { cin >> x; cout << x; } }"),
        ("r", 'int main() { int r = 0; r = system("x"); printf("%d", r); }'),
    ],
)
def test_an_uncertain_role_has_no_names(name, body):
    assert names_for(name, body) == ()


@pytest.mark.parametrize(
    ("name", "body", "first"),
    [
        ("zz", "void f() { for (int zz = 0; zz < 3; zz++) {} }", "i"),
        ("zz", "void f(vector<int> v) { auto zz = v.begin(); }", "it"),
        ("zz", "void f(int n) { int zz = 0; zz += n; cout << zz << n; }", "sum"),
        ("zz", "int f(int n) { int zz = n * n; return zz; }", "result"),
        ("TT", "int main() { int TT, x; cin >> TT; while (TT--) { cin >> x; cout << x; } }", "t"),
    ],
)
def test_a_certain_role_has_its_usual_names(name, body, first):
    assert names_for(name, body)[0] == first


@pytest.mark.parametrize("shown", ['printf("Case #%d: ", k++)', 'cout << "Case #" << ++k << ": "'])
def test_the_number_of_a_case_is_not_taken_for_the_answer(shown):
    body = f"int main() {{ int n, k = 0; while (cin >> n) {{ {shown}; cout << n; }} }}"
    assert "test" in names_for("k", body)


def test_contest_words_stay_out_of_library_code():
    body = "int main() { int TT, x; cin >> TT; while (TT--) { cin >> x; cout << x; } }"
    assert names_for("TT", body, is_small_program=False) == ()
    assert synonyms_of("ret", is_small_program=False) == ["result", "outcome"]
    assert "ans" not in synonyms_of("ret", is_small_program=True)
    assert synonyms_of("temp", is_small_program=False) == []


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path / "new", {"a.cpp": CONTEST % "bpp * bpp"}) / "a.cpp"


@pytest.fixture
def mine(tmp_path):
    files = {f"{n}.cpp": CONTEST % (f"bpp{f' + {n}' * 20 * n}") for n in range(1, 5)}
    return Settings(mine=write_files(tmp_path / "mine", files))


def test_a_name_that_links_is_changed_or_else_listed(source, mine):
    (fixed,) = np_core.fix(source, hide=True, write=False, settings=mine).files
    assert "for (int test = 1; test <= tests; " in fixed.text and "bpp * bpp" in fixed.text
    assert [it.names for it in fixed.not_fixed if "role is not certain" in it.reason] == [("bpp",)]


def test_no_name_changes_with_keep_names_or_with_nothing_to_link_to(source, mine):
    for options in ({"settings": mine, "keep_names": True}, {}):
        for hide in (False, True):
            (fixed,) = np_core.fix(source, hide=hide, write=False, **options).files
            assert "zz <= Tcas" in fixed.text


def test_a_style_is_changed_for_a_whole_file_or_not_at_all(source, mine):
    free = "int g(int n) { int CellCount = n; return CellCount + 1; }\n"
    clashing = (
        "int f(int row_count, int rowCount) { int RowCount = row_count; return RowCount + rowCount; }\n"
    )
    for code, changes in ((free, True), (clashing + free, False)):
        source.write_text(code + CONTEST % ("g(bpp) + f(1, 2)" if "f(" in code else "g(bpp)"))
        (fixed,) = np_core.fix(source, hide=True, write=False, settings=mine).files
        assert ("CellCount" not in fixed.text) == changes


def test_a_file_that_gains_nothing_is_left_alone(source, mine):
    code = "#include <iostream>\nint main() {\n  long n = 0;\n  ++n;\n  std::cout << n;\n}\n"
    source.write_text(code)
    (fixed,) = np_core.fix(source, settings=mine).files
    assert (fixed.fixes, source.read_text()) == ((), code)
    assert {it.reason for it in fixed.not_fixed} == {"it would not lower the exposure"}
