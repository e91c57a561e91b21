"""CSV files as people type them and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from np_core.system.code_pages import TWO_BYTE_PAGES, WINDOWS_PAGES, likeliest_code_page
from np_core.system.errors import NpError
from np_core.system.text import decode, position

_DELIMITERS = ",;\t|"


def delimiters_of(lines: list[str]) -> str:
    """Those that the table may have."""
    declared = re.fullmatch(r'"?sep=([^"\n])"?\s*', lines[0], re.IGNORECASE)
    return declared[1] if declared else _DELIMITERS


def cells_of(line: str, delimiter: str) -> list[str]:
    start = line[: csv.field_size_limit()]
    return [cell.strip() for cell in next(csv.reader([start], delimiter=delimiter, skipinitialspace=True))]


def table_error(source: Path, line: int, message: str) -> NpError:
    return NpError(f"{source}, line {line}: {message}")


def read_lines(source: Path, guesses_encoding: bool = False) -> list[str]:
    """With `guesses_encoding`, also those of Excel's plain "CSV", which is in the computer's code page."""
    try:
        data = source.read_bytes()
    except OSError as error:
        raise NpError(f"Cannot read {source}: {error.strerror}.") from error
    text = decode(data, "replace")
    may_guess = guesses_encoding and "\ufffd" in text and b"\0" not in data
    if may_guess and (page := likeliest_code_page(data, (*WINDOWS_PAGES, *TWO_BYTE_PAGES))):
        text = decode(data.decode(page).encode())
    if unreadable := re.search("[\0\ufffd]", text):
        line = position(text, unreadable.start())[0]
        raise table_error(source, line, 'this is not UTF-8 text. Save the file as "CSV UTF-8".')
    return [f"{line}\n" for line in text.split("\n")]


def read_rows(
    source: Path, lines: list[str], delimiter: str, first_line: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row's trimmed cells, with the line on which it starts."""
    # An open quote would silently swallow every later row; it shows by swallowing this blank line too.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise table_error(source, line, "a quote is never closed. Close it or remove it.")
            yield line, [cell.strip() for cell in cells]
            line = first_line + reader.line_num
    except csv.Error as error:
        raise table_error(source, line, f"{error}. Look for a quote that is never closed.") from error
