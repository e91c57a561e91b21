"""What is known of one version of a buffer."""

from dataclasses import dataclass, field, replace

from np_core.analysis.analyser import Analysis, AnalysisTask, Source, Status, Wanted, analyse_task
from np_core.exposure.findings import Assessment
from np_core.exposure.viewer import Viewer
from np_core.model.model import Model
from np_core.scanning.judging import judge
from np_core.scanning.report import ScannedFile
from np_core.system.errors import NpError
from np_core.system.workers import Call
from np_lsp.buffers import Snapshot
from np_lsp.setups import Setup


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
    # The text after each fix that was worked out, by its finding's number and whether it is a preview.
    fixed: dict[tuple[int | None, bool], str] = field(default_factory=dict)

    @classmethod
    def of(cls, question: Question, analysis: Analysis | NpError) -> "BufferState":
        found = analysis if isinstance(analysis, Analysis) else Analysis(Status.SKIPPED, str(analysis))
        source = Source(question.snapshot.path, question.snapshot.content)
        return cls(question, found, judge(source, found, question.model, viewer=question.viewer))

    @property
    def snapshot(self) -> Snapshot:
        return self.question.snapshot

    @property
    def has_safe_fixes(self) -> bool:
        model, viewer = self.question.model, self.question.viewer
        return bool(Assessment(self.analysis, model, self.scanned.prediction, viewer).fix_requests(False))


def analyse_buffer(question: Question, attempt: int | None, call: Call) -> BufferState:
    source = Source(question.snapshot.path, question.snapshot.content, attempt)
    wanted = replace(question.model.card.wanted if question.model else Wanted(), findings=True)
    return BufferState.of(question, call(analyse_task, AnalysisTask(source, question.setup.flags, wanted)))
