"""Rows as CSV, in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from np_core.system.text import printable

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def table_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    return exact_table([columns, *([_cell(row.get(column)) for column in columns] for row in rows)])


def exact_table(rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(rows)
    return buffer.getvalue()


def as_cell(text: str) -> str:
    """A spreadsheet takes a leading apostrophe to mean "this is text"."""
    quote = "'" if text.lstrip().startswith(_FORMULA_STARTS) else ""
    return quote + printable(text)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return as_cell(value) if isinstance(value, str) else value
