"""The rule `joined-containers`."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import HOLD_STATEMENTS, Site
from np_core.rewrite.queries.syntax import is_library
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Gives each `string` and `vector` a declaration of its own, as the rules for arrays do."""
_CONTAINERS = ("string", "vector")
_BEFORE_THE_TYPE = ("static", "const", "thread_local", "std", "::")


def _rewrite(site: Site, _: Program) -> Edit | None:
    declaration = site.parent.parent
    is_joined = declaration.node.kind is Kind.DECLARATION and len(declaration.node.items) > 3
    if not is_joined or not is_library(site.node) or declaration.around.kind not in HOLD_STATEMENTS:
        return None
    is_the_type = all(item.text in _BEFORE_THE_TYPE for item in site.around.items[: site.index])
    return {declaration: one_for_each} if is_the_type and site.around.kind is Kind.SPECIFIERS else None


def one_for_each(declaration: Node) -> list[Node]:
    return [build.declaration(declaration.specifiers.items, [found]) for found in declaration.declarators]


RULE = Rule(
    id="joined-containers",
    habit="Several strings or vectors in one declaration",
    explanation=_EXPLANATION,
    triggers=_CONTAINERS,
    rewrite=_rewrite,
    languages=(Language.CPP,),
    examples=(
        Example("void f() { vector<int> a(2), b; }", "void f() { vector<int> a(2); vector<int> b; }"),
        Example("void f() { int a, b; set<string> c, d; }"),
    ),
)
