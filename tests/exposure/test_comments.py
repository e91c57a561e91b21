"""Which comments `--hide` deletes, and what becomes of the others."""

import pytest

import np_core
from np_core.cpp.lexer import lex
from np_core.habits.paragraphs import Sort, paragraphs
from np_core.habits.signatures import TRACES, spans_of
from tests.support import cli, unwrapped


def sorts(comment, is_lone):
    written = lex(f"int count;\n{comment}\nint total = count;")
    return {it.sort for it in paragraphs(written, {"count", "total", "dp"}, is_lone, is_read=False)}


@pytest.mark.parametrize(
    "comment",
    [
        "// Add up the rows, so that we know the total.",
        "/* I never liked this loop, but it's fast enough. */",
        "// The list is sorted by then, and\n// count says where it ends.",
        "// TODO: make this work for an empty list",
        "// ovdje racunamo zbir svih unesenih brojeva",
        "// \u6700\u5927\u516c\u7ea6\u6570",
        "// ------------------",
        "/* not at end of file */",
        "// read input",
        "// Author: A. Author <author@example.org>",
    ],
)
def test_prose_goes_anywhere(comment):
    assert sorts(comment, is_lone=True) == sorts(comment, is_lone=False) == {Sort.PROSE}


@pytest.mark.parametrize(
    "comment",
    [
        "// count",
        '// printf("%d", count);',
        "// dp[i][j] = best",
        "// O(n log n)",
        "/// the second pass",
    ],
)
def test_jottings_go_only_in_a_lone_program(comment):
    assert sorts(comment, is_lone=True) == {Sort.PROSE}
    assert Sort.PROSE not in sorts(comment, is_lone=False)


@pytest.mark.parametrize(
    "comment",
    [
        "// TRANSLATORS: this is shown on the toolbar\n// and must be short.",
        "// [[Rcpp::export]]",
        "/* USER CODE BEGIN 2 */",
        "// IWYU pragma: keep",
        "// we know that this is safe NOSONAR",
        "// nosemgrep",
        "// newtool-disable-next-line rule",
        "// sometool: quiet",
        "// Begin the user code",
        "/*lint -e534 */",
        "//@ assert count > 0;",
        "// expected-error {{no member}}",
        "// clang-format off",
        "// np: ignore[macro]",
        "/*\nID: someone\nTASK: ride\n*/",
        "// Do not remove the next declaration.",
        "//*",
        "/* { tool-do run } */",
        "// Output:\n// two green bottles",
        "// do as you like with this file, but leave the note in",
        "// my brother wrote this part",
        "//some judge region begin(do not go on)",
        "//plot show(count);",
        "/* a sample\n3\n1 2 4\n*/",
        "// A. Colleague showed me this one.",
        "/* Taken from an answer on a forum, CC BY-SA 4.0 */",
        "// You are free to use this as you like.",
        "// Copyright 2020 Example Corp.\n\n// 3. Neither the name nor the names of others may be used.",
        "// \u7981\u6b62\u8f6c\u8f7d",
    ],
)
def test_all_else_stays(comment):
    assert Sort.PROSE not in sorts(comment, is_lone=True) | sorts(comment, is_lone=False)


@pytest.mark.parametrize(
    ("comment", "trace"),
    [
        ("// Skip the nodes that are already created by other edges", None),
        ("// created by other edges", None),
        ("// Written by the caller", None),
        ("// Created by Graph::add", None),
        ("// handle: the file that we read from", None),
        ("// Created by Ada Example on 1/2/20.", "Created by Ada Example on 1/2/20."),
        ("//  Created by aex on 2020/1/2.", "Created by aex on 2020/1/2."),
        ("/* coded by aex_42 */", "coded by aex_42"),
        ("// This was written by Ada Example.", "written by Ada Example."),
        ("/** @author aex */", "@author aex"),
        ("// Author: aex", "Author: aex"),
    ],
)
def test_an_authors_line_needs_a_name_an_address_or_a_label(comment, trace):
    found = [comment[start:end] for start, end in spans_of(TRACES["signature"], comment)]
    assert found == ([trace] if trace else [])


CODE = """// IWYU pragma: begin_keep
#include <deque>

#include <bitset>
// IWYU pragma: end_keep
#include <set>  // IWYU pragma: keep
#include <cstdlib>
#include <map>
/**
 * @author Ada Example
 * @brief Twice the number.
 */
static int twice(int n) { return 2*n; }
int main(int n, char **) {
  // Give up when there are too many words.
  if (n > 9) abort();  // NOLINT(some-check)
  // sometool-next-line
  if (n > 5) n--, n--;
  if (n > 1) n = twice(n);
  return n;
}
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.cpp").write_text(CODE)
    return tmp_path / "a.cpp"


def test_a_note_stays_on_its_statement_and_is_listed(source):
    report = cli("fix", source, "--hide").stdout
    text = source.read_text()
    assert "    if (n > 9) abort();  // NOLINT(some-check)\n" in text
    assert "    // sometool-next-line\n    if (n > 5) n--, n--;\n    if (n > 1) {\n" in text
    assert text.startswith(CODE.partition("#include <cstdlib>")[0]) and "<map>" not in text
    assert "/**\n * @brief Twice the number.\n */" in text and "Give up" not in text
    line = text.split("\n").index("    // sometool-next-line") + 1
    assert f"Line {line}: // sometool-next-line" in report and "Deleted 1 comment." in report


def test_a_kept_comment_of_several_lines_stays_lined_up(source):
    comment = "        /* @todo Read the input,\n         * and check it. */\n"
    source.write_text(f"int main() {{\n{comment}        return 0;\n}}\n")
    cli("fix", source, "--hide")
    assert source.read_text() == f"int main() {{\n{comment}    return 0;\n}}\n"


def test_keep_comments_keeps_every_one_and_reports_the_name(source):
    report = unwrapped(cli("fix", source, "--hide", "--unsafe", "--keep-comments").stdout)
    comments = [token.text for token in lex(CODE) if token.text.startswith("/")]
    assert [token.text for token in lex(source.read_text()) if token.text.startswith("/")] == comments
    assert "@author Ada Example" in report and "if (n > 1) {" in source.read_text()


def test_a_lossy_fix_cuts_no_sentence_about_objects(source):
    code = "int main() {\n  // These are already created by other edges\n  return 0;\n}\n"
    source.write_text(code)
    assert np_core.fix(source, unsafe=True).files[0].text == code
