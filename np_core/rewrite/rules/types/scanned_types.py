"""The rule `scanned-type`."""

from dataclasses import replace

from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.context import called
from np_core.rewrite.queries.formats import FORMAT_POSITIONS, format_literal, format_pieces
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.scanning import SCANNERS, scanned_numbers
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
In C, fits a `scanf` format to variables that were widened. In C++ such a call becomes `cin` beforehand."""


def _rewrite(site: Site, program: Program) -> Edit | None:
    if (call := called(site)) is None or not (numbers := scanned_numbers(call.node, program)):
        return None
    written = call.arguments[FORMAT_POSITIONS[site.node.text]]
    pieces = format_pieces(written.node) or []
    fitted = list(pieces)
    for number in numbers.values():
        if length := _length(number.words):
            fitted[number.place] = replace(number.conversion, length=length)
    return {written: [build.literal(format_literal(fitted))]} if fitted != pieces else None


def _length(words: tuple[str, ...]) -> str:
    if words.count("long") == 2:
        return "ll"
    return "l" if "double" in words and "long" not in words else ""


RULE = Rule(
    id="scanned-type",
    habit="A format for a narrower type",
    explanation=_EXPLANATION,
    triggers=SCANNERS,
    rewrite=_rewrite,
    languages=(Language.C,),
    lossy=True,
    examples=(
        Example(
            'void f(void) { long long n; double x; scanf("%d %f", &n, &x); }',
            'void f(void) { long long n; double x; scanf("%lld %lf", &n, &x); }',
        ),
        Example('void f(void) { int n; scanf("%d", &n); }'),
    ),
)
