"""The one analysis call: files in; normal forms, features and habits out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from np_core.analysis.excerpts import Function, FunctionSplit, Share
from np_core.analysis.landmarks import Landmarks
from np_core.analysis.own_code import OwnCode
from np_core.analysis.settings import Settings
from np_core.analysis.writers import Writers
from np_core.cpp.dependencies import Dependencies
from np_core.cpp.flags import Flags
from np_core.cpp.headers import included_name
from np_core.cpp.parsed import Parsed
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.features.as_written import Wording
from np_core.features.channels import Channel, Lexical, channels_of, lexical_features
from np_core.features.extraction import Features, Learner
from np_core.features.ngrams import NgramSequence, features_of, shingles, text_shingles
from np_core.features.project_marks import project_marks
from np_core.habits.as_hidden import AsHidden
from np_core.habits.habit import Key, Mark, habit_hashes
from np_core.habits.sightings import Survey
from np_core.habits.subject import Subject, anchor_of
from np_core.habits.survey import make_survey, spot_habits
from np_core.rewrite.forms import Form, verdict_form
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import with_unused_code
from np_core.system.arrays import Hashes, union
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
    starter_lines: tuple[int, ...] = ()  # these give no feature and no habit
    is_handed_in: bool = False  # as coursework, by which a student is checked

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
    as_hidden: bool = False  # `findings` brings these features too

    @property
    def channels(self) -> tuple[Channel, ...]:
        return channels_of(self.features, self.learner)

    @property
    def forms(self) -> list[Form]:
        """Lists the forms that all this is made from. Fingerprints always take `standard`."""
        needed = {Form.STANDARD, *self.features, *self.texts}
        if self.landmarks:
            needed.add(Form.STRICT)
        return [form for form in Form if form in needed]


@dataclass(frozen=True)
class Analysis:
    """`status` and `reason` say how well the file was read. A report gives the overall ones."""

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
    failed_views: dict[Form, str] = field(default_factory=dict)  # with the cause of each
    lexical: dict[Lexical, Hashes] = field(default_factory=dict)
    project_marks: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))
    wording: Wording | None = None
    as_hidden: Hashes | None = None  # the features of the file as hiding would leave it

    @property
    def channels(self) -> dict[Channel, Features]:
        return dict([*self.features.items(), *self.lexical.items()])

    @property
    def view_failures(self) -> list[str]:
        return [f"its {form} view is missing, since {cause}" for form, cause in self.failed_views.items()]

    @property
    def overall_status(self) -> Status:
        return Status.PARTIAL if self.failed_views else self.status

    @property
    def overall_reason(self) -> str | None:
        return "; ".join(filter(None, [self.reason, *self.view_failures])) or None


@dataclass
class _View:
    """All that is made from one form of a file."""

    trees: list[Node]  # base code has a second, with its unused code
    sequences: list[NgramSequence] = field(default_factory=list)
    features: list[Features] = field(default_factory=list)
    text: str = ""
    landmarks: Landmarks | None = None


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
    finder = settings.flag_finder()
    dependencies = Dependencies()

    def task(source: Source) -> AnalysisTask:
        flags = finder.flags_for(source.path)
        content = source.content
        if content is None or is_on_cluster() or not (found := dependencies.of(content, source.path, flags)):
            return AnalysisTask(source, flags, wanted)
        asked = (
            source.path.absolute(),
            source.attempt,
            source.writers,
            source.starter_lines,
            source.is_handed_in,
            wanted,
        )
        return AnalysisTask(source, flags, wanted, digest(sha256(content).digest(), found, asked))

    return [task(_read(source)) for source in sources]


def run_analyses(
    tasks: Sequence[AnalysisTask], settings: Settings, progress: Progress | None
) -> Iterator[Analysis]:
    def run(numbers: list[int]) -> Iterator[Analysis]:
        missing = [tasks[number] for number in numbers]
        results = run_isolated(analyse_task, missing, min(settings.workers, len(missing)), settings.timeout)
        return (
            analysis if isinstance(analysis, Analysis) else Analysis(Status.SKIPPED, str(analysis))
            for analysis in results
        )

    keys = [task.key for task in tasks]
    store = cached_results()
    for done, result in enumerate(
        store.completed(keys, Analysis, run, lambda analysis: lasts(analysis.status, analysis.reason)), 1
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
        parsed = parse_here(task.source, task.flags)
        own = OwnCode(parsed, task.source.starter_lines, task.source.is_handed_in)
        return analyse_parsed(parsed, task.wanted, task.source.writers, own)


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


def analyse_parsed(
    parsed: Parsed, wanted: Wanted, writers: Writers = (), own: OwnCode | None = None
) -> Analysis:
    """A view that fails is left out and listed in `failed_views`, and the others are still made."""
    if wanted.features and not any(item.kind is not Kind.DIRECTIVE for item in parsed.tree.items):
        raise Unanalysable(NO_CODE)
    subject = Subject(parsed)
    own = own or OwnCode(parsed)
    marks = own.marks(spot_habits(subject)) if wanted.findings or wanted.habits else {}
    views: dict[Form, _View] = {}
    failed: dict[Form, str] = {}
    for form in wanted.forms:
        with _failure_noted(form, failed):
            views[form] = _view(form, parsed, own, wanted)
    standard = views.get(Form.STANDARD)
    # Without `standard`, copies are known by the code as it is written.
    standard_trees = standard.trees if standard else [own.tree(parsed.tree)]
    if wanted.learner is Learner.TEXT:
        known_by = text_shingles(own.written)
    else:
        known_by = _merged([shingles(tree) for tree in standard_trees])
    survey = None
    as_hidden = None
    if wanted.findings:
        sequences = {form: views[form].sequences for form in wanted.features if form in views}
        lasting = standard.trees[0] if standard else parsed.tree.with_items(())
        survey = make_survey(subject, marks, lasting, sequences)
        as_hidden = survey.as_hidden.features if survey.as_hidden else union([])
    elif wanted.as_hidden:
        as_hidden = _as_hidden(subject, standard.trees[0]) if standard else union([])
    analysis = Analysis(
        Status.PARTIAL if parsed.problem else Status.OK,
        parsed.problem,
        {form: _merged(views[form].features) for form in wanted.features if form in views},
        known_by,
        {form: views[form].text for form in wanted.texts if form in views},
        survey,
        habit_hashes(marks),
        parsed.has_standard_library,
        Template.of(parsed.tree) if wanted.template else Template(),
        parsed.attempt,
        is_program=_is_program(parsed.tree),
        landmarks=views[Form.STRICT].landmarks if Form.STRICT in views else None,
        language=parsed.tree.language,
        failed_views=failed,
        wording=Wording.of(own.written) if wanted.landmarks else None,
        as_hidden=as_hidden,
    )
    if Lexical.LAYOUT in wanted.channels:
        written = own.written
        analysis = replace(analysis, lexical=lexical_features(written), project_marks=project_marks(written))
    if analysis.features and (writers or wanted.functions):
        trees = {form: view.trees[0] for form, view in views.items()}
        trees |= {Form.RAW: parsed.tree, Form.STANDARD: standard_trees[0]}
        split = FunctionSplit(parsed, trees, wanted.learner, writers)
        analysis = _with_parts(analysis, split, wanted, marks)
    if wanted.features and not analysis.features:
        raise Unanalysable(analysis.overall_reason)
    return analysis


@contextmanager
def _failure_noted(form: Form, failed: dict[Form, str]) -> Iterator[None]:
    try:
        with explained_failures():
            yield
    except Unanalysable as reason:
        failed[form] = str(reason)


def _view(form: Form, parsed: Parsed, own: OwnCode, wanted: Wanted) -> _View:
    whole = own.in_form(form)
    tree = own.tree(whole)
    view = _View([tree])
    if wanted.as_base_code:
        view.trees.append(with_unused_code(form, parsed.tree))
    if form in wanted.features and wanted.findings:
        view.sequences = wanted.learner.sequences(form, tree, own.written)
    if view.sequences:
        view.features = [features_of(view.sequences)]
    elif form in wanted.features:
        view.features = [wanted.learner.features(form, version, own.written) for version in view.trees]
    if form in wanted.texts:
        view.text = parsed.text if form is Form.RAW else print_tree(whole)
    if form is Form.STRICT and wanted.landmarks:
        view.landmarks = Landmarks.of(parsed.text, tree)
    return view


def _as_hidden(subject: Subject, standard: Node) -> Hashes:
    lasting = set(map(anchor_of, standard.tokens()))
    return features_of(AsHidden(subject, lasting).sequences())


def _with_parts(
    whole: Analysis, split: FunctionSplit, wanted: Wanted, marks: Mapping[Key, list[Mark]]
) -> Analysis:
    """Adds each person's share and each function. Their forms are cut anew, so a view may yet fail."""
    failed = dict(whole.failed_views)
    shares = split.shares(marks)
    for person, share in shares.items() if whole.lexical else ():
        share.lexical.update(split.lexical_features_of(person))
    functions: tuple[Function, ...] = ()
    is_listed = wanted.functions or (wanted.findings and shares)
    for form in whole.features:
        with _failure_noted(form, failed):
            for person, share in shares.items():
                share.features[form] = split.features_of(person, form)
            if is_listed and form is verdict_form(wanted.features):
                functions = split.functions(form)
    features = {form: found for form, found in whole.features.items() if form not in failed}
    return replace(whole, features=features, shares=shares, functions=functions, failed_views=failed)


def _is_program(tree: Node) -> bool:
    lines = (line.text for line in tree.children(Kind.DIRECTIVE))
    has_own_headers = any(line.endswith('"') and included_name(line) for line in lines)
    return not has_own_headers and any(function.name == "main" for function in tree.children(Kind.FUNCTION))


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
