"""Removes the local constants that nothing refers to, as `unused-code` does the global ones."""

from np_core.cpp.tree import Kind
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.queries.effects import has_effects
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import symbol_of
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example, Rule


def _rewrite(site: Site, program: Program) -> Edit | None:
    declaration = site.parent.parent
    if declaration.node.kind is not Kind.DECLARATION or declaration.around.kind is not Kind.BLOCK:
        return None
    for declarator in declaration.children(Kind.DECLARATOR):
        symbol = symbol_of(declarator.node)
        if symbol and symbol.type.innermost.is_arithmetic and not Usage(declarator, program).uses:
            if has_effects(*declarator.node.initial_value):
                raise Refused("first-value-has-effects")
            return without_declarator(declarator)
    return None


RULE = Rule(
    id="unused-constant",
    habit="A local constant that is never used",
    explanation=__doc__,
    triggers=("const", "constexpr"),
    rewrite=_rewrite,
    measure=lambda program: len(program.find(Kind.DECLARATOR)),
    examples=(
        Example("int f() { const int a = 1, b = 2; return b; }", "int f() { const int b = 2; return b; }"),
        Example("void f() { const int first = getchar(); }", refusal="first-value-has-effects"),
    ),
)
