"""The rule `unused-code`."""

from collections import Counter
from collections.abc import Hashable

from np_core.cpp.lexer import lex
from np_core.cpp.tree import Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.queries.effects import is_plain_data, is_pure
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import symbol_of, words_in
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Removes the functions and global variables that nothing refers to.

Linkage counts. A file whose `main` does something is taken for a whole program; in any other source file only
what has internal linkage can be unused, and in a header nothing can. A variable whose construction may have
an effect stays, and so do operators and the other functions that the library calls by name. Lossy: assembly,
or a file that includes this one, may use what looks unused.
"""
CALLED_IMPLICITLY = frozenset(
    {"main", "operator", "begin", "end", "get", "swap", "hash_value", "make_error_code"}
)


def _candidates(item: Node) -> list[Node]:
    members = [item, *(found for scope in item.find(Kind.NAMESPACE) for found in scope.members.statements)]
    declarators = [found for member in members for found in member.children(Kind.DECLARATOR)]
    return declarators + [member for member in members if member.kind is Kind.FUNCTION]


def _rewrite(site: Site, program: Program) -> Edit | None:
    is_function = site.node.kind is Kind.FUNCTION
    declaration = site if is_function else site.parent
    specifiers = declaration.node.child(Kind.SPECIFIERS)
    symbol = symbol_of(site.node)
    if site.node not in program.fact(_unused) or not (symbol and specifiers):
        return None
    # One without specifiers is a call that stands outside its function.
    if not specifiers.items or specifiers.last.text == "::":
        return None
    # Each file that uses an inline function defines it, so no other needs a source file's copy.
    is_own_copy = specifiers.has("inline") and program.kind is Kind.SOURCE and symbol.origin is Origin.FILE
    if program.is_exported(site, symbol) and (symbol.used_out_of_sight or not is_own_copy):
        raise Refused("exported")
    if any(node.has("__attribute__") or node.has("[") for node in (specifiers, *[site.node] * is_function)):
        raise Refused("has-attribute")
    if is_function:
        return {site: []}
    if specifiers.contains(Kind.RECORD, Kind.ENUM):
        raise Refused("defines-a-type")
    if not (all(map(is_pure, site.node.initial_value)) and is_plain_data(symbol.type, program)):
        raise Refused("construction-may-have-effects")
    return without_declarator(site)


def _unused(program: Program) -> set[Node]:
    """Goes by name where it must: a template may call any overload, and a header's macro any name."""
    counts = Counter(program.gather(_references, Kind.WORD))
    named = program.fact(words_in_directives)
    return {
        node
        for node, name, referent, own in program.gather(_definitions, Kind.DECLARED)
        if counts.get(referent, 0) + counts.get(name, 0) == own and name not in named
    }


def _definitions(item: Node) -> list[tuple[Node, str, Hashable, int]]:
    """Each with what a reference to it may go by, and how many of those it holds itself."""
    found = []
    for node in _candidates(item):
        symbol = symbol_of(node)
        if symbol and symbol.role in (Role.FUNCTION, Role.VARIABLE) and node.name not in CALLED_IMPLICITLY:
            own = node.fact(_references)
            referent = _referent(symbol)
            found.append((node, symbol.name, referent, own.count(referent) + own.count(symbol.name)))
    return found


def _references(node: Node) -> list[Hashable]:
    return [_referent(token.symbol) if token.symbol else token.text for token in node.fact(words_in)]


def _referent(symbol: Symbol) -> Hashable:
    return f"{symbol.name}()" if symbol.role is Role.FUNCTION else symbol


def words_in_directives(program: Program) -> set[str]:
    return set(program.gather(_directive_words, Kind.DIRECTIVE))


def _directive_words(item: Node) -> list[str]:
    lines = (line.text for line in item.find(Kind.DIRECTIVE) if not line.text.startswith("#include"))
    return [token.text for line in lines for token in lex(line)]


RULE = Rule(
    id="unused-code",
    habit="A function or global that is never used",
    explanation=_EXPLANATION,
    triggers=(Kind.FUNCTION, Kind.DECLARATOR),
    needs=lambda program: tuple(node.name for node in program.fact(_unused)),
    rewrite=_rewrite,
    lossy=True,
    measure=lambda program: len(program.gather(_candidates, Kind.FUNCTION, Kind.DECLARATOR)),
    examples=(
        Example(
            "int a, b; int g() { return b; } int main() { return a; }", "int a; int main() { return a; }"
        ),
        Example("static int helper() { return 1; } namespace { int hidden; }", "namespace {}"),
        Example("int api() { return 2; }", refusal="exported"),
        Example("int graded() { return 2; } int main() { return 0; }", refusal="exported"),
        Example('int shown = puts("hi"); int main() {}', refusal="construction-may-have-effects"),
        Example(
            "__attribute__((constructor)) void start() {} int main() { return 1; }", refusal="has-attribute"
        ),
        Example("struct P { int x; } p; int main() { return P().x; }", refusal="defines-a-type"),
        Example("int g() { return 0; } int main() { int (*p)() = g; return p(); }"),
    ),
)
