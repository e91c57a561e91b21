"""Sets each program beside past work: its habits against the counts there, and a past file to read it by."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from np_core.analysis.settings import Settings
from np_core.corpus.samples import Sample
from np_core.model.model import Model
from np_core.scanning.claims import Check
from np_core.scanning.exhibit_sources import past_samples, starter_lines_of
from np_core.scanning.exhibits import Exhibit, PastFile
from np_core.scanning.past_habits import Contrast, HabitExample, QuestionedText, contrast
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import FileResult, Passage
from np_core.system.files import on_disk
from np_core.system.text import decode
from np_core.training.model_source import ModelChoice


def with_cases(
    files: Sequence[ScannedFile], chosen: ModelChoice, settings: Settings
) -> tuple[ScannedFile, ...]:
    """The same files with fuller exhibits. Their passages and starter lines must be known."""
    samples = past_samples(chosen)
    exhibits: dict[int, Exhibit] = {}
    programs = defaultdict(list)
    for number, file in enumerate(files):
        if file.exhibit and file.result.claimed is not None:
            exhibits[number] = replace(file.exhibit, starter_lines=starter_lines_of(file, chosen, settings))
            programs[file.result.claimed, file.judged_as or file.result.path].append(number)
    for (claimed, _), numbers in programs.items():
        # The file that a reader opens first.
        leading = next((number for number in numbers if files[number].result.passages), numbers[0])
        result = files[leading].result
        handed_in = [_handed_in(files[number].result, exhibits[number]) for number in numbers]
        if found := _contrast(handed_in, chosen.model, claimed, result.author):
            beside = tuple(_beside(result, claimed, found, samples))
            exhibits[leading] = replace(exhibits[leading], contrast=found, beside=beside)
    return tuple(
        replace(file, exhibit=exhibits.get(number, file.exhibit)) for number, file in enumerate(files)
    )


def lines_in(passages: Sequence[Passage]) -> set[int]:
    return {line for passage in passages for line in range(passage.line, passage.end_line + 1)}


def _handed_in(result: FileResult, exhibit: Exhibit) -> QuestionedText:
    return QuestionedText(result.path, exhibit.text, exhibit.starter_lines, lines_in(result.passages))


def _contrast(
    files: Sequence[QuestionedText], model: Model | None, claimed: str, resembled: str | None
) -> Contrast | None:
    if model is None or model.past_work is None:
        return None
    return contrast(files, model.past_work, model.card.authors, claimed, resembled)


def _beside(
    result: FileResult, claimed: str, found: Contrast, samples: Mapping[str, Sample]
) -> Iterator[PastFile]:
    """A file of their own if the work is in doubt, and one of whoever else the verdict names."""
    paths = {}
    other = found.resemblance
    if result.passages or result.check is Check.MISMATCH or other:
        paths[claimed] = _most_quoted(found.examples, found.past_paths)
    if other:
        paths[other.person] = _most_quoted(other.habits, other.past_paths)
    for author, path in paths.items():
        if sample := samples.get(path):
            yield PastFile(author, path, decode(sample.content or on_disk(sample.path)))


def _most_quoted(examples: Sequence[HabitExample], paths: Sequence[str]) -> str:
    counts = Counter(example.past.path for example in examples)
    return max(reversed(paths), key=lambda path: counts[path], default="")
