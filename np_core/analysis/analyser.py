"""The one analysis call: files in; normal forms, features and habits out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from np_core.analysis.excerpts import Function, FunctionSplit, Share
from np_core.analysis.landmarks import Landmarks
from np_core.analysis.settings import Settings
from np_core.analysis.writers import Writers
from np_core.cpp.dependencies import Dependencies
from np_core.cpp.flags import Flags
from np_core.cpp.headers import included_name
from np_core.cpp.parsed import Parsed
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.features.extraction import Features, Learner
from np_core.features.ngrams import features_of, shingles
from np_core.habits.habit import habit_hashes
from np_core.habits.subject import Subject
from np_core.habits.survey import Survey, make_survey, spot_habits
from np_core.rewrite.forms import Form, verdict_form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in, with_unused_code
from np_core.system.arrays import Hashes
from np_core.system.cache import cache_folder, digest
from np_core.system.cluster import is_on_cluster
from np_core.system.errors import NpError, Unanalysable
from np_core.system.files import MAX_BYTES
from np_core.system.languages import Language
from np_core.system.progress import Progress
from np_core.system.store import cached_results
from np_core.system.workers import run_isolated

NO_CODE = "it holds no code"


class Status(StrEnum):
    OK = "ok"
    PARTIAL = "partial"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes | None = None  # stands in for what is on disk
    attempt: int | None = None  # the one way of compiling it to try
    writers: Writers = ()  # if there are several
    committed: bytes | None = None  # if given, only the lines that differ from this are edited or blamed
    name: Path | None = None  # if `path` is a copy, such as one unpacked from an archive

    @property
    def shown(self) -> Path:
        return self.name or self.path


@dataclass(frozen=True)
class Wanted:
    features: tuple[Form, ...] = ()
    learner: Learner = Learner.LINEAR
    texts: tuple[Form, ...] = ()
    findings: bool = False
    habits: bool = False  # only which ones, as training counts them
    template: bool = False
    as_base_code: bool = False  # starter code is often unused until someone adds to it
    functions: bool = False  # of every file; `findings` brings those of a file with several authors
    landmarks: bool = False


@dataclass(frozen=True)
class Analysis:
    status: Status
    reason: str | None = None
    features: dict[Form, Features] = field(default_factory=dict)
    shingles: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))
    texts: dict[Form, str] = field(default_factory=dict)
    survey: Survey | None = None
    habits: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))
    has_standard_library: bool = True
    template: Template = field(default_factory=Template)
    attempt: int = 0
    shares: dict[str, Share] = field(default_factory=dict)  # only if several people have one
    functions: tuple[Function, ...] = ()
    is_program: bool = False  # whole in itself, rather than part of a project
    landmarks: Landmarks | None = None
    language: Language = Language.CPP


class AnalysisTask(NamedTuple):
    source: Source
    flags: Flags
    wanted: Wanted
    key: str | None = None  # stands for all that its result is made from, if that is known


def analyse(
    sources: Sequence[Source], wanted: Wanted, settings: Settings, progress: Progress | None = None
) -> Iterator[Analysis]:
    """An analysis for each source, in order. One that cannot be analysed is `skipped`, with the reason."""
    return run_analyses(analysis_tasks(sources, wanted, settings), settings, progress)


def analysis_tasks(sources: Sequence[Source], wanted: Wanted, settings: Settings) -> list[AnalysisTask]:
    if not sources:
        return []
    finder, dependencies = settings.flag_finder(), Dependencies()

    def task(source: Source) -> AnalysisTask:
        flags, content = finder.flags_for(source.path), source.content
        if content is None or is_on_cluster() or not (found := dependencies.of(content, source.path, flags)):
            return AnalysisTask(source, flags, wanted)
        asked = source.path.absolute(), source.attempt, source.writers, wanted
        return AnalysisTask(source, flags, wanted, digest(sha256(content).digest(), found, asked))

    return [task(_read(source)) for source in sources]


def run_analyses(
    tasks: Sequence[AnalysisTask], settings: Settings, progress: Progress | None
) -> Iterator[Analysis]:
    def run(numbers: list[int]) -> Iterator[Analysis]:
        missing = [tasks[number] for number in numbers]
        results = run_isolated(analyse_task, missing, min(settings.workers, len(missing)), settings.timeout)
        return (it if isinstance(it, Analysis) else Analysis(Status.SKIPPED, str(it)) for it in results)

    keys, store = [task.key for task in tasks], cached_results()
    for done, result in enumerate(
        store.completed(keys, Analysis, run, lambda it: lasts(it.status, it.reason)), 1
    ):
        if progress:
            progress("Analysing", done, len(tasks))
        yield result


def lasts(status: Status, reason: str | None) -> bool:
    """Whether an outcome may be kept. A crash or a timeout may not come again."""
    return status is not Status.SKIPPED or reason == NO_CODE


def _read(source: Source) -> Source:
    """The worker must analyse the very bytes that the result is filed under."""
    with suppress(Unanalysable):  # the worker will give the reason
        return replace(source, content=read_source(source.path)) if source.content is None else source
    return source


def analyse_task(task: AnalysisTask) -> Analysis:
    with explained_failures():
        return analyse_parsed(parse_here(task.source, task.flags), task.wanted, task.source.writers)


@contextmanager
def explained_failures() -> Iterator[None]:
    """Turns what goes wrong with one file into a reason that a user can read."""
    try:
        yield
    except NpError:
        raise
    except OSError as error:
        raise NpError(
            f"Cannot use the cache in {cache_folder()} ({error}). NP_CACHE_DIR moves it."
        ) from error
    except RecursionError as error:
        raise Unanalysable("its code or macros nest too deeply") from error
    except Exception as error:
        raise Unanalysable(f"it met a bug in the analysis: {error!r}") from error


def parse_here(source: Source, flags: Flags) -> Parsed:
    """In this process, which libclang may crash."""
    from np_core.cpp.frontend import parse  # only workers load libclang

    content = read_source(source.path) if source.content is None else source.content
    return parse(content, source.path, flags, source.attempt)


def analyse_parsed(parsed: Parsed, wanted: Wanted, writers: Writers = ()) -> Analysis:
    if wanted.features and not any(item.kind is not Kind.DIRECTIVE for item in parsed.tree.items):
        raise Unanalysable(NO_CODE)
    needed = {Form.STANDARD, *wanted.features, *wanted.texts, *[Form.STRICT] * wanted.landmarks}
    trees = {form: [tree_in(form, parsed.tree)] for form in needed}
    if wanted.as_base_code:
        trees = {form: [*found, with_unused_code(form, parsed.tree)] for form, found in trees.items()}
    traced = wanted.features if wanted.findings else ()
    sequences = {form: wanted.learner.sequences(form, trees[form][0], parsed.written) for form in traced}
    features = {
        form: [features_of(sequences[form])]
        if sequences.get(form)
        else [wanted.learner.features(form, tree, parsed.written) for tree in trees[form]]
        for form in wanted.features
    }
    subject = Subject(parsed)
    marks = spot_habits(subject) if wanted.findings or wanted.habits else {}
    whole = Analysis(
        Status.PARTIAL if parsed.problem else Status.OK,
        parsed.problem,
        {form: _merged(found) for form, found in features.items()},
        _merged([shingles(tree) for tree in trees[Form.STANDARD]]),
        {form: parsed.text if form is Form.RAW else print_tree(trees[form][0]) for form in wanted.texts},
        make_survey(subject, marks, trees[Form.STANDARD][0], sequences) if wanted.findings else None,
        habit_hashes(marks),
        parsed.has_standard_library,
        Template.of(parsed.tree) if wanted.template else Template(),
        parsed.attempt,
        is_program=_is_program(parsed.tree),
        landmarks=Landmarks.of(parsed.text, trees[Form.STRICT][0], marks) if wanted.landmarks else None,
        language=parsed.tree.language,
    )
    if not wanted.features or not (writers or wanted.functions):
        return whole
    forms = {Form.RAW: parsed.tree} | {form: found[0] for form, found in trees.items()}
    split = FunctionSplit(parsed, forms, wanted.learner, writers)
    shares = split.shares(wanted.features, marks)
    is_listed = wanted.functions or (wanted.findings and shares)
    functions = split.functions(verdict_form(wanted.features)) if is_listed else ()
    return replace(whole, shares=shares, functions=functions)


def _is_program(tree: Node) -> bool:
    lines = (line.text for line in tree.children(Kind.DIRECTIVE))
    has_own_headers = any(line.endswith('"') and included_name(line) for line in lines)
    return not has_own_headers and any(it.name == "main" for it in tree.children(Kind.FUNCTION))


def read_source(path: Path) -> bytes:
    """Of a file past the limit, only enough to tell that it is."""
    try:
        if not path.is_file():
            raise Unanalysable("it is not a regular file")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unanalysable(f"it cannot be read: {error.strerror}") from error


def _merged(sets: list[Features]) -> Features:
    return sets[0] if len(sets) == 1 else np.unique(np.concatenate(sets))
