"""Weighs a file's habits against a model, and puts the strongest into words."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.corpus.authors import YOU
from np_core.exposure.commonness import Commonness, HabitUse
from np_core.exposure.explaining import Explainer
from np_core.exposure.fix_choice import fix_request_for, in_fixing_order
from np_core.exposure.hiding.plan import CHOICES, Hiding
from np_core.exposure.reader_scores import Link, Reader, links
from np_core.exposure.reasons import Reason, Trait
from np_core.exposure.viewer import Viewer, may_be_exposed
from np_core.habits.catalog import HABITS
from np_core.habits.comments import IDENTITY, OWN_NAME, own_name_marks
from np_core.habits.habit import FixRequest, Habit, Key
from np_core.habits.name_roles import LONGEST_SMALL_PROGRAM
from np_core.habits.sightings import Sighting, Survey
from np_core.model.linear.machines import Machines
from np_core.model.linear.profiles import Profiles
from np_core.model.model import Model, Prediction
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, places_in
from np_core.system.diffs import ChangedLines
from np_core.system.text import counted, first_few, position

DRIFT = 1  # points of exposure; any edit moves the score a little

_LEAST_POINTS = 0.5
_MOST_OF_A_RULE = 3
_EXAMPLES = 3
_LONGEST_EXAMPLE = 40
_LEAST_LEAD = 0.01
_FULLY_EXPOSED = 100.0
_COPY_NOTE = "It is a copy of one of your other files, which links it to you whatever its style."
_WORTH_EXPLAINING = 10  # points of exposure


class Depth(StrEnum):
    SURFACE = "surface"
    DEEP = "deep"


@dataclass(frozen=True)
class Finding:
    rule: str
    message: str
    line: int
    column: int
    end_line: int
    end_column: int
    habit: str
    evidence: str
    depth: Depth
    places: int
    points: float | None  # None where no weights can be traced to the file
    fix: str | None  # "safe" or "lossy", if there is one to try


@dataclass(frozen=True)
class Exposure:
    author: str
    is_user: bool  # otherwise the author is the best candidate
    score: float  # the highest of `readers`
    views: dict[Form, float]  # of the files as they are written
    note: str | None
    reader: Reader = Reader.AS_WRITTEN  # who gets the score
    readers: dict[Reader, float] = field(default_factory=dict)
    reasons: tuple[Reason, ...] = ()  # the largest first; none if the score is low or cannot be traced


@dataclass(frozen=True)
class LocatedFinding:
    finding: Finding
    sighting: Sighting
    request: FixRequest | None


@dataclass(frozen=True)
class _Faced:
    """A model, what it made of the file, and the number of the author in question."""

    model: Model
    prediction: Prediction
    author: int

    @property
    def name(self) -> str:
        return self.model.card.authors[self.author]

    @property
    def views(self) -> dict[Form, float]:
        by_form = self.prediction.probabilities
        return {form: round(100 * float(found[self.author]), 1) for form, found in by_form.items()}


class Assessment:
    """One file's habits, as they bear on the viewer or else on the predicted author."""

    def __init__(
        self, analysis: Analysis, model: Model | None, prediction: Prediction | None, viewer: Viewer
    ) -> None:
        assert analysis.survey, "the analysis must have been asked for findings"
        self._analysis = analysis
        self._viewer = viewer
        self._survey: Survey = analysis.survey
        self._scorers: dict[Form, Profiles | Machines] = {}
        self._commonness = Commonness.for_file(analysis)
        self._names = viewer.names
        self._faced: _Faced | None = None
        if model and prediction:
            self._face(model, prediction)

    def _face(self, model: Model, prediction: Prediction) -> None:
        if not may_be_exposed(model, prediction, self._analysis, self._viewer):
            self._commonness = replace(self._commonness, model=model)  # what the project does is not rare
            return
        authors = model.card.authors
        user = self._viewer.author
        # Where the verdict has no lead, a file is still exposed toward whomever its surface points to.
        leads = prediction.verdict if prediction.verdict.max() > _LEAST_LEAD else prediction.at_face_value
        author = authors.index(user) if user else int(leads.argmax())
        if model.card.background and not prediction.verdict[author]:
            return  # this is their only file, so there is nothing for it to link to
        self._faced = _Faced(model, prediction, author)
        self._commonness = replace(self._commonness, model=model, author=author)
        if authors[author] != YOU:
            self._names += (authors[author],)
        scorers = {form: model.scorers[form][prediction.scorer] for form in self._survey.behind}
        self._scorers = {
            form: scorer for form, scorer in scorers.items() if isinstance(scorer, Profiles | Machines)
        }

    @cached_property
    def exposure(self) -> Exposure | None:
        if self._faced is None:
            return None
        faced = self._faced
        by_reader = links(self._survey, faced.model, faced.prediction, faced.author)
        score = max(link.score for link in by_reader.values())
        # A reader who works harder is named only for gaining something by it.
        reader = next(reader for reader, link in by_reader.items() if link.score >= score - DRIFT)
        by_style = Exposure(
            faced.name,
            self._viewer.author is not None,
            score,
            faced.views,
            self._viewer.note,
            reader,
            {reader: link.score for reader, link in by_reader.items()},
            self._reasons(faced, by_reader[reader], score) if score >= _WORTH_EXPLAINING else (),
        )
        is_copy = self._viewer.is_apart and faced.prediction.seen_in_training
        return as_a_copy(by_style) if is_copy else by_style

    def _reasons(self, faced: _Faced, link: Link, score: float) -> tuple[Reason, ...]:
        if link.form is Form.STRICT:  # it sees only structure, and keeps no token's place
            return (Reason(Trait.STRUCTURE, score),)
        known = faced.model.known_files[faced.author] if faced.model.known_files else ()
        return Explainer(self._survey.text, faced.author, known, faced.prediction.scorer).reasons(link, score)

    @property
    def is_library(self) -> bool:
        return self._commonness.is_library

    def fix_requests(self, unsafe: bool) -> list[FixRequest]:
        """Every fix worth making, shown or not, in the order to make them. Comments are left to hiding."""
        return in_fixing_order(
            request
            for request in map(self._fix_request, filter(self._is_heard, self._sightings()))
            if request and request.key.rule != "comment" and (unsafe or _safety(request) == "safe")
        )

    def hiding(self, until: float | None, is_counted: bool, is_lone: bool) -> Hiding:
        """`is_counted` says that the model's counts include this file. A project's files share one crowd."""
        shown = {sighting.key for sighting in self._survey.sightings}
        # A program that is tidied may come to look like library code, which must not turn the choices round.
        crowd = replace(self._commonness, is_library=not (is_lone and self._analysis.is_program))
        usages = {key: crowd.of(key) or crowd.in_crowd(key) for key in {*shown, *CHOICES}}
        own = {
            key: max(usage.own - (is_counted and key in shown), 0) / max(usage.own_files - is_counted, 1)
            for key, usage in usages.items()
            if usage.own
        }
        ignored = self._viewer.ignore.union(
            sighting.key.rule for sighting in self._sightings() if not self._is_heard(sighting)
        )
        others = {key: usage.others for key, usage in usages.items()}
        overall = {key: usage.overall for key, usage in usages.items()}
        is_short = self._survey.text.count("\n") <= LONGEST_SMALL_PROGRAM
        is_library = self._commonness.is_library and (crowd.is_library or not is_short)
        return Hiding(is_library, others, own, overall, self._names, ignored, until)

    def strongest(self, lines: ChangedLines | None = None) -> list[LocatedFinding]:
        """Names and addresses first. The count is the viewer's, and no one rule may fill it.

        With `lines`, only the places on those lines count.
        """
        sightings = self._sightings()
        usages = [self._commonness.of(sighting.key) for sighting in sightings]
        points = self._points(usages) if self._scorers else None
        strengths = [usage.telling if usage else 0 for usage in usages] if points is None else list(points)
        least = 0 if points is None else _LEAST_POINTS
        ranked = sorted(
            range(len(sightings)), key=lambda n: (sightings[n].key.rule != IDENTITY.id, -strengths[n])
        )
        shown: list[LocatedFinding] = []
        counts: Counter[str] = Counter()
        for number in ranked:
            sighting = sightings[number]
            rule = sightings[number].key.rule
            matters = (
                (usage := usages[number]) and usage.is_rare and usage.is_habit and strengths[number] >= least
            )
            is_due = rule == IDENTITY.id or (matters and counts[rule] < _MOST_OF_A_RULE)
            is_due = is_due and self._is_heard(sighting)
            if is_due and lines is not None:
                sighting = replace(
                    sighting, spans=tuple(span for span in sighting.spans if lines.touch(*span))
                )
            if is_due and sighting.spans and len(shown) < self._viewer.max_findings:
                counts[rule] += 1
                shown.append(
                    self._shown(sighting, usages[number], None if points is None else points[number])
                )
        return shown

    def places_of(self, key: Key) -> int:
        return sum(len(sighting.spans) for sighting in self._sightings() if sighting.key == key)

    def _fix_request(self, sighting: Sighting) -> FixRequest | None:
        if not sighting.is_fixable:
            return None
        return fix_request_for(sighting.key, self._commonness, self._names, self._viewer.author is not None)

    def _sightings(self) -> list[Sighting]:
        survey = self._survey
        others = [span for found in survey.sightings if found.key.rule == IDENTITY.id for span in found.spans]
        marks = [
            found
            for found in own_name_marks(self._names, survey.text, survey.prose)
            if not any(start <= found.start < end for start, end in others)
        ]
        in_string = any(anchor[1].endswith('"') for found in marks for anchor in found.anchors)
        own_name = [Sighting.of(Key(IDENTITY.id, OWN_NAME), marks, in_string)] if marks else []
        return [
            self._unsilenced(sighting) if sighting.key.rule == IDENTITY.id else sighting
            for sighting in (*survey.sightings, *own_name)
        ]

    def _unsilenced(self, traces: Sighting) -> Sighting:
        """A habit is one thing wherever it shows, but each name or address must be silenced by itself."""
        spans = tuple(span for span in traces.spans if self._is_heard(replace(traces, spans=(span,))))
        if len(spans) in (0, len(traces.spans)):
            return traces
        examples = tuple(dict.fromkeys(self._survey.text[start:end] for start, end in spans))
        return replace(traces, spans=spans, examples=examples, is_fixable=False)

    def _is_heard(self, sighting: Sighting) -> bool:
        rule = sighting.key.rule
        return rule not in self._viewer.ignore and not any(
            silencer.covers(rule, sighting.spans) for silencer in self._survey.silencers
        )

    def _points(self, usages: list[HabitUse | None]) -> Floats:
        """A feature counts for the rarest of the author's habits behind it."""
        assert self._faced
        rarity = np.array([usage.others if usage and usage.telling > 0 else np.inf for usage in usages])
        shares = np.zeros(len(usages))
        for form, scorer in self._scorers.items():
            features, amounts = scorer.contributions(self._analysis.features[form], self._faced.author)
            behind = self._survey.behind[form]
            counted = np.flatnonzero(np.isfinite(rarity).take(behind.sightings))
            places, is_weighted = places_in(features, behind.features.take(counted))
            numbers = behind.sightings.take(counted[is_weighted])
            order = np.lexsort((rarity[numbers], places))
            rarest = order[np.diff(places[order], prepend=-1) > 0]
            sums = np.bincount(numbers[rarest], amounts[places[rarest]], len(usages))
            shares = np.maximum(shares, sums / (amounts[amounts > 0].sum() or 1))
        # Each habit has its share of the view where it counts most, and those may add up to more than all.
        points: Floats = shares / max(shares.sum(), 1) * max(self._faced.views.values())
        return points

    def _shown(self, sighting: Sighting, usage: HabitUse | None, points: float | None) -> LocatedFinding:
        key = sighting.key
        text = self._survey.text
        habit = habit_title(key)
        examples = sighting.examples
        if examples and HABITS[key.rule].is_open:
            habit = habit_title(key._replace(variant=examples[0]))  # the word as it is used, such as .size()
        elif examples:
            habit += f" ({first_few([*map(_shortened, examples)], _EXAMPLES)})"
        if key.rule == IDENTITY.id or usage is None:
            evidence = "anyone can read it"
            points = None
        else:
            evidence = "; ".join(self._evidence(usage, points))
        request = self._fix_request(sighting)
        (start, end) = sighting.spans[0]
        finding = Finding(
            key.rule,
            f"{habit}: {evidence}",
            *position(text, start),
            *position(text, end),
            habit,
            evidence,
            Depth.DEEP if sighting.is_deep else Depth.SURFACE,
            len(sighting.spans),
            None if points is None else math.floor(10 * points) / 10,
            _safety(request) if request else None,
        )
        return LocatedFinding(finding, sighting, request)

    def _evidence(self, usage: HabitUse, points: float | None) -> Iterator[str]:
        whom = self._faced.name if self._faced and self._viewer.author is None else "you"
        crowd = f"{_percent(usage.crowd)} of {self._commonness.kind}"
        if usage.own is None:
            yield f"in {crowd}"
        else:
            whose = "your" if whom == "you" else f"{whom}'s"
            others = _percent(usage.shown_by_others / max(usage.other_files, 1))
            project = f", {others} of other authors'" if usage.other_files else ""
            yield f"in {usage.own} of {whose} {counted(usage.own_files, 'file')}{project} and {crowd}"
        if points is not None:
            yield f"adds {counted(int(points), 'point') if points >= 1 else 'under 1 point'} toward {whom}"


