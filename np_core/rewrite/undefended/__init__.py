"""Moves that no rule undoes. They measure what the normal forms do not defend against."""

from np_core.rewrite.undefended import declarations, expressions, namespaces, statements

MOVES = (*expressions.MOVES, *statements.MOVES, *declarations.MOVES, *namespaces.MOVES)
