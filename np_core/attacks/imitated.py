"""The files that a forger imitates, and whose they are."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.settings import Settings
from np_core.attacks.modes import Mode
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.system.errors import NpError
from np_core.system.files import require_sources

MOST_IMITATED = 12


@dataclass(frozen=True)
class Imitated:
    texts: tuple[str, ...] = ()
    author: int | None = None  # whom the model takes them for
    warnings: tuple[str, ...] = ()


def read_imitated(mode: Mode, path: Path | str | None, model: Model | None, settings: Settings) -> Imitated:
    if mode is Mode.FORGE and path is None:
        raise NpError("--mode forge needs --imitate, with a file or a folder of the target's code.")
    if path is None:
        return Imitated()
    if mode is not Mode.FORGE:
        raise NpError(f"--imitate is for --mode forge, not {mode}.")
    paths = require_sources([Path(path)])
    wanted = replace(model.card.wanted if model else Wanted(), texts=(Form.RAW,))
    found = dict(zip(paths, analyse([*map(Source, paths[:MOST_IMITATED])], wanted, settings), strict=False))
    usable = [analysis for analysis in found.values() if analysis.texts]
    warnings = [
        f"{file} is not imitated: {analysis.reason}" for file, analysis in found.items() if not analysis.texts
    ]
    if not usable:
        raise NpError(f"There is no file to imitate. {warnings[0]}.")
    if len(paths) > MOST_IMITATED:
        warnings.append(f"Only the first {MOST_IMITATED} files of {path} are imitated.")
    author = (
        int(np.sum([model.predict(analysis, -1).verdict for analysis in usable], axis=0).argmax())
        if model
        else None
    )
    return Imitated(tuple(analysis.texts[Form.RAW] for analysis in usable), author, tuple(warnings))