def as_a_copy(exposure: Exposure) -> Exposure:
    """A model sets a file's copy aside to judge its style, which must not read as "nothing links it"."""
    readers = dict.fromkeys(exposure.readers, _FULLY_EXPOSED)
    return replace(
        exposure, score=_FULLY_EXPOSED, note=_COPY_NOTE, reader=Reader.AS_WRITTEN, readers=readers, reasons=()
    )


def habit_title(key: Key) -> str:
    habit: Habit = HABITS[key.rule]
    return habit.title(_shortened(key.variant) if habit.is_open else key.variant)


def reworded(finding: Finding, quote: Callable[[str], str], renamed: tuple[str, str] | None) -> Finding:
    """With its words from the file put through `quote`, no trace of identity, and its author's new name."""
    habit = finding.habit.partition(" (")[0] if finding.rule == IDENTITY.id else quote(finding.habit)
    evidence = finding.evidence
    if renamed:
        old, new = renamed
        evidence = evidence.replace(f" of {old}'s ", f" of {new}'s ", 1)
        if evidence.endswith(f" toward {old}"):
            evidence = evidence.removesuffix(old) + new
    return replace(finding, message=f"{habit}: {evidence}", habit=habit, evidence=evidence)


def without_quotes(exposure: Exposure) -> Exposure:
    """Returns it with no text from any file and no known file's path. Line numbers and points stay."""
    reasons = []
    for reason in exposure.reasons:
        lines = tuple(replace(line, text="", known=None) for line in reason.lines)
        reasons.append(replace(reason, lines=lines))
    return replace(exposure, reasons=tuple(reasons))


def _safety(request: FixRequest) -> str | None:
    remedy = HABITS[request.key.rule].remedy
    return remedy.safety if remedy else None


def _percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_EXAMPLE else text[: _LONGEST_EXAMPLE - 1] + "…"
