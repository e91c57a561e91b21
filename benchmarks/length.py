"""How the time in our own code grows with a file's length, for each way in which a file can be long."""

import cProfile
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import Any
from unittest.mock import patch

import typer

import np_core
from benchmarks.timing import seconds
from np_core.analysis.analyser import AnalysisTask, Source, Status, Wanted, analyse_task
from np_core.cpp.flags import Flags
from np_core.cpp.libclang import cindex
from np_core.model.model import Model
from np_core.scanning.judging import judge
from np_core.system.workers import prepare_worker

_START = "#include <cstdio>\n#include <iostream>\n#include <vector>\nusing namespace std;\n"
_WORK = """  int size@;
  scanf("%d", &size@);
  int values@[100];
  bool seen@ = false;
  for (int i = 0; i < size@; i++) {
    values@[i] = i * @;
    if (values@[i] > 9 && !seen@) seen@ = true;
  }
  printf("%d %d\\n", values@[0], seen@);
"""
# What each repeat adds outside `main` and inside it; @ is its number.
_REPEATED = {
    "functions": (f"void step@() {{\n{_WORK}}}\n", "  step@();\n"),
    "one function": ("", _WORK),
    "classes": (
        "// Counts things.\nclass Box@ {\n public:\n  void add(int amount) { total_ += amount; }\n"
        "  int total() const { return total_; }\n private:\n  int total_ = 0;\n  float rate_[4];\n};\n",
        "  Box@ box@;\n  box@.add(@);\n  cout << box@.total() << endl;\n",
    ),
    "namespaces and templates": (
        "namespace part@ {\nenum class Side { left, right };\nstruct Point { int x; bool is_set; };\n"
        "bool operator<(Point a, Point b) { return a.x < b.x && a.is_set; }\n"
        "template <class T> T larger(T a, T b) { return a < b ? b : a; }\n"
        "static int solve(int n) {\n  vector<Point> points(n, Point{1, true});\n  int i;\n  char text[9];\n"
        '  scanf("%s", text);\n  auto twice = [&](int k) { return 2 * k + text[0]; };\n'
        "  for (i = 0; i < n; ++i) points[i].x = twice(larger(i, 3));\n"
        '  printf("%.2f\\n", points[0].x / 3.0);\n  return points.size();\n}\n}\n',
        "  cout << part@::solve(@) << endl;\n",
    ),
    "a table": ('const char *label@[] = {"one", "two", "three"};\nint row@[] = {1, 2, 3, 4, @};\n', ""),
    "globals, aliases and macros": (
        "typedef long long Big@;\n#define TWICE@(x) ((x) + (x))\nconst int LIMIT@ = @;\nBig@ table@[50];\n"
        "char name@[20];\nint idle@;\nint unused@() { return idle@; }\n",
        '  table@[0] = TWICE@(LIMIT@);\n  scanf("%s", name@);\n  printf("%s %lld\\n", name@, table@[0]);\n',
    ),
}


def _program(outside: str, inside: str, repeats: int) -> str:
    before, body = ("".join(part.replace("@", str(n)) for n in range(repeats)) for part in (outside, inside))
    return f"{_START}{before}int main() {{\n{body}}}\n"


def _numbered(part: str, repeats: int, separator: str = "") -> str:
    """The copies of a part, in which @ stands for the number of each, and # for the next number."""
    copies = (part.replace("@", str(number)).replace("#", str(number + 1)) for number in range(repeats))
    return separator.join(copies)


def _with_input(body: str, helpers: str = "") -> str:
    reading = 'int a, b, c, v[999];\nscanf("%d %d %d", &a, &b, &c);\nfor (int &x : v) cin >> x;\n'
    return f'{_START}{helpers}int main() {{\n{reading}{body}\nprintf("%d %d\\n", a, b);\n}}\n'


def _condition(test: str, operator: str, repeats: int) -> str:
    return _with_input(f"if ({_numbered(test, repeats, operator)}) a++; else b++;")


def _sum(repeats: int) -> str:
    return _with_input(f"a = {_numbered('v[@]', repeats, ' + ')};")


def _statements(part: str, repeats: int) -> str:
    return _with_input(_numbered(part, repeats))


def _if_chain(arm: str, repeats: int) -> str:
    return _with_input(_numbered(f"{arm}\nelse ", repeats) + "b++;")


