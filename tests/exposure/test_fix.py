"""`np-cli fix` and `np_core.fix`, on real files."""

import codecs
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import np_core
from np_core import Settings
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, cli, cli_json

BEFORE = """#include <cstdio>
#include <deque>
#define rep(i, n) for (int i = 0; i < n; i++)
typedef long long ll;

int main() {
\tll   sum = 0;  // caf\u00e9
\trep(k, 3) sum+=k;
\tprintf("%lld\\n", sum);
}
"""
AFTER = """#include <cstdio>

int main() {
\tlong long   sum = 0;  // caf\u00e9
\tfor (int k = 0; k < 3; ++k) sum+=k;
\tprintf("%lld\\n", sum);
\treturn 0;
}
"""
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "latin-1": lambda text: text.encode("latin-1"),
    "shift-jis": lambda text: text.replace("caf\u00e9", "\u8868\u793a").encode("shift-jis"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final line end": lambda text: text.rstrip().encode(),
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "a é.cpp"
    path.write_text(BEFORE)
    return path


def output_of(path, text):
    subprocess.run(["g++", "-w", path, "-o", path.with_suffix("")], check=True)
    return subprocess.check_output([path.with_suffix("")], input=text, text=True)


def test_fix_keeps_all_else_as_it_was_saved(tmp_path):
    for name, saved in SAVED_AS.items():
        (tmp_path / f"{name}.cpp").write_bytes(saved(BEFORE))
    assert "Fixed 6 files" in cli("fix", ".", cwd=tmp_path).stdout
    assert {name: (tmp_path / f"{name}.cpp").read_bytes() for name in SAVED_AS} == {
        name: saved(AFTER) for name, saved in SAVED_AS.items()
    }
    assert "Fixed 0 files" in cli("fix", ".", cwd=tmp_path).stdout


def test_diff_writes_nothing(source):
    result = cli("fix", source.name, "--diff")
    assert "-typedef long long ll;\n" in result.stdout
    assert "Would fix 1 file" in result.stderr
    assert source.read_text() == BEFORE


def printed_diff(folder):
    return subprocess.check_output(
        [Path(sys.executable).with_name("np-cli"), "fix", ".", "--diff"], cwd=folder
    )


@pytest.mark.parametrize("applier", [["git", "apply", "-p0"], ["patch", "-p0", "--binary"]])
def test_applying_the_diff_is_the_same_as_fixing(tmp_path, applier):
    files = {tmp_path / f"{name} é.cpp": saved for name, saved in SAVED_AS.items() if name != "utf-16"}
    odd_names = ("a\ttab.cpp", "a\nbreak.cpp", "caf\udce9.cpp", 'a "quote\\.cpp')
    files |= {tmp_path / name: SAVED_AS["plain"] for name in odd_names}
    for path, saved in files.items():
        path.write_bytes(saved(BEFORE))
    subprocess.run(applier, input=printed_diff(tmp_path), cwd=tmp_path, check=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {
        path: saved(AFTER) for path, saved in files.items()
    }


def test_the_diff_of_a_utf_16_file_can_be_read(source):
    source.write_bytes(SAVED_AS["utf-16"](BEFORE))
    assert b"\n-typedef long long ll;\n" in printed_diff(source.parent)


def test_lossy_fixes_need_unsafe(source):
    code = "// int a;\n#include <cstdio>\n// by someone@example.org\n"
    code += "int main() {\n  float half = 0.5;\n  return 0;\n}\n"
    source.write_text(code)
    np_core.fix(source, settings=Settings(ignore=("unused-include",)))
    assert source.read_text() == code
    assert "(lossy) It may change credit" in " ".join(cli("fix", source, "--unsafe").stdout.split())
    assert "example.org" not in source.read_text() and "// int a;" in source.read_text()


def test_printf_and_scanf_are_converted_only_with_unsafe(source):
    code = '#include <cstdio>\nint main() {\n  int n;\n  while (scanf("%d", &n) != 1) getchar();\n'
    source.write_text(code := code + '  printf("%d", n);\n  return 0;\n}\n')
    np_core.fix(source)
    assert (source.read_text(), output_of(source, "x 7")) == (code, "7")
    (fixed,) = np_core.fix(source, unsafe=True).files
    assert {("c-input", "lossy"), ("c-output", "lossy")} <= {(it.rule, it.safety) for it in fixed.fixes}
    assert "printf" not in fixed.text


def test_silenced_habit_is_not_fixed(source):
    source.write_text("// np: ignore[macro]\n" + BEFORE)
    np_core.fix(source, settings=Settings(ignore=("type-alias",)))
    assert "rep(k, 3)" in source.read_text()
    assert "typedef" in source.read_text()
    assert "deque" not in source.read_text()


def test_exposure_falls_and_the_program_prints_the_same(source, model_file):
    shutil.copy(EXAMPLES / "corpus" / "contest" / "brackets.cpp", source)
    expected = output_of(source, "2\n([])\n(]\n")
    report = cli("fix", source, "--model", model_file, "--diff").stderr
    assert all(
        f"{form} " in report.partition("before and after")[2] for form in ("raw", "standard", "strict")
    )
    assert "No rewrite makes code anonymous" in report
    (file,) = cli_json("fix", source, "--model", model_file)["files"]
    assert {"macro", "name"} <= {made["rule"] for made in file["fixes"]}
    assert file["after"]["author"] == file["before"]["author"] == "contest"
    assert file["after"]["views"]["standard"] < file["before"]["views"]["standard"]
    assert output_of(source, "2\n([])\n(]\n") == expected == "Case #1: YES\nCase #2: NO\n"
    assert cli_json("fix", source, "--model", model_file)["files"][0]["fixes"] == []


def test_file_with_errors_is_left_alone(source):
    source.write_text(BEFORE + "int broken = ;")
    assert "cannot be checked while it has errors" in cli("fix", source, status=2).stderr
    assert source.read_text() == BEFORE + "int broken = ;"


def test_mode_and_link_are_kept_and_read_only_is_respected(source):
    link = source.with_name("link.cpp")
    link.symlink_to(source)
    source.chmod(0o444)
    assert np_core.fix(link).files[0].reason == "it is read-only"
    source.chmod(0o750)
    np_core.fix(link)
    assert (source.read_text(), link.is_symlink(), source.stat().st_mode & 0o777) == (AFTER, True, 0o750)
    assert sorted(source.parent.iterdir()) == [source, link]


def fixed_text(tmp_path, code, name="a.cpp", **options):
    (tmp_path / name).write_text(code)
    return np_core.fix(tmp_path / name, **options).files[0].text


def test_a_fix_adds_no_warning(source):
    code = "#define same(a, b) ((a) == (b))\nint main(int n, char **) {\n  return same(n, n);\n}\n"
    source.write_text(code)
    (fixed,) = np_core.fix(source).files
    assert fixed.text == code
    assert [(it.names, it.reason) for it in fixed.not_fixed] == [
        (("same",), "it would add a warning (-Wtautological-compare)")
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("rep(j, t) sum += sq(j);", "for(int j=0;j<t;j++) sum += j*j;"),
        ("rep(j, t + 1) sum += sq(j + 1) / t;", "for(int j=0;j<t + 1;j++) sum += ((j + 1)*(j + 1)) / t;"),
        ("rep(j, t ? 1 : 2) sum += j;", "for(int j=0;j<(t ? 1 : 2);j++) sum += j;"),
        ("grow(sum);", "sum *= 2;"),
        (
            "sum = add(sq(t), add(t,\n                       1));",
            "sum = add(t*t, add(t,\n                     1));",
        ),
    ],
)
def test_an_expanded_macro_reads_as_if_written(source, before, after):
    macros = (
        "#define rep(i,n) for(int (i)=0;(i)<(n);(i)++)\n#define sq(x) ((x)*(x))\n#define grow(x) x *= 2;\n"
    )
    program = "int add(int a, int b) { return a + b; }\n"
    program += "int main() {\n  int t = 3, sum = 0;\n  %s\n  return sum;\n}\n"
    used = "".join(line for line in macros.splitlines(True) if line[8:].partition("(")[0] in before)
    assert (
        fixed_text(source.parent, used + program % before, settings=Settings(ignore=("increment",)))
        == program % after
    )


def test_a_conversion_leaves_no_stray_blank(source):
    code = '#include <cstdio>\nint main() {\n  int n;\n  while (scanf("%d", &n) == 1 ) n++;\n'
    code += '  if (scanf("%d", &n) != EOF) n++;\n}\n'
    text = fixed_text(source.parent, code, unsafe=True)
    assert "if (std::cin >> n) " in text


def test_a_fix_that_does_not_lower_the_exposure_is_not_made(source, model):
    source.write_text((EXAMPLES / "questioned" / "modern.cpp").read_text())
    for author in model.card.authors:
        (fixed,) = np_core.fix(source, model=model, write=False, settings=Settings(author=author)).files
        assert fixed.after.score <= fixed.before.score
    source.write_text('#include <cstdio>\nint main() {\n  int n = 0;\n  ++n;\n  puts("");\n}\n')
    reasons = {
        left.reason
        for author in model.card.authors
        for left in np_core.fix(source, model=model, write=False, settings=Settings(author=author))
        .files[0]
        .not_fixed
    }
    assert reasons == {"it would not lower the exposure"}


def test_with_a_model_unused_macros_go_too(source, model):
    original = (EXAMPLES / "corpus" / "contest" / "brackets.cpp").read_text()
    spare = "#define each(x, a) for (auto &x : a)\n#define twice(x) each(y, x) y *= 2\n#define BIG 1000000\n"
    text = fixed_text(source.parent, original.replace("#define", spare + "#define", 1), model=model)
    assert "#define" not in text


def test_a_repository_within_another_is_left_alone_unless_named(tmp_path):
    outer, inner = Repository.create(tmp_path / "outer"), Repository.create(tmp_path / "inner")
    inner.commit("author-b", {"b.cpp": BEFORE})
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", str(inner.root), "library")
    write_files(outer.root, {"a.cpp": BEFORE})
    assert "library is a repository of its own" in cli("fix", ".", cwd=outer.root).stderr
    assert [(outer.root / name).read_text() for name in ("a.cpp", "library/b.cpp")] == [AFTER, BEFORE]
    assert "b.cpp" in cli("fix", "library", cwd=outer.root).stdout


def test_unused_macros_before_the_includes_go_but_a_switch_stays(source):
    rest = "#define NDEBUG\n#include <cassert>\nint main() {\n  assert(false);\n  return 0;\n}\n"
    assert fixed_text(source.parent, "#define PB push_back\n#define MOD 1000000007\n" + rest) == rest


def test_templates_that_end_together_stay_apart_in_old_code(source):
    code = "#include <vector>\n%sint main() {\n  std::vector<%s> all;\n  return all.size();\n}\n"
    aliases = "typedef std::vector<int> vi;\ntypedef std::vector<vi> vvi;\n"
    assert fixed_text(source.parent, code % (aliases, "vvi")) == code % (
        "",
        "std::vector<std::vector<int> > ",
    )
