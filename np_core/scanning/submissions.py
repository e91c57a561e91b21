"""Judges the files of one program together, since a header or a short source says little alone."""

from collections.abc import Sequence
from dataclasses import replace

from np_core.analysis.analyser import Analysis, Source, Status
from np_core.cpp.bodies import function_spans
from np_core.cpp.lexer import lex
from np_core.model.background.kinds import main_language
from np_core.model.linear.profiles import Profiles
from np_core.model.model import Model
from np_core.model.passages import measure_passages
from np_core.model.verdicts import Basis
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check
from np_core.scanning.judging import judge
from np_core.scanning.report import Doubt, ScannedFile
from np_core.system.arrays import union
from np_core.system.languages import Language
from np_core.system.text import line_ends

_MOST_OF_IT = 0.75
_MOST_CONTEXT = 40_000  # characters of a program's other files
_OF_THE_VERDICT = (
    *(
        "author",
        "candidates",
        "views",
        "seen_in_training",
        "possibly_disguised",
        "check",
        "claimed_probability",
    ),
    *("rests_on", "shortlist", "notes", "cohort"),
)


def as_submission(
    files: Sequence[ScannedFile], analyses: Sequence[Analysis], model: Model, claimed: str
) -> list[ScannedFile]:
    """`files` were judged one by one."""
    found = [*files]
    usable = [number for number, analysis in enumerate(analyses) if _is_usable(analysis)]
    if len(usable) > 1:
        whole = judge(Source(files[usable[0]].file, b""), as_one_file(analyses), model, claimed)
        for number in usable:
            paths = tuple(files[n].result.path for n in usable if n != number)
            verdict = {name: getattr(whole.result, name) for name in _OF_THE_VERDICT}
            result = replace(files[number].result, judged_with=paths, **verdict)
            found[number] = replace(
                files[number], result=result, evidence=whole.evidence, judged_as=whole.result.path
            )
    texts = {number: _own_text(files[number], analyses[number]) for number in usable}
    for number in usable:
        elsewhere = "\n".join(texts[other] for other in usable if other != number)[:_MOST_CONTEXT]
        doubts = _doubts(found[number], texts[number], elsewhere, analyses[number].language, model)
        found[number] = replace(found[number], doubts=doubts)
    return found


def _is_usable(analysis: Analysis) -> bool:
    return bool(analysis.survey and analysis.features)


def as_one_file(analyses: Sequence[Analysis]) -> Analysis:
    """Features that are not sets cannot be joined, so the longest file's count."""
    analyses = [analysis for analysis in analyses if _is_usable(analysis)]
    features = {}
    for form in Form:
        with_view = [analysis for analysis in analyses if form in analysis.features]
        if not with_view:
            continue
        longest = max(with_view, key=lambda analysis: len(analysis.shingles)).features[form]
        every = (analysis.features[form] for analysis in with_view)
        features[form] = longest if longest.dtype.names else union(every)
    has_library = all(analysis.has_standard_library for analysis in analyses)
    shingles = union(analysis.shingles for analysis in analyses)
    channels = analyses[0].lexical if analyses else ()
    return Analysis(
        Status.OK,
        features=features,
        shingles=shingles,
        has_standard_library=has_library,
        language=main_language([analysis.language for analysis in analyses]),
        lexical={name: union(analysis.lexical[name] for analysis in analyses) for name in channels},
        project_marks=union(analysis.project_marks for analysis in analyses),
    )


def _own_text(file: ScannedFile, analysis: Analysis) -> str:
    """Gives the text with its functions of starter code blanked. A skeleton that was filled in stays."""
    assert analysis.survey
    text = analysis.survey.text
    if not file.starter_lines:
        return text
    lines = text.split("\n")
    not_own = {*file.starter_lines, *(number for number, line in enumerate(lines, 1) if not line.strip())}
    ends = line_ends(text)
    for span in function_spans(lex(text)):
        first, last = (ends.searchsorted(span) + 1).tolist()
        if not_own.issuperset(range(first, last + 1)):
            lines[first - 1 : last] = [""] * (last - first + 1)
    return "\n".join(lines)


def _doubts(
    file: ScannedFile, text: str, elsewhere: str, language: Language, model: Model
) -> tuple[Doubt, ...]:
    if not (file.evidence and file.prediction) or not seeks_passages(model):
        return ()
    profiles = model.scorers[Form.RAW][file.prediction.scorer]
    author = file.evidence.claimed
    if not isinstance(profiles, Profiles) or not profiles.files[author].any():
        return ()
    # No part stands out from work that is someone else's throughout.
    doubts = tuple(
        Doubt(*passage.stretch, round(passage.doubt, 3))
        for passage in measure_passages(text, profiles, author, elsewhere, language)
        if passage.is_rest_theirs or file.result.check is not Check.MISMATCH
    )
    # Nor does most of a program whose structure is the author's: that is a change of surface.
    is_theirs = file.result.rests_on is Basis.STRUCTURE and file.result.author == file.result.claimed
    lines = (text + elsewhere).count("\n")
    is_most = any(doubt.doubt > 0 and doubt.end_line - doubt.line > _MOST_OF_IT * lines for doubt in doubts)
    return () if is_theirs and is_most else doubts


def seeks_passages(model: Model) -> bool:
    return model.card.background is not None and Form.RAW in model.card.views and not model.card.is_stale
