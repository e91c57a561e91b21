"""The two texts of each copy, with the lines that they share."""

from collections.abc import Sequence

import numpy as np

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.landmarks import Landmarks
from np_core.analysis.settings import Settings
from np_core.rewrite.forms import Form
from np_core.scanning.exhibits import CopyExhibit
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import Copy
from np_core.system.arrays import Hashes, union, without
from np_core.system.text import readable
from np_core.training.model_source import ModelChoice


def copy_exhibits(
    copies: Sequence[Copy],
    files: Sequence[ScannedFile],
    known: Sequence[Source],
    chosen: ModelChoice,
    base: Hashes,
    settings: Settings,
) -> tuple[CopyExhibit, ...]:
    new = {it.result.path: (it.exhibit.text, it.landmarks) for it in files if it.exhibit and it.landmarks}
    names = {copy.paths[1] for copy in copies if copy.is_of_past_work}
    samples = [it for it in (chosen.corpus.samples if chosen.corpus else ()) if readable(it.name) in names]
    analyses = analyse(
        [Source(it.path) for it in samples], Wanted(texts=(Form.RAW,), landmarks=True), settings
    )
    old = {
        readable(sample.name): (found.texts[Form.RAW], found.landmarks)
        for sample, found in zip(samples, analyses, strict=True)
        if found.landmarks
    }
    past = chosen.model.past_work if chosen.model else None

    def exhibit(copy: Copy) -> CopyExhibit:
        text, landmarks = new[copy.paths[0]]
        other: tuple[str, Landmarks] | None = (old if copy.is_of_past_work else new).get(copy.paths[1])
        runs = past.run_sets()[past.catalog.names.index(copy.paths[1])] if past and not other else union([])
        shared = np.intersect1d(landmarks.runs, other[1].runs if other else runs)
        shared = without(shared, union([base, past.base_runs]) if past else base)
        lines = landmarks.lines_with(shared), other[1].lines_with(shared) if other else ()
        return CopyExhibit((text, other[0] if other else None), lines)

    return tuple(map(exhibit, copies))
