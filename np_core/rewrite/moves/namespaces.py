"""`std::` against `using namespace std`."""

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.preamble import with_declarations
from np_core.rewrite.moves.move import ONLY_CPP, Family, Move, MoveContext
from np_core.rewrite.queries.library_names import TAKEN_BY_HEADERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import declared_names, texts
from np_core.rewrite.rules.rule import Example

_USING = Node(Kind.STATEMENT, build.tokens("using namespace std;"))
_NOT_LOOKED_UP = (".", "->", "::", "goto", "namespace")
_C_MACROS = ("assert", "stdin", "stdout", "stderr", "errno", "std")


def _qualify(context: MoveContext) -> Node | None:
    program = context.program
    if not program.opens_std:
        return None
    words = [site for site in program.find(Kind.WORD) if site.neighbour(-1) not in _NOT_LOOKED_UP]
    edit: Edit = {
        site: [*build.tokens("std::"), site.node]
        for site in words
        if site.node.symbol and site.node.symbol.in_std and not program.declares(site.node.text)
    }
    if not any(_may_need_directive(site, program) for site in words):
        edit |= {
            site: [] for site in program.root.children(Kind.STATEMENT) if texts(site.node) == texts(_USING)
        }
    return edited(program.tree, edit) if edit else None


def _may_need_directive(site: Site, program: Program) -> bool:
    token = site.node
    if token.symbol:
        return token.symbol.in_std == program.declares(token.text) and token.text in TAKEN_BY_HEADERS
    is_label = site.around.kind is Kind.LABELLED
    return not (token.text in KEYWORDS or token.text in _C_MACROS or token.text.isupper() or is_label)


def _unqualify(context: MoveContext) -> Node | None:
    program = context.program
    prefixes = [
        site
        for site in program.find("std")
        if site.neighbour(1) == "::" and site.neighbour(-1) not in ("::", "using", "namespace")
    ]
    edit: Edit = {
        site.parent.item(site.index + ahead): []
        for site in prefixes
        for ahead in (0, 1)
        if not program.declares(site.neighbour(2)) and (program.is_in_std(site) or not program.opens_std)
    }
    if not edit or program.opens_std:
        return edited(program.tree, edit) if edit else None
    outermost = (item for item in program.tree.items if item.kind is not Kind.FUNCTION)
    functions = {item.name for item in program.tree.children(Kind.FUNCTION)}
    if TAKEN_BY_HEADERS & functions.union(*map(declared_names, outermost)) or program.kind is Kind.HEADER:
        raise Refused("a-name-may-clash")
    return with_declarations(Program(edited(program.tree, edit)), [_USING])


MOVES = (
    Move(
        "qualify-std",
        "Write std:: instead of using namespace std",
        _qualify,
        Example(
            "void f() { cout << max(1, 2); }",
            "#include <bits/stdc++.h>\nvoid f() { std::cout << std::max(1, 2); }",
        ),
        Family.WIDE,
        languages=ONLY_CPP,
    ),
    Move(
        "unqualify-std",
        "Write using namespace std instead of std::",
        _unqualify,
        Example("int f() { return std::max(1, 2); }", "int f() { return max(1, 2); }"),
        Family.WIDE,
        languages=ONLY_CPP,
    ),
)
