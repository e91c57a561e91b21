"""Tells whether a file belongs to a project of the known files, so that a stranger may be a colleague."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.features.channels import Lexical
from np_core.model.background.crowd import background
from np_core.system.arrays import Hashes, places_in, union, without

_ONE_VOCABULARY = 0.08  # a cosine, which a tenth of the files of a person's other projects reach


@dataclass(frozen=True)
class ProjectSigns:
    marks: Hashes = field(default_factory=lambda: union([]))  # its own namespaces and headers
    names: Hashes = field(default_factory=lambda: union([]))  # those that the crowd does not use

    @classmethod
    def of(cls, files: Sequence[Analysis]) -> "ProjectSigns":
        marks = (background(file.language).telling(file.project_marks) for file in files)
        return cls(union(marks), union(map(_rare_names, files)))

    def are_in(self, file: Analysis) -> bool:
        if places_in(self.marks, file.project_marks)[1].any():
            return True
        names = _rare_names(file)
        shared = places_in(self.names, names)[1].sum()
        return bool(shared > _ONE_VOCABULARY * np.sqrt(len(names) * len(self.names)))


def _rare_names(file: Analysis) -> Hashes:
    names = file.lexical.get(Lexical.NAMES, union([]))
    return without(names, background(file.language).views[Lexical.NAMES].keys)
