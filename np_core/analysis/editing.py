"""The analysis of a file that is being typed in, which does no more than the edit calls for."""

import gc
from typing import NamedTuple

from np_core.analysis.analyser import (
    Analysis,
    AnalysisTask,
    Status,
    analyse_parsed,
    explained_failures,
)
from np_core.cpp.parsed import Parsed
from np_core.habits.comments import IDENTITY
from np_core.habits.subject import Subject
from np_core.habits.survey import make_survey, spot_habits


class EditTask(NamedTuple):
    task: AnalysisTask
    has_fallback: bool  # earlier findings will be shown if it has errors


class EditResult(NamedTuple):
    analysis: Analysis
    own_errors: int  # those that no missing header explains


def analyse_edit(edit: EditTask) -> EditResult:
    """With a fallback, a file with errors gets no features, and only its names and addresses are found."""
    from np_core.cpp.frontend import parse  # only workers load libclang
    from np_core.cpp.recall import RECALL

    source, flags, wanted, _ = edit.task
    assert source.content is not None, "a buffer has its own text"
    if source.attempt is None:  # a fresh start, which also sees headers that were added
        RECALL.forget()
    with explained_failures():
        parsed = parse(source.content, source.path, flags, source.attempt, RECALL)
        if parsed.problem and edit.has_fallback:
            return EditResult(_traces(parsed), parsed.own_errors)
        return EditResult(analyse_parsed(parsed, wanted), parsed.own_errors)


def collect_garbage(_: None) -> None:
    """Frees the last edit's trees while no one waits. Left to pile up, they would stall a later edit."""
    gc.collect(1)  # the oldest generation holds the modules, and takes long to go through


def _traces(parsed: Parsed) -> Analysis:
    subject = Subject(parsed)
    return Analysis(
        Status.PARTIAL,
        parsed.problem,
        survey=make_survey(subject, spot_habits(subject, [IDENTITY]), parsed.tree, {}),
        has_standard_library=parsed.has_standard_library,
        attempt=parsed.attempt,
    )
