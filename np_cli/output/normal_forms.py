"""Prints normal forms, or writes them into a folder."""

from collections.abc import Sequence
from pathlib import Path

from np_cli.output import terminal
from np_core.analysis.normalizing import NormalForm
from np_core.system.diffs import unified_diff
from np_core.system.errors import NpError


def mirrored_paths(files: Sequence[Path], named: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Where each file's form goes: its path below the folder that was named, or else its name."""
    targets: dict[Path, Path] = {}
    sources = {file.resolve() for file in files}
    taken: dict[Path, Path] = {}
    tops = [path for path in named if path.is_dir()]
    for file in files:
        top = next(filter(file.is_relative_to, tops), file.parent)
        targets[file] = target = folder / file.relative_to(top)
        if target.resolve() in sources:
            raise NpError(
                f"Writing {target} would overwrite a file being normalized; choose another --output-dir."
            )
        if not target.resolve().is_relative_to(folder.resolve()):
            raise NpError(f"{target} is a link that leads out of {folder}; choose another --output-dir.")
        if taken.setdefault(target, file) != file:
            raise NpError(
                f"{taken[target]} and {file} would both be written to {target}; name a folder above both."
            )
    return targets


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
