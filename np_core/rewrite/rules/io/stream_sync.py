"""Deletes `sync_with_stdio` and `tie` calls, so that C and C++ streams stay synchronized.

The other rules count on that when they turn only some of a program's C calls into stream operations.
Lossy: streams become slower, and output that mixes C and C++ may come in another order.
"""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.engine import changed_by
from np_core.rewrite.moves.move import Move, MoveContext
from np_core.rewrite.queries.context import at_start_of_main, called, removal
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    arguments,
    is_library,
    library_call,
    library_name,
    literal_text,
    method_name,
)
from np_core.rewrite.rules.rule import Example, Rule

_C_SIDES = {"cin": C_READERS, "cout": C_WRITERS}
_NOTHING = ("0", "nullptr", "NULL")


def _rewrite(site: Site, _: Program) -> Edit | None:
    call = called(site)
    if call is None or not is_library(site.node) or len(given := arguments(call.node)) != 1:
        return None
    if site.node.text == "tie":
        callee = call.node.items[0]
        on_stream = callee.kind is Kind.MEMBER and library_name(callee.items[0]) in ("cin", "cout", "cerr")
        if not on_stream or (literal_text(given[0]) or library_name(given[0])) not in _NOTHING:
            return None
        if method_name(call.parent.parent.node) == "sync_with_stdio":
            return None
    elif not literal_text(given[0]):
        raise Refused("decided-at-run-time")
    if edit := removal(call):
        return edit
    raise Refused("result-is-used")


RULE = Rule(
    id="stream-sync",
    habit="Stream synchronization is switched off",
    explanation=__doc__,
    triggers=("sync_with_stdio", "tie"),
    rewrite=_rewrite,
    lossy=True,
    examples=(
        Example(
            "void f(int &n) { ios::sync_with_stdio(false), cin.tie(0); cin >> n; }",
            "void f(int &n) { cin >> n; }",
        ),
        Example("void f() { cin.tie(nullptr)->sync_with_stdio(0); }", "void f() {}"),
        Example("bool f() { return ios::sync_with_stdio(false); }", refusal="result-is-used"),
        Example("void f(bool fast) { ios::sync_with_stdio(!fast); }", refusal="decided-at-run-time"),
        Example("void f(int &a) { tie(a) = make_tuple(1); }"),
    ),
)


def synchronized(tree: Node) -> Node:
    """The program with C and C++ streams in step, as they must be before it may use both."""
    tree = changed_by(tree, RULE) or tree
    if tree.contains("sync_with_stdio"):
        raise Refused("may-be-out-of-step")
    return tree


def _toggle(turn: MoveContext) -> Node | None:
    program = turn.program
    if program.contains("sync_with_stdio"):
        return changed_by(program.tree, RULE)
    for stream, c_names in _C_SIDES.items():
        others = (
            site for site in program.find(*c_names) if library_call(site.parent.parent.node) != "freopen"
        )
        if program.contains(stream) and any(others):
            raise Refused("mixes-c-and-c++")

    def call(site: Site) -> Node:
        names = (*program.std("ios_base", site), build.token("::"), build.library_token("sync_with_stdio"))
        return build.call(Node(Kind.NAME, names), build.literal("false"))

    return at_start_of_main(program, call) if program.contains(*_C_SIDES) else None


MOVES = (
    Move(
        "toggle-sync",
        "Switch stream synchronization off, or back on",
        _toggle,
        Example("int main() { cout << 1; }", "int main() { ios_base::sync_with_stdio(false); cout << 1; }"),
    ),
)
