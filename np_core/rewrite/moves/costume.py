"""The parts of a forgery that a tree cannot hold: macros, comments, dead text and layout.

A move adds a costume to the end of the root. It takes effect when the tree is turned into text.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from np_core.cpp.lexer import Token, lex, would_fuse
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.moves.macro_uses import with_macros
from np_core.rewrite.moves.specimen import Place, lines_of, places


@dataclass(frozen=True)
class Costume:
    macros: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    dead_text: str = ""
    gaps: tuple[tuple[Place, str], ...] = ()
    indent: str = ""


class _Worn(Node):
    __slots__ = ("costume",)

    def __init__(self, costume: Costume) -> None:
        super().__init__(Kind.COMMENT, text="//")
        self.costume = costume


def costume_of(tree: Node) -> Costume:
    worn = tree.child(Kind.COMMENT)
    return worn.costume if isinstance(worn, _Worn) else Costume()


def dressed(tree: Node, costume: Costume) -> Node | None:
    """None if it wears that already."""
    return None if costume == costume_of(tree) else tree.with_items([*undressed(tree).items, _Worn(costume)])


def undressed(tree: Node) -> Node:
    is_dressed = tree.child(Kind.COMMENT)
    return (
        tree.with_items(item for item in tree.items if item.kind is not Kind.COMMENT) if is_dressed else tree
    )


def as_text(tree: Node) -> str:
    costume = costume_of(tree)
    tree = undressed(tree)
    if costume == Costume():
        return print_tree(tree)
    includes = [at for at, item in enumerate(tree.items, 1) if item.text.startswith("#include")]
    start = max(includes, default=0)
    opening, text = (print_tree(tree.with_items(items)) for items in (tree.items[:start], tree.items[start:]))
    code, definitions = with_macros(lex(text), costume.macros)
    return "".join(
        [
            *(f"{comment}\n" for comment in costume.comments),
            opening,
            *(f"{line}\n" for line in definitions),
            _laid_out(code, costume),
            f"#if 0\n{costume.dead_text}\n#endif\n" if costume.dead_text else "",
        ]
    )


def _laid_out(tokens: Sequence[Token], costume: Costume) -> str:
    """Where the other author's files do not show the way, a gap stays as it is."""
    usual = dict(costume.gaps)
    parts = [token.text for token in tokens[:1]]
    depth = 0
    fixed = {written for line in lines_of(tokens) if line[0].text == "#" for written in line}
    for place, before, token in zip(places(tokens), tokens, tokens[1:], strict=False):
        depth += (before.text == "{") - (token.text == "}")
        gap = token.gap if token in fixed or before in fixed else usual.get(place, token.gap)
        if costume.indent and "\n" in gap:
            gap = "\n" * gap.count("\n") + costume.indent * depth
        if not gap and would_fuse(before.text, token.text):
            gap = " "
        parts += [gap, token.text]
    return "".join(parts) + "\n"