def _switch(case: str, repeats: int) -> str:
    return _with_input(f"switch (c) {{\n{_numbered(case, repeats)}default: b++;\n}}")


def _nest(opening: str, repeats: int) -> str:
    return _with_input(_numbered(opening, repeats) + "b++;" + "}" * repeats)


def _call_chain(body: str, repeats: int) -> str:
    helpers = _numbered(f"int step#(int n) {{ {body} }}\n", repeats)
    return _with_input(f"a = step{repeats}(c);", "int step0(int n) { return n + 1; }\n" + helpers)


# Each gives a program with so many repeats.
TANGLES: dict[str, Callable[[int], str]] = {
    "a condition of ands": partial(_condition, "v[@] > c", " && "),
    "a condition of alternatives": partial(_condition, "(v[@] > c && v[#] < a)", " || "),
    "a condition of clauses": partial(_condition, "(v[@] > c || v[#] < a)", " && "),
    "a sum": _sum,
    "an if-chain": partial(_if_chain, "if (c == @) a += v[@];"),
    "a falling if-chain": partial(_if_chain, "if (c == 999 - @) a += v[@];"),
    "an if-chain of bands": partial(_if_chain, "if (a >= @ && a < # && (c < @ || c >= #)) b += 2;"),
    "early returns": partial(_statements, "if (v[@] > c) return @;\nb += v[#];\n"),
    "a switch": partial(_switch, "case @: a += v[@]; break;\n"),
    "a switch that falls through": partial(_switch, "case @: a += v[@];\n"),
    "nested ifs": partial(_nest, "if (v[@] > c) { a += v[#];\n"),
    "nested alternatives": partial(_nest, "if (v[@] > c || v[#] < b) { a += v[#];\n"),
    "nested loops": partial(_nest, "for (int i@ = 0; i@ < c; i@++) { a += v[i@];\n"),
    "a call chain": partial(_call_chain, "if (n % 7 == 0) return #; return step@(n + #) * 3;"),
    "a forking call chain": partial(_call_chain, "return step@(n) * step@(n + #);"),
}
_SHAPES = {name: partial(_program, *parts) for name, parts in _REPEATED.items()} | TANGLES


@contextmanager
def _time_in_libclang() -> Iterator[list[float]]:
    spent: list[float] = []
    parse = cindex.Index.parse

    def timed(*arguments: Any) -> Any:
        start = time.perf_counter()
        unit = parse(*arguments)
        spent.append(time.perf_counter() - start)
        return unit

    with patch.object(cindex.Index, "parse", timed):
        yield spent


def _own_seconds(text: str, model: Model) -> float:
    """All that `scan` does for a file, less libclang's parse."""
    source = Source(Path("long.cpp"), text.encode())
    task = AnalysisTask(source, Flags(), Wanted(tuple(model.card.views), findings=True))
    with _time_in_libclang() as spent:
        total, judged = seconds(lambda: judge(source, analyse_task(task), model))
    assert judged.result.status is Status.OK, judged.result.reason
    return total - sum(spent)


def _short_and_long(short: str, long: str, model: Model) -> tuple[float, float]:
    """Ten short runs last as long as the long one, so the machine's noise weighs on both alike."""
    return fmean(_own_seconds(short, model) for _ in range(10)), _own_seconds(long, model)


def _calls(text: str, model: Model) -> int:
    """A measure of the work that no noise touches."""
    profile = cProfile.Profile()
    profile.runcall(_own_seconds, text, model)
    return sum(entry.callcount for entry in profile.getstats())


def main(model_file: Path, repeats: int = 20, tries: int = 15) -> None:
    model, report = np_core.load_model(model_file), {}
    prepare_worker()
    for name, shape in _SHAPES.items():
        texts = [shape(count) for count in (repeats, 10 * repeats)]
        times = [_short_and_long(texts[0], texts[1], model) for _ in range(tries)]
        short, long = map(median, zip(*times, strict=True))
        report[name] = {
            "lines": [text.count("\n") for text in texts],
            "ms": [round(short * 1000), round(long * 1000)],
            "times as long": round(long / short, 1),
            "times the calls": round(_calls(texts[1], model) / _calls(texts[0], model), 1),
        }
    print(json.dumps(report))


if __name__ == "__main__":
    typer.run(main)
