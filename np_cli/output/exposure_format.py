"""Exposure and findings as sentences and lists."""

from collections import defaultdict
from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from np_cli.output.terminal import bullets, plain
from np_core.corpus.authors import YOU
from np_core.exposure.findings import Exposure, Finding
from np_core.habits.comments import IDENTITY
from np_core.reporting.words import score
from np_core.scanning.results import FileResult
from np_core.system.text import counted, listed

_FEW = 16


def exposure_lines(exposure: Exposure) -> list[Text]:
    views = ", ".join(f"{form} {score(value)}" for form, value in exposure.views.items())
    whom = f"you, {exposure.author}" if exposure.is_user and exposure.author != YOU else exposure.author
    line = plain(f"Exposure toward {whom}: {score(exposure.score)} of 100 ({views}).")
    return [line, *([plain(exposure.note, "dim")] if exposure.note else [])]


def findings_list(files: Sequence[FileResult], lists_all: bool) -> list[RenderableType]:
    """Many are grouped by habit. Names and addresses come first."""
    found = [(file.path, finding) for file in files for finding in file.findings]
    if not found:
        return []
    if lists_all or len(files) == 1 or len(found) <= _FEW:
        return [Text("Habits that stand out.", "bold"), bullets(_described(*it) for it in found)]
    by_habit = defaultdict(list)
    for path, finding in found:
        by_habit[finding.rule, finding.habit.partition(" (")[0]].append(f"{path}:{finding.line}")
    ranked = sorted(by_habit.items(), key=lambda it: (it[0][0] != IDENTITY.id, -len(it[1])))
    lines = [f"{rule} {habit}: {listed(places, 1)}" for (rule, habit), places in ranked[:_FEW]]
    lines += [f"and {counted(len(ranked) - _FEW, 'other habit')}"] * (len(ranked) > _FEW)
    title = f"{counted(len(found), 'finding')} in {counted(len(dict(found)), 'file')}, by habit."
    return [Text.assemble((title, "bold"), (" --all lists each.", "dim")), bullets(lines)]


def _described(path: str, found: Finding) -> str:
    kinds = ", ".join([found.depth, *[f"{found.fix} fix"] * bool(found.fix)])
    return f"{path}:{found.line}:{found.column} {found.rule} {found.message} [{kinds}]"
