"""Adds another author's includes. `preamble.include_everything` undoes that."""

from np_core.cpp.headers import ALL_STANDARD, USUAL_C_HEADERS
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits.preamble import included_headers, with_includes
from np_core.rewrite.moves.move import Family, Move, MoveContext
from np_core.rewrite.queries.library_names import TAKEN_BY_HEADERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused
from np_core.rewrite.rules.rule import Example


def _import_headers(context: MoveContext) -> Node | None:
    tree = context.program.tree
    lines = {line.text for line in tree.children(Kind.DIRECTIVE)}
    missing = [header for header in fitting_includes(context) if f"#include <{header}>" not in lines]
    if not missing:
        return None
    require_no_clash(tree)
    return with_includes(tree, context.random.sample(missing, -(-len(missing) // 2)))


def fitting_includes(context: MoveContext) -> list[str]:
    """The other author may write another language."""
    return [
        include
        for include in context.template.includes
        if not context.program.is_c or include in USUAL_C_HEADERS
    ]


def require_no_clash(tree: Node) -> None:
    """Between the program's own names and those of headers that it does not include yet."""
    variables = (found.name for item in tree.children(Kind.DECLARATION) for found in item.items)
    types = (
        token.text for item in tree.items for found in item.children(Kind.RECORD) for token in found.items
    )
    functions = (
        function.name for function in tree.children(Kind.FUNCTION) if Program(tree).is_c
    )  # C has no overloads
    if ALL_STANDARD not in included_headers(tree) and TAKEN_BY_HEADERS & {*variables, *types, *functions}:
        raise Refused("a-name-may-clash")


MOVES = (
    Move(
        "import-headers",
        "Add half of another author's includes",
        _import_headers,
        Example(
            "int main() {}", "#include <bits/stdc++.h>\n#include <set>\nusing namespace std; int main() {}"
        ),
        Family.STRICT,
        uses_template=True,
    ),
)
