"""The rule `main-return`."""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Ends `main` with `return 0;` where the language would supply it."""
_RETURN_ZERO = build.return_statement(build.literal("0"))


def _rewrite(site: Site, program: Program) -> Edit | None:
    if program.main is None or site.around is not program.main.node:
        return None
    body = site.parent.children(Kind.BLOCK)[0]
    last = _last_statement(body.node)
    return None if last and last.kind is Kind.RETURN else {body.last: [_RETURN_ZERO, build.token("}")]}


def _last_statement(node: Node) -> Node | None:
    if node.kind is Kind.LABELLED:
        return _last_statement(node.body) or node
    if node.kind is Kind.BLOCK:
        return next(filter(None, map(_last_statement, reversed(node.items))), None)
    return None if node.text or node.is_empty else node


RULE = Rule(
    id="main-return",
    habit="main ends without a return",
    explanation=_EXPLANATION,
    triggers=("main",),
    rewrite=_rewrite,
    examples=(
        Example('int main() { puts("hi"); }', 'int main() { puts("hi"); return 0; }'),
        Example("int main() { return 1; }"),
        Example("struct App { void main() {} };"),
    ),
)
