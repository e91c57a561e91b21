import random
import shutil
from pathlib import Path

import pytest

import np_core
from np_core.cpp.compiler import compile_text
from np_core.cpp.flags import Flags
from np_core.cpp.frontend import parse
from np_core.cpp.headers import all_standard_headers
from np_core.cpp.lexer import lex
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Category, Kind, Origin
from np_core.rewrite.normalizer import normalize_tree
from np_core.system.cache import cache_folder
from tests.repositories import write_files
from tests.support import QUESTIONED, by_name, cli, cli_json, normal_form, parsed

PROGRAM = '#include <cstdio>\nint main() {\n  // note\n  int n = 1;\n  printf("%d", n);\n}\n'


def glued(code):
    return "".join(token.text for token in lex(code) if token.kind is not Kind.COMMENT)


@pytest.mark.parametrize(
    ("written", "kind", "text"),
    [
        ("u8R", Kind.WORD, "u8R"),
        ("na\\\nme", Kind.WORD, "name"),
        ("1'000", Kind.NUMBER, "1'000"),
        (".5e-3", Kind.NUMBER, ".5e-3"),
        ("L'\"'", Kind.CHARACTER, "L'\"'"),
        ('"it\'s\\\n"sv', Kind.STRING, '"it\'s"sv'),
        ('u8R"x()"\\\n)x"', Kind.STRING, 'u8R"x()"\\\n)x"'),
        ('"', Kind.PUNCTUATION, '"'),
        ("/=", Kind.PUNCTUATION, "/="),
        ('/* " */', Kind.COMMENT, '/* " */'),
    ],
)
def test_token_has_its_kind_and_place(written, kind, text):
    assert lex(f"; \\\n{written}\n")[1:] == [(text, kind, 4, 4 + len(written), " \\\n")]


def test_tree_has_types_and_symbols():
    tree = parsed(
        "#include <cmath>\ntypedef double real; real x; int f() { int x = 1; return sqrt(::x) + x; }"
    ).tree
    outer, inner, *uses = tree.find("x")
    assert [use.symbol for use in uses] == [outer.symbol, inner.symbol]
    assert (outer.symbol.type.category, inner.symbol.type.category) == (Category.FLOATING, Category.INTEGER)
    assert next(tree.find("sqrt")).symbol.origin is Origin.SYSTEM
    assert next(tree.find(Kind.BINARY)).type.spelling == "double"


@pytest.mark.parametrize("seed", range(40))
def test_damaged_code_prints_back_and_normalizes(seed):
    chance = random.Random(seed)
    code = (QUESTIONED / chance.choice(["modern.cpp", "disguised.cpp", "textbook.cpp"])).read_text()
    body = "".join(line for line in code.splitlines(keepends=True) if not line.startswith("#"))
    words = [token.text for token in lex(body) if token.kind not in (Kind.COMMENT, Kind.STRING)]
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(words))
        words[at : at + chance.randint(0, 3)] = chance.choices(words, k=chance.randint(0, 2))
    damaged = " ".join(words)
    result = parsed(damaged, flags=Flags(("-std=gnu++17",)))
    assert glued(print_tree(result.tree)) == glued(damaged)
    assert "main" not in damaged or "main" in print_tree(normalize_tree(result.tree).tree)


@pytest.mark.parametrize(
    "saved",
    [
        PROGRAM.replace("\n", "\r\n").encode(),
        PROGRAM.replace("\n", "\r").encode(),
        PROGRAM.replace("  ", "\t").rstrip().encode(),
        PROGRAM.encode("utf-8-sig"),
        PROGRAM.encode("utf-16"),
        PROGRAM.replace("note", "café").encode("latin-1"),
        PROGRAM.replace("note", "注释").encode("gbk"),
        PROGRAM.replace("note", "表").encode("shift-jis"),  # ends with the byte of a backslash
        PROGRAM.replace("printf", "pri\\\nntf").encode(),
    ],
)
def test_file_as_people_save_it(saved):
    assert normal_form(saved) == normal_form(PROGRAM)


