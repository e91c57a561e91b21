"""Rows as CSV, in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from np_core.system.text import printable

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def table_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    buffer = io.StringIO()
    cells = ([_cell(row.get(column)) for column in columns] for row in rows)
    csv.writer(buffer, lineterminator="\n").writerows([columns, *cells])
    return buffer.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        # A spreadsheet takes a leading apostrophe to mean "this is text".
        return "'" * value.lstrip().startswith(_FORMULA_STARTS) + printable(value)
    return value
