"""Deletes `sync_with_stdio` and `tie` calls, so that C and C++ streams stay synchronized.

The other rules count on that when they turn only some of a program's C calls into stream operations.
"""

from np_core.cpp.tree import Kind
from np_core.rewrite.context import called, removal
from np_core.rewrite.program import Program
from np_core.rewrite.rule import Example, Refused, Rule
from np_core.rewrite.sites import Edit, Site
from np_core.rewrite.syntax import arguments, is_library, library_name, literal_text, method_name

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
