"""What exhibits need beside the scanned files: the past files, and which lines are starter code."""

from np_core.analysis.settings import Settings
from np_core.corpus.samples import Sample
from np_core.scanning.exhibits import Lines
from np_core.scanning.report import ScannedFile
from np_core.system.text import readable
from np_core.training.model_source import ModelChoice


def past_samples(chosen: ModelChoice) -> dict[str, Sample]:
    """By the name that a model has for each. There are none if the model came from a file."""
    return {readable(sample.name): sample for sample in chosen.corpus.samples} if chosen.corpus else {}


def starter_lines_of(file: ScannedFile, chosen: ModelChoice, settings: Settings) -> Lines:
    """Of base code that was named only for training, a model keeps just the `strict` runs."""
    past = chosen.model.past_work if chosen.model else None
    if settings.base_code or past is None or file.landmarks is None:
        return file.starter_lines
    return tuple(sorted({*file.starter_lines, *file.landmarks.lines_with(past.base_runs)}))
