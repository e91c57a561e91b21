"""Adds another author's includes. `preamble.include_everything` undoes that."""

from np_core.cpp.headers import ALL_STANDARD
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits.preamble import with_includes
from np_core.rewrite.moves.move import Family, Move, MoveContext
from np_core.rewrite.queries.library_names import TAKEN_BY_HEADERS
from np_core.rewrite.queries.sites import Refused
from np_core.rewrite.rules.rule import Example


def _import_headers(context: MoveContext) -> Node | None:
    tree = context.program.tree
    lines = {line.text for line in tree.children(Kind.DIRECTIVE)}
    missing = [header for header in context.template.includes if f"#include <{header}>" not in lines]
    if not missing:
        return None
    variables = (found.name for item in tree.children(Kind.DECLARATION) for found in item.items)
    types = (
        token.text for item in tree.items for found in item.children(Kind.RECORD) for token in found.items
    )
    if f"#include <{ALL_STANDARD}>" not in lines and TAKEN_BY_HEADERS & {*variables, *types}:
        raise Refused("a-name-may-clash")
    return with_includes(tree, context.random.sample(missing, -(-len(missing) // 2)))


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
