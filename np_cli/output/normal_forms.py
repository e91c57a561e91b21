"""Prints normal forms, or writes them into a folder."""

from collections.abc import Sequence
from pathlib import Path

from np_cli.output import terminal
from np_core.analysis.normalizing import NormalForm
from np_core.system.diffs import unified_diff


def emit(forms: Sequence[NormalForm], targets: dict[Path, Path], as_diff: bool) -> None:
    for form in forms:
        if form.reason:
            terminal.warn(f"{form.path} is {form.status}: {form.reason}")
        if form.text is None or form.original is None:
            continue
        if targets:
            terminal.write(form.text, targets[form.path])
        if as_diff:
            terminal.write(
                unified_diff(terminal.plain(form.path).plain, form.original, form.text, "normalized")
            )
        elif not targets:
            banner = f"// ==> {terminal.plain(form.path).plain} <==\n" if len(forms) > 1 else ""
            terminal.write(banner + form.text)