def test_missing_header_and_errors_give_a_partial_tree():
    code = '#include "absent.h"\nvoid f(Widget w) {\n  for (int i = 0; i < 3; i++) w.draw(i);\n}'
    assert parsed(code).problem.startswith("line 1: 'absent.h' file not found")
    assert "while (i" in normal_form(code)
    assert parsed("int f() {\n  return 1 +;\n}").problem == "line 2: expected expression"


def test_builtin_and_intrinsics_headers_parse():
    code = "#include <stddef.h>\n#include <stdarg.h>\nsize_t n;\n"
    if list(Path("/usr/lib/gcc").glob("x86_64*/*/include/immintrin.h")):
        code += "#include <immintrin.h>\n__m128i f(__m128i a) { return _mm_add_epi32(a, a); }"
    assert parsed(code).problem is None


def test_stand_in_for_all_standard_headers_needs_no_gcc_header():
    assert "bits/" not in all_standard_headers()
    assert parsed(all_standard_headers() + "std::map<int, std::string> m;").problem is None


def test_name_that_clashes_only_with_a_header_it_does_not_include():
    assert (
        parsed(
            "#include <cstdio>\nusing namespace std;\nint y1, count;\nint main() { return count + y1; }"
        ).problem
        is None
    )


@pytest.mark.parametrize(
    ("code", "is_clash"),
    [
        ("int M_PI = 3;", True),
        ("struct time {}; time now;", True),
        ("int main() { return 0 }", False),
        ("#include <string>\nint n = std::stoi(1);", False),
    ],
)
def test_only_a_clash_brings_a_parse_without_the_precompiled_header(code, is_clash):
    tries = []

    def compiler(text, path, flags, precompiled, *options, **named):
        tries.append(precompiled)
        return compile_text(text, path, flags, precompiled, *options, **named)

    result = parse(code.encode(), Path("a.cpp"), Flags(), compiler=compiler)
    assert (False in tries) == is_clash
    assert (result.problem is None) == is_clash


def test_project_header_sees_the_macros_that_configure_it(tmp_path):
    write_files(tmp_path, {"config.h": "#if WIDE\n#define SIZE 8\n#endif\n"})
    code = '#define WIDE 1\n#define OWN 2\n#include "config.h"\n#if SIZE == 8\ndouble x = SIZE + OWN;\n#endif'
    assert (
        normal_form(code, tmp_path / "a.cpp") == '#define WIDE 1\n#include "config.h"\ndouble x = SIZE + 2;\n'
    )


@pytest.mark.parametrize("code", ["", "namespace open {", "} } int (", "int broken = ;"])
def test_a_header_decides_a_conditional_whatever_its_code(tmp_path, code):
    (tmp_path / "a.h").write_text(f"{code}\n#define WIDE 1\n")
    text = '#if WIDE\nint early;\n#endif\n#include "a.h"\n#if WIDE\nint wide;\n#else\nint narrow;\n#endif'
    tree = parse(text.encode(), tmp_path / "a.cpp", Flags(), 0).tree
    assert [token.text for token in tree.find("early", "wide", "narrow")] == ["wide"]


def test_headers_that_include_each_other(tmp_path):
    first = '#ifndef A_H\n#define A_H\n#include "b.h"\nstruct A {};\n#endif\n'
    write_files(tmp_path, {"a.h": first, "b.h": '#pragma once\n#include "a.h"\nclass B {};\n'})
    assert parsed(first, tmp_path / "a.h").problem is None


