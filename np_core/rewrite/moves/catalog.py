"""All the moves. A seeded search draws from them in this order."""

from np_core.rewrite.moves import (
    console,
    declarations,
    expressions,
    extraction,
    files,
    includes,
    loops,
    names,
    namespaces,
    statements,
    typedefs,
    types,
)

_ALL = (
    *loops.MOVES,
    *statements.CONDITION_MOVES,
    *extraction.MOVES,
    *types.MOVES,
    *loops.COUNTER_MOVES,
    *typedefs.MOVES,
    *declarations.UNUSED_MOVES,
    *console.MOVES,
    *files.MOVES,
    *console.SYNC_MOVES,
    *statements.BRACE_MOVES,
    *statements.RETURN_MOVES,
    *includes.MOVES,
    *names.MOVES,
    *expressions.MOVES,
    *statements.MOVES,
    *declarations.MOVES,
    *namespaces.MOVES,
)
MOVES = {move.id: move for move in _ALL}
