"""What the text reports share."""

from rich import box
from rich.table import Column, Table


def table(*headers: str) -> Table:
    return Table(
        *(Column(header, overflow="fold") for header in headers),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
