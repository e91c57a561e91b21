"""Rewrites are worded in C++. This rewords what they wrote for a file in C."""

from itertools import pairwise

from np_core.cpp.tree import Kind, Node, Origin
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site

_PLAIN = {"bool": "int", "true": "1", "false": "0"}


def in_its_language(tree: Node) -> Node:
    """The file may lack `<stdbool.h>`."""
    program = Program(tree)
    if not program.is_c or not tree.contains(*_PLAIN):
        return tree
    edit: Edit = {
        site: [build.token(_PLAIN[site.node.text])] for site in program.find(*_PLAIN) if _is_new(site)
    }
    return edited(tree, edit) if edit else tree


def _is_new(site: Site) -> bool:
    symbol = site.node.symbol
    return site.node.span is None and (symbol is None or symbol.origin is Origin.SYSTEM)


def foreign_constructs(program: Program) -> list[int]:
    """How often it has each thing that C++ allows and its own C does not."""
    questions = [_after_labels]
    if program.is_c89:
        questions.append(_in_loop_heads)
        if "gnu" not in program.tree.type.spelling:
            questions += [_after_statements, _long_longs]
    return [len(program.gather(question, Kind.FUNCTION, Kind.DECLARATION)) for question in questions]


def _after_statements(item: Node) -> list[Node]:
    pairs = (pair for block in item.find(Kind.BLOCK) for pair in pairwise(block.statements))
    return [
        node
        for before, node in pairs
        if node.kind is Kind.DECLARATION and before.kind is not Kind.DECLARATION
    ]


def _long_longs(item: Node) -> list[Node]:
    numbers = [node for node in item.find(Kind.NUMBER) if "ll" in node.text.lower()]
    return numbers + [node for before, node in pairwise(item.tokens()) if before.text == node.text == "long"]


def _after_labels(item: Node) -> list[Node]:
    return [
        node
        for node in item.find(Kind.LABELLED)
        if node.last.kind is Kind.DECLARATION or node.last.text == ":"
    ]


def _in_loop_heads(item: Node) -> list[Node]:
    return [node for node in item.find(Kind.FOR) if node.head.start.kind is Kind.DECLARATION]
