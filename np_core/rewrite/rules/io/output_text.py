"""The rule `output-text`."""

from np_core.cpp.tree import Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.streams import chain_top, fixed_text
from np_core.rewrite.queries.syntax import PRECEDENCE, chain, library_call, library_name
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Merges the adjacent strings, characters and `endl`s sent to `cout` or `cerr` into one string,
and takes needless parentheses from the other operands.

Without this, a program converted from `printf` would differ from one written with `cout`. Lossy: `endl` no
longer flushes, so output may appear later.
"""


def _rewrite(site: Site, program: Program) -> Edit | None:
    top = chain_top(site, "<<")
    if top is None:
        return None
    stream, *operands = chain(top.node, "<<")
    merged: list[Node] = []
    # A width applies to the next piece alone, so that piece must keep its length.
    padded = program.fact(_sets_width_apart)
    open_text = None
    for operand in operands:
        text = None if padded else fixed_text(operand)
        if text is not None and open_text is not None:
            merged.pop()
            text = open_text + text
        merged.append(_unwrapped(operand) if text is None else build.literal(f'"{text}"'))
        padded = library_call(operand) == "setw" or (padded and bool(library_name(operand)))
        open_text = text
    before, after = ([(node.kind, node.literal_text) for node in nodes] for nodes in (operands, merged))
    return None if before == after else {top: [build.joined(stream, "<<", merged)]}


def _unwrapped(operand: Node) -> Node:
    return build.operand(operand.bare, PRECEDENCE["<<"] + 1)


def _sets_width_apart(program: Program) -> bool:
    members = (site for site in program.root.find("width") if site.neighbour(-1) == ".")
    return any(library_name(site.around.base) for site in members)


RULE = Rule(
    id="output-text",
    habit="endl, or fixed output written in pieces",
    explanation=_EXPLANATION,
    triggers=("cout", "cerr"),
    rewrite=_rewrite,
    lossy=True,
    languages=(Language.CPP,),
    examples=(
        Example(
            """void f(int n) { cout << "n" << '=' << n << endl; }""",
            'void f(int n) { cout << "n=" << n << "\\n"; }',
        ),
        Example('void f() { cout << setw(4) << "a" << "b"; }'),
    ),
)
