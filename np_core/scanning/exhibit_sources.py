"""What exhibits need beside the scanned files: the texts of past work, and which lines are starter code."""

from np_core.analysis.settings import Settings
from np_core.corpus.samples import Sample
from np_core.scanning.exhibits import Lines
from np_core.scanning.report import ScannedFile
from np_core.scanning.stretches import Code, matching_stretches
from np_core.system.files import find_sources, on_disk
from np_core.system.text import decode, readable
from np_core.training.model_source import ModelChoice


def past_samples(chosen: ModelChoice) -> dict[str, Sample]:
    """By the name that a model has for each. There are none if the model came from a file."""
    return {readable(sample.name): sample for sample in chosen.corpus.samples} if chosen.corpus else {}


def text_of(sample: Sample) -> str:
    return decode(sample.content or on_disk(sample.path))


class StarterCode:
    """What much of the class has, and the base code that was named."""

    def __init__(self, chosen: ModelChoice, settings: Settings) -> None:
        texts = (decode(on_disk(path)) for path in find_sources(settings.base_code))
        self._base = [Code(text, keeps_names=True) for text in texts]
        self._past = chosen.model.past_work if chosen.model else None

    def lines_in(self, file: ScannedFile) -> Lines:
        lines = set(file.starter_lines)
        if self._base and file.exhibit:
            lines |= self._base_lines(Code(file.exhibit.text, keeps_names=True))
        elif self._past and file.landmarks:
            # A model keeps only the `strict` runs of the base code that it was trained with.
            lines.update(file.landmarks.lines_with(self._past.base_runs))
        return tuple(sorted(lines))

    def _base_lines(self, code: Code) -> set[int]:
        return {line for base in self._base for lines, _ in matching_stretches(code, base) for line in lines}
