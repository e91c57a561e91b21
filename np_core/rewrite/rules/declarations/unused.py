"""Removes the functions and global variables that nothing refers to.

Linkage counts. A file with `main` is taken for a whole program; in any other source file only what has
internal linkage can be unused, and in a header nothing can. A variable whose construction may have an
effect stays, and so do operators and the other functions that the library calls by name. Lossy: assembly, or
a file that includes this one, may use what looks unused.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from np_core.cpp.lexer import lex
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.preamble import with_declarations
from np_core.rewrite.engine import changed_by
from np_core.rewrite.moves.free_names import is_free
from np_core.rewrite.moves.move import Family, Move, MoveContext, as_the_rule_does, at_one_site
from np_core.rewrite.queries.context import without_declarator
from np_core.rewrite.queries.program import Program, is_at_namespace_scope
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    grouped,
    initial_value,
    library_call,
    modifies,
    name_of,
    symbol_of,
    words_in,
)
from np_core.rewrite.rules.rule import Example, Rule

CALLED_IMPLICITLY = frozenset(
    {"main", "operator", "begin", "end", "get", "swap", "hash_value", "make_error_code"}
)
_PURE = frozenset(
    """abs acos asin atan atan2 acosl atanl ceil cos exp floor log log2 log10 make_pair max min pow sin sqrt
    tan""".split()  # noqa: SIM905
)
_PLAIN_CLASSES = tuple(
    f"std::{name}<"
    for name in """array basic_string bitset complex deque list map multimap multiset pair priority_queue
    queue set stack tuple unordered_map unordered_set vector""".split()  # noqa: SIM905
)


def _candidates(program: Program) -> list[Site]:
    found, scopes = [], [program.root]
    for scope in scopes:
        found += scope.children(Kind.FUNCTION)
        found += [
            site for parent in scope.children(Kind.DECLARATION) for site in parent.children(Kind.DECLARATOR)
        ]
        scopes += [site.item(-1) for site in scope.children(Kind.NAMESPACE)]
    return found


def _rewrite(site: Site, program: Program) -> Edit | None:
    is_function = site.node.kind is Kind.FUNCTION
    declaration = site if is_function else site.parent
    if not is_at_namespace_scope(declaration) or (symbol := symbol_of(site.node)) is None:
        return None
    if symbol.role not in (Role.FUNCTION, Role.VARIABLE) or name_of(site.node) in CALLED_IMPLICITLY:
        return None
    specifiers = declaration.node.child(Kind.SPECIFIERS)
    if specifiers is None or specifiers.items[-1].text == "::" or program.fact(_is_used, site.node, symbol):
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
    if not _is_inert(site.node, symbol, program):
        raise Refused("construction-may-have-effects")
    return without_declarator(site)


def _is_used(program: Program, declared: Node, symbol: Symbol) -> bool:
    """Goes by name where it must: a template may call any overload, and a header's macro any name."""
    counts, own = program.fact(_reference_counts), declared.fact(_references)
    keys = symbol.name, _referent(symbol)
    is_named = any(counts[key] > own.count(key) for key in keys)
    return is_named or symbol.name in program.fact(words_in_directives)


def _reference_counts(program: Program) -> Counter[Hashable]:
    return Counter(program.gather(_references, Kind.WORD))


def _references(node: Node) -> list[Hashable]:
    return [_referent(token.symbol) if token.symbol else token.text for token in node.fact(words_in)]


def _referent(symbol: Symbol) -> Hashable:
    return f"{symbol.name}()" if symbol.role is Role.FUNCTION else symbol


def words_in_directives(program: Program) -> set[str]:
    return set(program.gather(_directive_words, Kind.DIRECTIVE))


def _directive_words(item: Node) -> list[str]:
    lines = (line.text for line in item.find(Kind.DIRECTIVE) if not line.text.startswith("#include"))
    return [token.text for line in lines for token in lex(line)]


