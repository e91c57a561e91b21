"""Reports on a class whose names, paths and code look like commands in every format."""

import shutil
from pathlib import Path

import np_core
from np_core.analysis.selection import select
from np_core.attacks.modes import Mode
from np_core.scanning.pipeline import Request, make_report
from np_core.scanning.report import Command, Effort
from tests.repositories import write_files
from tests.support import EXAMPLES, example

NAMES = {
    "modern": "=1+2",
    "classic-c": "-plain",
    "textbook": '<img src=x onerror=alert(1)> "a"',
    "contest": "[bold]a|b *c* `d` [e](f) @g &amp;\x1b[2J",
}
ODD_FILE = "a,b:\n::error::%0A{0}\u202e.cpp"
SCRIPT = "</script></noscript><script>alert(2)</script><!--"
SUBMISSIONS = {
    f"{NAMES['modern']}/honest.cpp": f"// {SCRIPT}\n{example('modern')}",
    f"{NAMES['textbook']}/{ODD_FILE}": example("modern"),
    f"{NAMES['contest']}/disguised.cpp": example("disguised"),
    f"{NAMES['contest']}/binary.cpp": b"\0\1",
    f"{NAMES['contest']}/partial.cpp": b'#error <b>|"\n// caf\xe9\n' + example("textbook").encode(),
}


def trained_as(names, folder, files_each=6):
    for style, name in names.items():
        shutil.copytree(EXAMPLES / "corpus" / style, folder / name)
        for path in sorted((folder / name).iterdir())[files_each:]:
            path.unlink()
    np_core.save_model(np_core.train(folder).model, folder / "model.npz")
    return folder / "model.npz"


def hostile_reports(folder, patch):
    """One for each command. Their paths are from the submissions' folder."""
    # With two files each, the verdict takes the surface at face value, and so an attack can flip it.
    plans = {Command.SCAN: (6, Effort(Mode.WIDE, 10)), Command.ROBUSTNESS: (2, Effort(Mode.WIDE, 100))}
    patch.chdir(write_files(folder / "in", SUBMISSIONS))
    return {
        command: make_report(
            Request(command, select(Path()), effort, exhibits=True),
            np_core.Settings(
                model=trained_as(NAMES, folder / command, files_each), max_mismatches=0, min_robust=1
            ),
            None,
        )
        for command, (files_each, effort) in plans.items()
    }
