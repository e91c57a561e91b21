"""Gives a report's people their aliases, and keeps the new ones in the key."""

from pathlib import Path

from filelock import FileLock

from np_cli.output import terminal
from np_cli.output.spreadsheet import as_cell, exact_table
from np_core.reporting.named_people import everyone_in
from np_core.reporting.pseudonym_key import PseudonymKey, load_key
from np_core.reporting.pseudonyms import new_aliases
from np_core.scanning.report import Report


def aliases_for(report: Report, file: Path | None) -> dict[str, str]:
    """The key is read now, and not before the scan, since another run may have added to it meanwhile."""
    if file is None:
        return new_aliases(report, {}, ())
    key = load_key(file)
    kept = _kept(report, key)
    if key.rows and kept.keys() == everyone_in(report):
        return kept  # so its folder need not be writable
    if file.exists() and not file.is_file():
        return _extended(report, file)  # a device or a pipe
    target = file.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):
        return _extended(report, file)


def _kept(report: Report, key: PseudonymKey) -> dict[str, str]:
    known = key.aliases
    return {name: alias for name in everyone_in(report) if (alias := known.get(as_cell(name)))}


def _extended(report: Report, file: Path) -> dict[str, str]:
    key = load_key(file)
    kept = _kept(report, key)
    added = new_aliases(report, kept, key.taken)
    whole = key.with_rows({as_cell(name): alias for name, alias in added.items()})
    terminal.write(exact_table([whole.columns, *whole.rows]), file)
    return kept | added
