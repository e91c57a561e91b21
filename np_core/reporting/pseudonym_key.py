"""The file that says which alias is whose. Earlier reports depend on it, so it only ever grows."""

from dataclasses import dataclass
from pathlib import Path

from np_core.corpus.tables import cells_of, delimiters_of, read_lines, read_rows, table_error
from np_core.system.errors import NpError

_COLUMNS = ("alias", "name")


@dataclass(frozen=True)
class PseudonymKey:
    columns: tuple[str, ...] = _COLUMNS  # its keeper may have added some
    rows: tuple[tuple[str, ...], ...] = ()

    @property
    def aliases(self) -> dict[str, str]:
        """By the name as the file spells it."""
        alias, name = self._places
        return {row[name]: row[alias] for row in reversed(self.rows)}

    @property
    def taken(self) -> set[str]:
        return {row[self._places[0]] for row in self.rows}

    def with_rows(self, aliases: dict[str, str]) -> "PseudonymKey":
        cells = (dict(zip(self._places, (alias, name), strict=True)) for name, alias in aliases.items())
        added = (tuple(row.get(place, "") for place in range(len(self.columns))) for row in cells)
        return PseudonymKey(self.columns, (*self.rows, *added))

    @property
    def _places(self) -> list[int]:
        return [[title.lower() for title in self.columns].index(column) for column in _COLUMNS]


def load_key(path: Path) -> PseudonymKey:
    lines = read_lines(path) if path.is_file() else [""]
    if not "".join(lines).strip():
        return PseudonymKey()
    headers = (
        (number, delimiter)
        for number, line in enumerate(lines[:2])
        for delimiter in delimiters_of(lines)
        if set(_COLUMNS) <= {cell.lower() for cell in cells_of(line, delimiter)}
    )
    if (header := next(headers, None)) is None:
        raise NpError(
            f"{path} is not a pseudonym key, which has the columns alias and name. Name another file."
        )
    (_, columns), *rows = read_rows(path, lines[header[0] :], header[1], header[0] + 1)
    key = PseudonymKey(tuple(columns))
    names = dict[str, str]()
    kept = [(line, (*cells, *[""] * (len(columns) - len(cells)))) for line, cells in rows if any(cells)]
    for line, row in kept:
        ((name, alias),) = PseudonymKey(key.columns, (row,)).aliases.items()
        if alias and names.setdefault(alias, name) != name:
            raise table_error(
                path, line, f"{alias} stands for two people. Correct the key, or name a new file."
            )
    return PseudonymKey(key.columns, tuple(row for _, row in kept))
