"""Labels from a `path,author` table, as people type it and spreadsheets save it."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from np_core.analysis.settings import Labels
from np_core.corpus.authors import author_name
from np_core.corpus.class_list import ClassList
from np_core.corpus.samples import Corpus, LeftOut, Sample
from np_core.corpus.tables import cells_of, delimiters_of, read_lines, read_rows, table_error
from np_core.system.paths import name_from_bytes
from np_core.system.text import encode

_COLUMNS = ("path", "author")


def load_csv(source: Path, known: ClassList) -> Corpus:
    folder = source.parent.resolve()
    first_listed: dict[str, tuple[int, str]] = {}
    samples: list[Sample] = []
    left_out: list[LeftOut] = []
    absent = {}
    for line, listed, given in _labelled_rows(source):
        path = _locate(folder, listed)
        author = known.find(given) or given
        name = Path(os.path.relpath(path, folder)).as_posix() if path.drive == folder.drive else listed
        first_line, first_author = first_listed.setdefault(os.path.realpath(path), (line, author))
        if author != first_author:
            raise table_error(
                source,
                line,
                f"{listed} has the author {author!r} here and {first_author!r} on line {first_line}. "
                "Keep one of the two rows.",
            )
        if line != first_line:
            continue
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong or forbidden path)
            samples.append(Sample(path, name, author))
        else:
            problem = "not a file" if os.path.lexists(path) else "file not found"
            left_out.append(LeftOut(name, f"{problem} (line {line} of {source.name})"))
            absent[name] = author
    return Corpus(source, Labels.CSV, tuple(samples), tuple(left_out), (), unread=absent)


def _locate(folder: Path, listed: str) -> Path:
    """The file meant, although Windows writes backslashes and macOS stores accents decomposed."""
    slashed = listed.replace("\\", "/")
    spellings = (slashed, listed, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD")))
    # Through bytes, so that accents work in an ASCII locale too.
    paths = [Path(os.path.normpath(folder / name_from_bytes(encode(spelling)))) for spelling in spellings]
    return next((path for path in paths if os.path.lexists(path)), paths[0])


def _find_header(source: Path, lines: list[str]) -> tuple[int, str]:
    """The first line that names both columns, and the delimiter with which it does."""
    incomplete = None
    for number, line in enumerate(lines, 1):
        for delimiter in delimiters_of(lines):
            missing = set(_COLUMNS) - {cell.lower() for cell in cells_of(line, delimiter)}
            if not missing:
                return number, delimiter
            if len(missing) == 1 and incomplete is None:
                incomplete = number, f"the header has no {missing.pop()!r} column"
    number, problem = incomplete or (1, "there is no header with the columns 'path' and 'author'")
    raise table_error(source, number, f"{problem}. Start the table with the row: path,author")


def _labelled_rows(source: Path) -> Iterator[tuple[int, str, str]]:
    lines = read_lines(source)
    header_line, delimiter = _find_header(source, lines)
    rows = read_rows(source, lines[header_line - 1 :], delimiter, header_line)
    header = [cell.lower() for cell in next(rows)[1]]
    for column in _COLUMNS:
        if header.count(column) > 1:
            raise table_error(source, header_line, f"two columns are called {column!r}. Rename one.")
    for line, cells in rows:
        row = dict(zip(header, cells, strict=False))
        path = row.get("path", "")
        author = row.get("author", "")
        if not (path or author) or (path.lower(), author.lower()) == _COLUMNS:
            continue  # a blank row, or the header again where tables were joined
        if any(cells[len(header) :]):
            raise table_error(
                source, line, f"more cells than columns. Quote values that contain {delimiter!r}."
            )
        if "\n" in path + author:
            raise table_error(source, line, "a value runs over several lines. Look for a stray quote.")
        if not author:
            raise table_error(source, line, f"the author of {path} is empty. Fill it in or delete the row.")
        if not path:
            raise table_error(
                source, line, f"the path for {author!r} is empty. Fill it in or delete the row."
            )
        yield line, path, author_name(author)
