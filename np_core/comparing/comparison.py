"""`compare`: did the writer of some known files write these too? The results' fields are the JSON."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from np_core.analysis.analyser import Analysis, Source, Status, Wanted, analyse
from np_core.analysis.base_code import BaseCode, read_base_code
from np_core.analysis.settings import Settings
from np_core.comparing.file_ratio import Conclusion, KnownWork, Work, conclusion_of
from np_core.comparing.habit_contrast import ComparedHabit, contrast
from np_core.comparing.shared_code import ComparedText
from np_core.features.channels import Lexical
from np_core.features.extraction import Learner
from np_core.features.ngrams import MIN_SHINGLES
from np_core.model.verdicts import Basis
from np_core.rewrite.forms import Form
from np_core.system.arrays import without
from np_core.system.errors import NpError
from np_core.system.files import as_paths, find_sources, passed_over_in, require_sources
from np_core.system.progress import Progress

_DISSENT = 0.25  # the share of the files that, by leaning the other way, leaves the whole inconclusive
_LEANING = 0.5  # of the ratio's logarithm
_TOO_SHORT = "it has too little code of its own"
_OTHER_KIND = (
    "It is another kind of code or language than the known files, so a difference in style says little."
)
_STYLE_GUIDE = (
    "Code of this kind often follows a shared style guide, so the odds are cautious. With other people's "
    "files from the same class or project, np-cli scan --train-on can say more."
)
_DISAGREEMENT = "The files point both ways, so they may not all be by one person."


@dataclass(frozen=True)
class ComparedFile:
    path: str
    status: Status
    reason: str | None
    conclusion: Conclusion = Conclusion.INCONCLUSIVE
    log10_ratio: float | None = None  # the evidence for "same"; None if there is none
    views: dict[Form, float] = field(default_factory=dict)
    copy_of: str | None = None
    shared_code: float = 0  # the share of its tokens in long passages that a known file has too
    notes: tuple[str, ...] = ()
    shared_habits: tuple[ComparedHabit, ...] = ()
    missing_habits: tuple[ComparedHabit, ...] = ()
    rests_on: Basis | None = None
    channels: dict[Lexical, float] = field(default_factory=dict)  # as `views`, for the lexical ones


@dataclass(frozen=True)
class AuthorComparison:
    conclusion: Conclusion
    log10_ratio: float | None
    views: dict[Form, float]
    notes: tuple[str, ...]
    known: tuple[str, ...]  # the files that were used
    files: tuple[ComparedFile, ...]
    warnings: tuple[str, ...]
    rests_on: Basis | None = None
    channels: dict[Lexical, float] = field(default_factory=dict)


def compare(
    known: Iterable[Path | str] | Path | str,
    questioned: Iterable[Path | str] | Path | str,
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> AuthorComparison:
    """Whether the person who wrote the `known` files wrote the `questioned` ones. It needs no model."""
    settings = settings or Settings()
    known = as_paths(known)
    questioned = as_paths(questioned)
    theirs = require_sources(known)
    asked = require_sources(questioned)
    base = read_base_code(tuple(Form), Learner.LINEAR, settings)
    paths = [*theirs, *asked]
    analyses = analyse([*map(Source, paths)], Wanted(tuple(Form), findings=True), settings, progress)
    files = [as_work(path.as_posix(), analysis, base) for path, analysis in zip(paths, analyses, strict=True)]
    given = files[: len(theirs)]
    questions = files[len(theirs) :]
    usable = [file for file in given if isinstance(file, Work)]
    left_out = [file for file in given if isinstance(file, ComparedFile)]
    if not usable:
        raise NpError(f"There is no known file to compare with. {left_out[0].path}: {left_out[0].reason}.")
    warnings = [f"The known file {file.path} is left out: {file.reason}" for file in left_out]
    warnings += [
        f"The known file {work.path} is partial: {work.analysis.overall_reason}"
        for work in usable
        if work.analysis.overall_reason
    ]
    empty = (path for path in (*known, *questioned) if path.is_dir() and not find_sources([path]))
    warnings += [f"There are no C or C++ files in {folder}." for folder in empty]
    warnings += passed_over_in([*known, *questioned])
    return replace(compared_with(KnownWork(usable, base), questions), warnings=tuple(warnings))


def compared_with(
    person: KnownWork, questioned: Sequence[Work | ComparedFile], with_habits: bool = True
) -> AuthorComparison:
    """The habits behind each file's answer take far longer than the answer."""
    files = [_compared(file, person, with_habits) if isinstance(file, Work) else file for file in questioned]
    in_known_projects = {
        work.path for work in questioned if isinstance(work, Work) and person.has_worked_on(work)
    }
    # Such files say little, and a few of them would only dilute what the others say.
    is_a_few = 2 * len(in_known_projects) < sum(file.log10_ratio is not None for file in files)
    return _overall(files, person, in_known_projects if is_a_few else set())


