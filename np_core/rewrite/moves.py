"""All the attack's moves."""

from np_core.rewrite import idioms, undefended

MOVES = {move.id: move for move in (*idioms.MOVES, *undefended.MOVES)}
