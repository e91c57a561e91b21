"""Whether a tree is whole despite errors elsewhere. Clang silently drops code that uses a broken class."""

from itertools import pairwise

from np_core.cpp.tree import DEPENDENT, Kind, Node, Role

_BEFORE_A_MEMBER_OR_LABEL = (".", "->", "::", "goto")


def is_typed(tree: Node) -> bool:
    items = _declarations(tree)
    return all(_names_resolve(item) and not _has_lost_a_type(item) for item in items)


def _declarations(scope: Node) -> list[Node]:
    inner = (_declarations(item.members) if item.kind is Kind.NAMESPACE else [item] for item in scope.items)
    return [item for items in inner for item in items]


def _names_resolve(item: Node) -> bool:
    """Its variables are known wherever they are used, and the heads of its loops declare theirs."""
    tokens = item.tokens()
    declared = (token.symbol for token in tokens if token.kind is Kind.DECLARED)
    variables = {
        symbol.name for symbol in declared if symbol and symbol.role in (Role.VARIABLE, Role.PARAMETER)
    }
    is_lost = any(
        token.text in variables and not token.symbol and before.text not in _BEFORE_A_MEMBER_OR_LABEL
        for before, token in pairwise(tokens)
    )
    return not is_lost and all(loop.head.contains(Kind.DECLARED) for loop in item.find(Kind.RANGE_FOR))


def _has_lost_a_type(item: Node) -> bool:
    is_generic = item.contains("template") or any(node.contains("auto") for node in item.find(Kind.PARAMETER))
    uses = item.find(Kind.CALL, Kind.MEMBER, Kind.INDEX, Kind.BINARY, Kind.PREFIX)
    return not is_generic and any(use.type == DEPENDENT for use in uses)
