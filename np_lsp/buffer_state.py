"""What is known of one version of a buffer."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from np_core.analysis.analyser import Analysis, AnalysisTask, Source, Status, Wanted, analyse_task
from np_core.exposure.fixing import FileFix, Reach
from np_core.exposure.viewer import Viewer
from np_core.habits.habit import FixRequest
from np_core.model.model import Model
from np_core.scanning.judging import judge
from np_core.scanning.report import ScannedFile
from np_core.system.errors import NpError
from np_core.system.workers import Call
from np_lsp.buffers import Snapshot
from np_lsp.setups import Setup


class Fixing(NamedTuple):
    reach: Reach
    only: FixRequest | None = None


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
    fixed: dict[Fixing, FileFix] = field(default_factory=dict)  # those that were worked out

    @classmethod
    def of(cls, question: Question, analysis: Analysis | NpError) -> "BufferState":
        found = analysis if isinstance(analysis, Analysis) else Analysis(Status.SKIPPED, str(analysis))
        source = Source(question.snapshot.path, question.snapshot.content)
        return cls(question, found, judge(source, found, question.model, viewer=question.viewer))

    @property
    def snapshot(self) -> Snapshot:
        return self.question.snapshot


def analyse_buffer(question: Question, attempt: int | None, call: Call) -> BufferState:
    source = Source(question.snapshot.path, question.snapshot.content, attempt)
    wanted = replace(question.model.card.wanted if question.model else Wanted(), findings=True)
    return BufferState.of(question, call(analyse_task, AnalysisTask(source, question.setup.flags, wanted)))
