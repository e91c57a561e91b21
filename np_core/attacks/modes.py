"""Which moves an attack may use."""

from enum import StrEnum
from typing import TYPE_CHECKING

from np_core.rewrite.forms import Form
from np_core.system.errors import NpError

if TYPE_CHECKING:
    from np_core.rewrite.moves.move import Move


class Mode(StrEnum):
    MATCHED = "matched"
    FULL = "full"
    ADAPTIVE = "adaptive"  # starts from the `standard` form
    WIDE = "wide"
    FORGE = "forge"  # needs the target's files

    @property
    def moves(self) -> list["Move"]:
        # Every command names the modes, and only an attack need wait for the moves.
        from np_core.rewrite.moves.catalog import MOVES
        from np_core.rewrite.moves.move import Family

        families = {
            Mode.MATCHED: {Family.STANDARD},
            Mode.FULL: {Family.STANDARD, Family.STRICT},
            Mode.ADAPTIVE: {Family.STRICT},
            Mode.WIDE: {Family.STANDARD, Family.STRICT, Family.WIDE},
            Mode.FORGE: set(Family),
        }
        return [move for move in MOVES.values() if move.family in families[self]]

    @property
    def undone_by(self) -> tuple[Form, ...]:
        """The forms on which a search in this mode would spend its queries in vain."""
        return (Form.STANDARD, Form.STRICT) if self is Mode.MATCHED else (Form.STRICT,)


def chosen_mode(mode: Mode | str) -> Mode:
    if mode not in tuple(Mode):
        raise NpError(f"{mode!r} is not an attack mode; choose from {', '.join(Mode)}.")
    return Mode(mode)
