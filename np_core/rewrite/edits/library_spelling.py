"""Spells the library names that rules write as the rules spell them, so that their work leaves no trace."""

from np_core.cpp.tree import Kind, Node, Origin
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.library_names import WRITTEN_BY_REWRITES
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site

_IN_STD = [name for name, header in WRITTEN_BY_REWRITES.items() if header not in ("cstdio", "cstring")]


def respell_library_names(tree: Node) -> Node:
    """`std::` is written only where no `using namespace std` makes it needless, and `length` is `size`."""
    program = Program(tree)
    edit: Edit = {}
    for site in program.find("length", *_IN_STD):
        symbol = site.node.symbol
        if symbol is None or symbol.origin is not Origin.SYSTEM:
            continue
        if site.node.text != "length":
            edit |= _qualified(site, program)
        elif site.parent.node.kind is Kind.MEMBER and "string" in site.parent.node.items[0].type.spelling:
            edit[site] = [build.library_token("size")]
    return edited(tree, edit) if edit else tree


def _qualified(site: Site, program: Program) -> Edit:
    wanted = program.std(site.node.text, site)
    if site.neighbour(-1) not in ("::", ".", "->"):
        return {site: wanted} if len(wanted) > 1 else {}
    is_plain = site.neighbour(-2) == "std" and site.neighbour(-3) not in ("using", "::")
    return {site.parent.item(site.index - back): [] for back in (1, 2) if is_plain and len(wanted) == 1}
