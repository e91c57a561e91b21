"""Counts the habits of a repository's files, which takes a parse of each. Only findings and fixes need it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from np_core.analysis.analyser import Source, Status, analyse
from np_core.analysis.settings import Settings
from np_core.habits.catalog import HABITS
from np_core.model.model import Model
from np_core.model.prevalence import Prevalence
from np_core.rewrite.moves.template import Template
from np_core.system.git_history import open_history
from np_core.system.progress import Progress
from np_core.training.history_model import own_files


@dataclass(frozen=True)
class HabitCounts:
    prevalence: Prevalence  # its last author stands for the files that are not mainly one person's
    templates: tuple[Template, ...]

    def added_to(self, model: Model) -> Model:
        card = replace(model.card, habits=tuple(HABITS))
        return replace(model, card=card, prevalence=self.prevalence, templates=self.templates)


def count_habits(
    model: Model,
    root: Path,
    commit: str,
    writers: Mapping[str, str],
    settings: Settings,
    progress: Progress | None,
) -> HabitCounts:
    """Every file counts, and counts whole, so that what most of the project does is no one's habit."""
    with open_history(root, commit) as history:
        files = own_files(history, root)
    sources = [Source(root / path, content) for path, content in files.items()]
    # With findings, the scan that follows need not analyse the files again.
    wanted = replace(model.card.wanted, findings=True, habits=True, template=True)
    numbers = {author: number for number, author in enumerate(model.card.authors)}
    nobody = len(numbers)
    habits = []
    labels = []
    templates = defaultdict(list)
    for path, analysis in zip(files, analyse(sources, wanted, settings, progress), strict=True):
        if analysis.status is not Status.SKIPPED:
            label = numbers.get(writers.get(path, ""), nobody)
            habits.append(analysis.habits)
            labels.append(label)
            templates[label].append(analysis.template)
    return HabitCounts(
        Prevalence.of(habits, np.array(labels, np.intp), nobody + 1),
        tuple(Template.shared_by(templates[number]) for number in numbers.values()),
    )
