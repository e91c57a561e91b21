"""The rule `stream-sync`."""

from np_core.cpp.tree import Kind
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import removal
from np_core.rewrite.queries.context import called
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import is_library, library_name, method_name
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Deletes `sync_with_stdio` and `tie` calls, so that C and C++ streams stay synchronized.

The other rules count on that when they turn only some of a program's C calls into stream operations.
Lossy: streams become slower, and output that mixes C and C++ may come in another order.
"""
_NOTHING = ("0", "nullptr", "NULL")


def _rewrite(site: Site, _: Program) -> Edit | None:
    call = called(site)
    if call is None or not is_library(site.node) or len(given := call.node.arguments) != 1:
        return None
    if site.node.text == "tie":
        callee = call.node.callee
        on_stream = callee.kind is Kind.MEMBER and library_name(callee.base) in ("cin", "cout", "cerr")
        if not on_stream or (given[0].literal_text or library_name(given[0])) not in _NOTHING:
            return None
        if method_name(call.parent.around) == "sync_with_stdio":
            return None
    elif not given[0].literal_text:
        raise Refused("decided-at-run-time")
    if edit := removal(call):
        return edit
    raise Refused("result-is-used")


RULE = Rule(
    id="stream-sync",
    habit="Stream synchronization is switched off",
    explanation=_EXPLANATION,
    triggers=("sync_with_stdio", "tie"),
    rewrite=_rewrite,
    lossy=True,
    languages=(Language.CPP,),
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
