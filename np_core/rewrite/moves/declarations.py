"""Other groupings and orders of declarations."""

from np_core.cpp.tree import ROOTS, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.queries.library_names import CONTAINER_HEADERS
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import declared_names, has_effects, symbol_of
from np_core.rewrite.rules.rule import Example
from np_core.rewrite.rules.types.containers import one_for_each

_CONTAINERS = ("std::basic_string<", *(f"std::{name}<" for name in CONTAINER_HEADERS))


def _is_plain(site: Site) -> bool:
    """Whether this declares variables in a block or a file, with a type that may be written twice."""
    node = site.node
    if node.kind is not Kind.DECLARATION or site.parent.node.kind not in (Kind.BLOCK, *ROOTS):
        return False
    specifiers = node.items[0]
    is_special = specifiers.contains(Kind.RECORD, Kind.ENUM, "typedef", "using", "template", "auto")
    return not is_special and specifiers.items[-1].text != "::"


def _with_next(site: Site) -> Site | None:
    following = site.parent.item(site.index + 1) if site.index + 1 < len(site.parent.node.items) else None
    return following if following and _is_plain(site) and _is_plain(following) else None


def _split(site: Site, _: MoveContext) -> Edit | None:
    return {site: one_for_each} if _is_plain(site) and len(site.node.items) > 3 else None


def _join(site: Site, _: MoveContext) -> Edit | None:
    following = _with_next(site)
    if following is None or repr(following.node.items[0]) != repr(site.node.items[0]):
        return None
    declarators = (*site.node.items[1::2], *following.node.items[1::2])
    return {site: [build.declaration(site.node.items[0].items, declarators)], following: []}


def _reorder(site: Site, _: MoveContext) -> Edit | None:
    following = _with_next(site)
    if following is None or not (_is_inert(site.node) and _is_inert(following.node)):
        return None
    pairs = ((site.node, following.node), (following.node, site.node))
    if any(one.contains(*declared_names(other)) for one, other in pairs):
        return None
    return {site: [following.node], following: [site.node]}


def _is_inert(declaration: Node) -> bool:
    types = [symbol.type.innermost for symbol in map(symbol_of, declaration.items[1::2]) if symbol]
    is_known = all(type_.is_arithmetic or type_.spelling.startswith(_CONTAINERS) for type_ in types)
    return is_known and not has_effects(declaration)


MOVES = (
    Move(
        "split-declarators",
        "Give each variable a declaration of its own",
        at_one_site([Kind.DECLARATION], _split),
        Example("void f() { int a, *b; }", "void f() { int a; int *b; }"),
        Family.UNDEFENDED,
    ),
    Move(
        "join-declarators",
        "Join two declarations of one type",
        at_one_site([Kind.DECLARATION], _join),
        Example("void f() { int a; int b = 1; }", "void f() { int a, b = 1; }"),
        Family.UNDEFENDED,
    ),
    Move(
        "reorder-declarations",
        "Swap two independent declarations",
        at_one_site([Kind.DECLARATION], _reorder),
        Example("void f() { int a; char b; }", "void f() { char b; int a; }"),
        Family.UNDEFENDED,
    ),
)
