"""The attack's moves as Markdown, for docs/moves.md. Running this module prints that page."""

from np_cli.output import terminal
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.move import ONLY_CPP, Family, Move

_INTRODUCTION = """# Moves

The rewrites that the [attack](attack.md) chooses from, by the first mode that has them. A **lossy** move
changes a type's range, or swaps a file and a standard stream. A **template** move draws on another author's
habits. `make docs` writes this page from the moves' own files, which also hold their examples.
"""
_TITLES = {
    Family.STANDARD: "In `matched`",
    Family.STRICT: "Added by `full`",
    Family.WIDE: "Added by `wide`",
    Family.FORGE: "Added by `forge`",
}


def _row(move: Move) -> str:
    traits = {"lossy": move.lossy, "template": move.uses_template, "C++ only": move.languages == ONLY_CPP}
    marks = ", ".join(trait for trait, applies in traits.items() if applies)
    description = move.description.replace("|", r"\|")
    return f"| `{move.id}` | {description} | {marks} |\n"


def reference_page() -> str:
    sections = (
        f"## {title}\n\n| Move | What it does | |\n|---|---|---|\n"
        + "".join(_row(move) for move in MOVES.values() if move.family is family)
        for family, title in _TITLES.items()
    )
    return "\n".join([_INTRODUCTION, *sections])


if __name__ == "__main__":
    terminal.write(reference_page())
