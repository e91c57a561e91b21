"""Spells the library names that rules write as the rules spell them, so that their work leaves no trace."""

from np_core.cpp.tree import Kind, Node, Origin
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.rewriter import Rewriter
from np_core.rewrite.queries.library_names import WRITTEN_BY_REWRITES
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.system.languages import Language

_IN_STD = [name for name, header in WRITTEN_BY_REWRITES.items() if header not in ("cstdio", "cstring")]


def respell_library_names(tree: Node) -> Node:
    """`std::` is written only where no `using namespace std` makes it needless, and `length` is `size`."""
    return _RESPELLER.sweep(Program(tree)).tree


def _respell(site: Site, program: Program) -> Edit | None:
    symbol = site.node.symbol
    around = site.around
    if symbol is None or symbol.origin is not Origin.SYSTEM:
        return None
    if site.node.text != "length":
        return _qualified(site, program)
    is_of_string = around.kind is Kind.MEMBER and "string" in around.base.type.spelling
    return {site: [build.library_token("size")]} if is_of_string else None


def _qualified(site: Site, program: Program) -> Edit:
    wanted = build.std(site.node.text, site, program)
    if site.neighbour(-1) not in ("::", ".", "->"):
        return {site: wanted} if len(wanted) > 1 else {}
    is_plain = site.neighbour(-2) == "std" and site.neighbour(-3) not in ("using", "::")
    return {site.parent.item(site.index - back): [] for back in (1, 2) if is_plain and len(wanted) == 1}


_RESPELLER = Rewriter(("length", *_IN_STD), _respell, languages=(Language.CPP,))
