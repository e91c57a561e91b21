"""What a project gives away, for a terminal."""

from collections.abc import Sequence

from rich.console import RenderableType

from np_core.scanning.report import Report


def disclosure_blocks(report: Report) -> list[Sequence[RenderableType]]:
    return []
