"""What is known of one version of a buffer."""

from dataclasses import dataclass, field, replace

from np_core.analysis.analyser import Analysis, Source, Status, Wanted, analyse_task
from np_core.exposure.findings import Assessment, Exposure, LocatedFinding, exposed_forms
from np_core.exposure.viewer import Viewer
from np_core.model.model import Model
from np_core.model.verdicts import Verdict, verdicts
from np_core.system.errors import Unanalysable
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
class Report:
    question: Question
    analysis: Analysis
    shown: tuple[LocatedFinding, ...] = ()
    has_safe_fixes: bool = False
    verdict: Verdict | None = None
    exposure: Exposure | None = None
    seen_in_training: bool = False
    # The text after each fix that was worked out, by its number in `shown` and whether it is a preview.
    fixed: dict[tuple[int | None, bool], str] = field(default_factory=dict)

    @property
    def snapshot(self) -> Snapshot:
        return self.question.snapshot


def make_report(question: Question, attempt: int | None, call: Call) -> Report:
    model, snapshot = question.model, question.snapshot
    wanted = (
        Wanted(exposed_forms(model), model.card.learner, findings=True) if model else Wanted(findings=True)
    )
    analysis = call(
        analyse_task, (Source(snapshot.path, snapshot.content, attempt), question.setup.flags, wanted)
    )
    if isinstance(analysis, Unanalysable):
        return Report(question, Analysis(Status.SKIPPED, str(analysis)))
    prediction = model.predict(analysis) if model else None
    assessment = Assessment(analysis, model, prediction, question.viewer)
    report = Report(
        question, analysis, tuple(assessment.strongest()), bool(assessment.fix_requests(unsafe=False))
    )
    if model is None or prediction is None:
        return report
    verdict = verdicts(model.card, prediction, analysis)[model.card.verdict]
    return replace(
        report, verdict=verdict, exposure=assessment.exposure, seen_in_training=prediction.seen_in_training
    )
