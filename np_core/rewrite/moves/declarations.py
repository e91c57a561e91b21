"""Other groupings and orders of declarations."""

from dataclasses import replace

from np_core.cpp.tree import ROOTS, Category, Kind, Node, Role, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.edits.preamble import with_declarations
from np_core.rewrite.moves.free_names import is_free
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_all_sites, at_one_site
from np_core.rewrite.queries.accesses import accesses
from np_core.rewrite.queries.effects import can_be_reordered, is_plain_data
from np_core.rewrite.queries.program import Program, is_at_namespace_scope
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import declared_names, symbol_of
from np_core.rewrite.rules.declarations.unused import CALLED_IMPLICITLY, words_in_directives
from np_core.rewrite.rules.rule import Example
from np_core.rewrite.rules.types.containers import one_for_each

_SCOPES = (Kind.BLOCK, *ROOTS)


def _is_plain(site: Site) -> bool:
    """Whether this declares variables in a block or a file, with a type that may be written twice."""
    node = site.node
    if node.kind is not Kind.DECLARATION or site.around.kind not in _SCOPES:
        return False
    specifiers = node.specifiers
    is_special = specifiers.contains(Kind.RECORD, Kind.ENUM, "typedef", "using", "template", "auto")
    return not is_special and specifiers.last.text != "::"


def _with_next(site: Site) -> Site | None:
    following = site.parent.item(site.index + 1) if site.index + 1 < len(site.around.items) else None
    return following if following and _is_plain(site) and _is_plain(following) else None


def _split(site: Site, _: MoveContext) -> Edit | None:
    return {site: one_for_each} if _is_plain(site) and len(site.node.items) > 3 else None


def _join(site: Site, _: MoveContext) -> Edit | None:
    following = _with_next(site)
    if following is None or repr(following.node.specifiers) != repr(site.node.specifiers):
        return None
    declarators = (*site.node.declarators, *following.node.declarators)
    return {site: [build.declaration(site.node.specifiers.items, declarators)], following: []}


def _reorder(site: Site, _: MoveContext) -> Edit | None:
    following = _with_next(site)
    if following is None or not (can_be_reordered(site.node) and can_be_reordered(following.node)):
        return None
    pairs = ((site.node, following.node), (following.node, site.node))
    if any(one.contains(*declared_names(other)) for one, other in pairs):
        return None
    return {site: [following.node], following: [site.node]}


def _is_unused(site: Site, context: MoveContext) -> bool:
    """Of a function or a global that only its own definition mentions."""
    program = context.program
    symbol = symbol_of(site.node)
    declaration = site if site.node.kind is Kind.FUNCTION else site.parent
    if not symbol or not is_at_namespace_scope(declaration) or program.is_exported(site, symbol):
        return False
    if symbol.role not in (Role.FUNCTION, Role.VARIABLE) or site.node.name in CALLED_IMPLICITLY:
        return False
    is_special = declaration.node.first.contains("__attribute__", "[", Kind.RECORD, Kind.ENUM, "::")
    is_meant = (
        mention.node.symbol in (symbol, None) or symbol.role is Role.FUNCTION
        for mention in program.find(symbol.name)
        if mention.node.kind is Kind.WORD and not mention.is_within(site)
    )
    return not (
        is_special
        or site.node.has("__attribute__")
        or any(is_meant)
        or symbol.name in program.fact(words_in_directives)
    )


def _drop_function(site: Site, context: MoveContext) -> Edit | None:
    return {site: []} if _is_unused(site, context) else None


def _drop_global(site: Site, context: MoveContext) -> Edit | None:
    is_quiet = accesses(site.node).writes == {site.node.name} and not site.enclosing(Kind.BLOCK)
    symbol = symbol_of(site.node) if is_quiet and _is_unused(site, context) else None
    return without_declarator(site) if symbol and is_plain_data(symbol.type, context.program) else None


def _drop_globals(context: MoveContext) -> Node | None:
    tree = None
    while fewer := at_all_sites([Kind.DECLARATOR], _drop_global)(context):
        tree = fewer
        context = replace(context, program=Program(fewer))
    return tree


def _import_constants(context: MoveContext) -> Node | None:
    parts = (constant.partition(" = ") for constant in context.template.constants)
    offered = {left.split()[-1]: (left.split()[:-1], value.split()) for left, _, value in parts}
    missing = [name for name in offered if is_free(name, context.program.root)]
    declarations = []
    for name in context.random.sample(missing, -(-len(missing) // 10)):
        words, (first, *rest) = offered[name]
        is_real = "double" in words or "float" in words
        type_ = Type(Category.FLOATING if is_real else Category.INTEGER, " ".join(words))
        value = build.binary(build.literal(first), rest[0], build.literal(rest[1]), type_) if rest else None
        declarator = build.declarator(build.variable(name, type_), value or build.literal(first))
        declarations.append(build.declaration(map(build.token, ["const", *words]), [declarator]))
    return with_declarations(context.program, declarations) if declarations else None


MOVES = (
    Move(
        "split-declarators",
        "Give each variable a declaration of its own",
        at_one_site([Kind.DECLARATION], _split),
        Example("void f() { int a, *b; }", "void f() { int a; int *b; }"),
        Family.WIDE,
    ),
    Move(
        "join-declarators",
        "Join two declarations of one type",
        at_one_site([Kind.DECLARATION], _join),
        Example("void f() { int a; int b = 1; }", "void f() { int a, b = 1; }"),
        Family.WIDE,
    ),
    Move(
        "reorder-declarations",
        "Swap two independent declarations",
        at_one_site([Kind.DECLARATION], _reorder),
        Example("void f() { int a; char b; }", "void f() { char b; int a; }"),
        Family.WIDE,
    ),
)
UNUSED_MOVES = (
    Move(
        "drop-function",
        "Delete a function that is never called",
        at_one_site([Kind.FUNCTION], _drop_function),
        Example('void idle() {} int main() { puts("a"); }', 'int main() { puts("a"); }'),
    ),
    Move(
        "drop-globals",
        "Delete the globals that are never used",
        _drop_globals,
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