def as_work(path: str, analysis: Analysis, base: BaseCode) -> Work | ComparedFile:
    """Gives a file that can be compared, or else the result that says why it cannot."""
    if analysis.survey is None or not analysis.has_standard_library:
        return ComparedFile(path, analysis.status, analysis.reason)
    if len(without(analysis.shingles, base.shingles)) < MIN_SHINGLES:
        return ComparedFile(path, Status.SKIPPED, _TOO_SHORT)
    return Work(path, analysis, ComparedText(analysis.survey.text))


def _compared(file: Work, person: KnownWork, with_habits: bool) -> ComparedFile:
    weighing = person.weigh(file)
    copy_of = weighing.copy_of.path if weighing.copy_of else None
    notes = []
    result = ComparedFile(
        file.path, file.analysis.overall_status, file.analysis.overall_reason, copy_of=copy_of
    )
    if weighing.log10_ratio is None:
        note = f"It and {copy_of} are copies, whole or nearly. Shared code cannot show a shared style."
        return replace(result, notes=(note,))
    if copy_of:
        notes.append(f"It and {copy_of} are copies, whole or in part, so only the other known files count.")
    if weighing.shared_code:
        notes.append(
            f"{weighing.shared_code:.0%} of it is word for word in the known code, which counts only as far "
            "as the rest bears it out. If that is starter code, give it as --base-code."
        )
    if weighing.is_other_kind and weighing.log10_ratio < 0:
        notes.append(_OTHER_KIND)
    elif weighing.may_follow_a_guide and weighing.conclusion is Conclusion.INCONCLUSIVE:
        notes.append(_STYLE_GUIDE)
    habits = contrast(file, weighing) if with_habits else ((), ())
    ratios = {channel: round(ratio, 4) for channel, ratio in weighing.views.items()}
    views = {form: ratios[form] for form in Form if form in ratios}
    return replace(
        result,
        conclusion=weighing.conclusion,
        log10_ratio=round(weighing.log10_ratio, 4),
        views=views,
        channels={channel: ratios[channel] for channel in Lexical},
        shared_code=round(weighing.shared_code, 2),
        notes=tuple(notes),
        shared_habits=habits[0],
        missing_habits=habits[1],
        rests_on=_basis(weighing.conclusion, views),
    )


def _overall(files: Sequence[ComparedFile], person: KnownWork, silent: Set[str]) -> AuthorComparison:
    known = person.paths
    weighed = [file for file in files if file.log10_ratio is not None]
    if not weighed:
        return AuthorComparison(Conclusion.INCONCLUSIVE, None, {}, (), known, tuple(files), ())
    unweighed = len(files) - len(weighed)
    weighed = [file for file in weighed if file.path not in silent or (file.log10_ratio or 0) <= -_LEANING]
    ratios = [file.log10_ratio or 0 for file in weighed]
    ratio = round(person.together(ratios), 4)
    by_view = {form: [file.views[form] for file in weighed if form in file.views] for form in Form}
    views = {form: round(person.together(found), 4) for form, found in by_view.items() if found}
    channels = {
        name: round(person.together([file.channels[name] for file in weighed]), 4) for name in Lexical
    }
    is_other_kind = 2 * sum(_OTHER_KIND in file.notes for file in weighed) >= len(weighed)
    conclusion = conclusion_of(ratio, may_differ=not is_other_kind)
    notes = []
    dissenting = sum(np.sign(ratio) * other <= -_LEANING for other in ratios)
    if dissenting >= _DISSENT * len(weighed):
        conclusion = Conclusion.INCONCLUSIVE
        notes = [_DISAGREEMENT]
    if unweighed:
        notes.append(f"Only {len(files) - unweighed:,} of the {len(files):,} files could be weighed.")
    return AuthorComparison(
        conclusion,
        ratio,
        views,
        tuple(notes),
        known,
        tuple(files),
        (),
        _basis(conclusion, views),
        channels,
    )


def _basis(conclusion: Conclusion, views: dict[Form, float]) -> Basis | None:
    if conclusion is Conclusion.INCONCLUSIVE:
        return None
    return Basis.STRUCTURE if conclusion_of(views.get(Form.STRICT)) is conclusion else Basis.SURFACE