def _is_inert(declarator: Node, symbol: Symbol, program: Program) -> bool:
    for part in initial_value(declarator):
        calls = (
            call
            for call in part.find(Kind.CALL)
            if not call.type.is_arithmetic or call.items[0].kind is not Kind.TYPE
        )
        if (
            modifies(part)
            or part.contains("cin", "cout", "cerr")
            or any(library_call(call) not in _PURE for call in calls)
        ):
            return False
    element = symbol.type.innermost
    if element.is_arithmetic or element.category in (Category.POINTER, Category.STRING):
        return True
    words = {token.text for token in lex(element.spelling)}
    records = [record for word in words for record in program.fact(_records).get(word, ())]
    is_known = element.spelling.startswith(_PLAIN_CLASSES) or element.spelling in map(_record_name, records)
    return is_known and all(map(_is_plain_record, records))


def _records(program: Program) -> dict[str, list[Node]]:
    return grouped((_record_name(record), record) for record in program.tree.find(Kind.RECORD))


def _record_name(record: Node) -> str:
    name = record.child(Kind.DECLARED)
    return name.text if name else ""


def _is_plain_record(record: Node) -> bool:
    """No base, no constructor or destructor, and no member that could have one."""
    symbols = [token.symbol for token in record.items[-1].find(Kind.DECLARED) if token.symbol]
    fields = [symbol.type.innermost for symbol in symbols if symbol.role is Role.FIELD]
    has_constructor = any(symbol.name.lstrip("~") == _record_name(record) for symbol in symbols)
    has_initializer = any(
        initial_value(found)
        for member in record.items[-1].children(Kind.DECLARATION)
        for found in member.children(Kind.DECLARATOR)
    )
    return not (record.has(":") or has_constructor or has_initializer) and all(
        field.is_arithmetic for field in fields
    )


RULE = Rule(
    id="unused-code",
    habit="A function or global that is never used",
    explanation=__doc__,
    triggers=(Kind.FUNCTION, Kind.DECLARATOR),
    rewrite=_rewrite,
    lossy=True,
    measure=lambda program: len(_candidates(program)),
    examples=(
        Example(
            "int a, b; int g() { return b; } int main() { return a; }", "int a; int main() { return a; }"
        ),
        Example("static int helper() { return 1; } namespace { int hidden; }", "namespace {}"),
        Example("int api() { return 2; }", refusal="exported"),
        Example('int shown = puts("hi"); int main() {}', refusal="construction-may-have-effects"),
        Example("__attribute__((constructor)) void start() {} int main() {}", refusal="has-attribute"),
        Example("struct P { int x; } p; int main() { return P().x; }", refusal="defines-a-type"),
        Example("int g() { return 0; } int main() { int (*p)() = g; return p(); }"),
    ),
)


def _import_constants(turn: MoveContext) -> Node | None:
    parts = (constant.partition(" = ") for constant in turn.template.constants)
    offered = {left.split()[-1]: (left.split()[:-1], value.split()) for left, _, value in parts}
    missing = [name for name in offered if is_free(name, turn.program.root)]
    declarations = []
    for name in turn.random.sample(missing, -(-len(missing) // 10)):
        words, (first, *rest) = offered[name]
        is_real = "double" in words or "float" in words
        type_ = Type(Category.FLOATING if is_real else Category.INTEGER, " ".join(words))
        value = build.binary(build.literal(first), rest[0], build.literal(rest[1]), type_) if rest else None
        declarator = build.declarator(
            Symbol(name, Role.VARIABLE, Origin.FILE, type_), value or build.literal(first)
        )
        declarations.append(build.declaration(map(build.token, ["const", *words]), [declarator]))
    return with_declarations(turn.program, declarations) if declarations else None


_FOR_GLOBALS = replace(RULE, triggers=(Kind.DECLARATOR,))
MOVES = (
    Move(
        "drop-function",
        "Delete a function that is never called",
        at_one_site([Kind.FUNCTION], as_the_rule_does(RULE)),
        Example("void idle() {} int main() {}", "int main() {}"),
    ),
    Move(
        "drop-globals",
        "Delete the globals that are never used",
        lambda turn: changed_by(turn.program.tree, _FOR_GLOBALS),
        Example("int a, b, c; int main() { return b; }", "int b; int main() { return b; }"),
    ),
    Move(
        "import-constants",
        "Add some of another author's constants",
        _import_constants,
        Example("int main() {}", "const int MOD = 1e9 + 7; int main() {}"),
        Family.STRICT,
        uses_template=True,
    ),
)
