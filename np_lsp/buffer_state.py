"""What is known of one version of a buffer."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from np_core.analysis.analyser import Analysis, AnalysisTask, Source, Status, Wanted
from np_core.analysis.editing import EditResult, EditTask, analyse_edit
from np_core.exposure.findings import LocatedFinding
from np_core.exposure.fixer import FileFix, Reach
from np_core.exposure.projects import ProjectFinder
from np_core.exposure.viewer import Viewer
from np_core.features.extraction import Features
from np_core.habits.habit import FixRequest
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.scanning.judging import judge
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import ONLY_FILE_NOTE
from np_core.system.errors import NpError
from np_core.system.workers import Call
from np_lsp.buffers import Snapshot
from np_lsp.setups import Setup


class Fixing(NamedTuple):
    reach: Reach
    only: tuple[FixRequest, ...] = ()
    is_quick: bool = False  # a quick fix says nothing of the exposure or the findings after it


@dataclass(frozen=True)
class Question:
    snapshot: Snapshot
    setup: Setup
    model: Model | None
    viewer: Viewer


@dataclass(frozen=True)
class BufferState:
    question: Question
    analysis: Analysis
    scanned: ScannedFile
    is_estimate: bool = False  # its `strict` features are those of an earlier version
    own_errors: int = 0  # those that no missing header explains
    is_broken: bool = False
    carried_from: "BufferState | None" = None  # whose findings it shows
    fixed: dict[Fixing, FileFix] = field(default_factory=dict)  # those that were worked out
    projects: ProjectFinder = field(default_factory=ProjectFinder)

    @classmethod
    def of(cls, question: Question, analysis: Analysis | NpError) -> "BufferState":
        found = analysis if isinstance(analysis, Analysis) else Analysis(Status.SKIPPED, str(analysis))
        source = Source(question.snapshot.path, question.snapshot.content)
        return cls(question, found, judge(source, found, question.model, viewer=question.viewer))

    @property
    def snapshot(self) -> Snapshot:
        return self.question.snapshot

    @property
    def name(self) -> str:
        return self.snapshot.path.name

    @property
    def marked(self) -> tuple[LocatedFinding, ...]:
        return self.scanned.findings if self.question.setup.switches.findings else ()

    @property
    def names_no_one(self) -> bool:
        """Whether there is a model, and it puts forward no candidate."""
        return self.question.model is not None and not self.scanned.result.candidates

    @property
    def is_authors_only_file(self) -> bool:
        return ONLY_FILE_NOTE in self.scanned.result.notes

    @property
    def may_be_attacked(self) -> bool:
        result = self.scanned.result
        return bool(result.exposure and result.candidates) and self.analysis.overall_status is Status.OK

    @property
    def is_carried(self) -> bool:
        return self.carried_from is not None

    @property
    def sound(self) -> "BufferState | None":
        """The last one that was not broken."""
        return self.carried_from if self.is_broken else self


def analyse_buffer(
    question: Question, attempt: int | None, strict: Features | None, fallback: Analysis | None, call: Call
) -> BufferState:
    """Features that are given for `strict` spare the slowest form, to which no finding is traced.

    If the text has errors, the features of `fallback` spare all forms.
    """
    source = Source(question.snapshot.path, question.snapshot.content, attempt)
    wanted = replace(question.model.card.wanted if question.model else Wanted(), findings=True)
    if strict is not None:
        wanted = replace(wanted, features=tuple(form for form in wanted.features if form is not Form.STRICT))
    task = EditTask(AnalysisTask(source, question.setup.flags, wanted), fallback is not None)
    result = call(analyse_edit, task)
    if not isinstance(result, EditResult):
        return BufferState.of(question, result)
    analysis = result.analysis
    if fallback and analysis.status is Status.PARTIAL:
        analysis = replace(
            analysis, features=fallback.features, lexical=fallback.lexical, shingles=fallback.shingles
        )
    elif strict is not None:
        analysis = replace(analysis, features=analysis.features | {Form.STRICT: strict})
    return replace(
        BufferState.of(question, analysis), is_estimate=strict is not None, own_errors=result.own_errors
    )
