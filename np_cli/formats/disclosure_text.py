"""What a project gives away, for a terminal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from np_cli.output.terminal import bullets, plain
from np_core.reporting import disclosure_words
from np_core.scanning.report import Report


def disclosure_blocks(report: Report) -> list[Sequence[RenderableType]]:
    """Gives one block with no blank line in it, so that all of it fits the first screen."""
    block: list[RenderableType] = []
    for part in disclosure_words.parts(report):
        title = plain(part.title, "bold red" if part.is_flag else "bold")
        block.append(Text(" ").join(text for text in (title, plain(part.meaning)) if text))
        if part.items:
            block.append(bullets(part.items))
    return [block]