def test_bad_files_are_listed_and_the_run_goes_on(tmp_path):
    doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
    files = {
        "binary.cpp": b"\x7fELF\0\0",
        "crash.cpp": '#include "crash.inc"\nint x;',
        "crash.inc": "#pragma clang __debug crash\n",
        "good.cpp": PROGRAM,
        "huge.cpp": "int x;" * 400_000,
        "long.cpp": "int f(int n) { return n" + " + n" * 2_000 + "; }",
        "longer.cpp": "int f(int n) { return n" + " + n" * 3_000 + "; }",
        "macros.cpp": doubling + "int x = M40;",
    }
    results = {form.path.name: form for form in np_core.normalize(write_files(tmp_path, files))}
    assert [name for name, form in results.items() if form.status == "ok"] == ["good.cpp", "long.cpp"]
    assert "binary" in results["binary.cpp"].reason
    assert "libclang" in results["crash.cpp"].reason
    assert "2,000,000 bytes" in results["huge.cpp"].reason
    assert "2,500 deep" in results["longer.cpp"].reason
    assert "macros expand" in results["macros.cpp"].reason


def test_without_system_headers_no_one_is_named(model_file):
    report = cli_json("scan", QUESTIONED / "modern.cpp", "--model", model_file, CXX="/bin/false")
    (file,) = report["files"]
    assert (file["status"], file["author"]) == ("partial", None)
    assert "CXX" in file["reason"]


def test_bare_path_still_finds_the_headers(model_file):
    assert (
        by_name(cli_json("scan", QUESTIONED, "--model", model_file, PATH=""))["modern.cpp"]["status"] == "ok"
    )


def test_damaged_cache_costs_only_time(tmp_path):
    expected = cli("normalize", QUESTIONED / "textbook.cpp").stdout
    shutil.copytree(cache_folder(), tmp_path / "cache")
    for _ in range(2):
        shutil.rmtree(tmp_path / "cache" / "results")
        result = cli("normalize", QUESTIONED / "textbook.cpp", NP_CACHE_DIR=str(tmp_path / "cache"))
        assert (result.stdout, result.stderr) == (expected, "")
        for header in (tmp_path / "cache").rglob("*.pch"):
            header.write_bytes(header.read_bytes()[:-5000] + bytes(5000))


def test_overwritten_libclang_package_gives_the_repair(tmp_path):
    write_files(tmp_path, {"clang/__init__.py": ""})
    result = cli("normalize", QUESTIONED / "modern.cpp", status=2, PYTHONPATH=str(tmp_path))
    assert "pip uninstall -y clang libclang" in result.stderr


@pytest.mark.parametrize("before", ["", "#include <cstdio>\n", "int n;", "void f() {}"])
def test_main_needs_no_return_type(before):
    assert parsed(before + "main() { return 0; }").problem is None
    assert normal_form(before + "main() { return 0; }") == normal_form(before + "int main() { return 0; }")


def test_a_call_of_main_gets_no_type():
    assert "int main();" not in normal_form("int n; int main() { if (n++) return 0; main(); }")


@pytest.mark.parametrize("use", ["static_assert(sum() == 50000);", "const int n = sum(); char text[n];"])
def test_long_constant_expressions_are_worked_out(use):
    function = "constexpr int sum() { int total = 0; while (total < 50000) ++total; return total; }"
    assert parsed(function + use).problem is None


def test_cursor_kinds_that_the_bindings_lack_are_kept():
    code = """template <class T> concept Small = sizeof(T) < 9;
        struct Pair { int a, b; };
        int f() { Pair pair(1, 2); return __builtin_bit_cast(int, 1.0f) + pair.a + Small<int>; }"""
    result = parsed(code, flags=Flags(("-std=gnu++20",)))
    assert (result.problem, glued(print_tree(result.tree))) == (None, glued(code))


def test_a_comment_that_is_never_closed_is_an_error(tmp_path):
    (tmp_path / "a.cpp").write_text("int a;\n/* int b;\n")
    (form,) = np_core.normalize(tmp_path / "a.cpp")
    assert (form.status, form.reason) == ("partial", "line 2: a comment is never closed")
