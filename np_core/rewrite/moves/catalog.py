"""All the moves. A seeded search draws from them in this order."""

from np_core.rewrite.moves import (
    console,
    declarations,
    expressions,
    extraction,
    files,
    includes,
    namespaces,
    statements,
)
from np_core.rewrite.rules.control import (
    braces,
    conditions,
    for_loops,
    helpers,
    loop_variables,
    main_return,
    returned_variables,
)
from np_core.rewrite.rules.declarations import names, unused
from np_core.rewrite.rules.io import stream_sync
from np_core.rewrite.rules.types import aliases, arrays, booleans, char_arrays, floats, integers

_ALL = (
    *for_loops.MOVES,
    *conditions.MOVES,
    *extraction.MOVES,
    *helpers.MOVES,
    *arrays.MOVES,
    *char_arrays.MOVES,
    *booleans.MOVES,
    *integers.MOVES,
    *floats.MOVES,
    *loop_variables.MOVES,
    *aliases.MOVES,
    *unused.MOVES,
    *console.MOVES,
    *files.MOVES,
    *stream_sync.MOVES,
    *braces.MOVES,
    *main_return.MOVES,
    *returned_variables.MOVES,
    *includes.MOVES,
    *names.MOVES,
    *expressions.MOVES,
    *statements.MOVES,
    *declarations.MOVES,
    *namespaces.MOVES,
)
MOVES = {move.id: move for move in _ALL}
