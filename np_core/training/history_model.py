"""Makes what a repository's commits add into a model for whole files, without parsing any."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from np_core.analysis.analyser import Analysis, Status
from np_core.analysis.excerpts import Share
from np_core.analysis.settings import Labels, Settings
from np_core.corpus.contributions import Contribution, contributions, main_writers
from np_core.corpus.generated import looks_generated
from np_core.corpus.samples import Corpus, Sample, TooLittleData
from np_core.cpp.lexer import lex
from np_core.features.extraction import Learner
from np_core.features.fragments import Fragment
from np_core.features.ngrams import text_shingles
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system import git
from np_core.system.arrays import union
from np_core.system.files import MAX_BYTES, is_own_source
from np_core.system.git_history import History
from np_core.system.languages import Language, is_header
from np_core.system.progress import Progress
from np_core.system.text import decode
from np_core.training.commit_learning import LearnedCommits

_ALONE_FROM = 0.9  # of what was added to a file
_NEARLY_ALL = 0.8  # of the files
_MAIN = re.compile(r"\bmain\s*\(")
_OWN_HEADER = re.compile(r'#\s*include\s*"')


class HistoryModel(NamedTuple):
    model: Model  # as a model file can hold it; `reading_text` makes it ready for use
    writers: dict[str, str]  # of each file that is mainly one person's
    adds_whole_files: bool  # nearly each by one writer, whom the commits can tell apart


def own_files(history: History, root: Path) -> dict[str, bytes]:
    """Reads the project's own C and C++ files at the history's last commit."""
    entries = [
        entry
        for entry in git.tree_entries(root, history.commit)
        if is_own_source(PurePosixPath(entry.path)) and not entry.is_symlink and not entry.is_submodule
    ]
    contents = history.contents([entry.object_id for entry in entries])
    return {
        entry.path: content
        for entry, content in zip(entries, contents, strict=True)
        if len(content) <= MAX_BYTES and not looks_generated(entry.path, content)
    }


def learn_history(
    history: History, root: Path, learned: LearnedCommits, settings: Settings, progress: Progress | None
) -> HistoryModel:
    """Gives each person a profile. A sample is what they added to one file, held out with that file."""
    texts = {path: decode(content, "replace") for path, content in own_files(history, root).items()}
    found = contributions(learned.additions, texts)
    if not found:
        raise TooLittleData("No commit adds C or C++ code of its author's own.")
    writers = main_writers(found)
    samples = tuple(_sample(contribution, root, writers) for contribution in found)
    analyses = _analyses(found, texts, progress)
    corpus = Corpus(root, Labels.GIT, samples, (), ())
    # Starter code would have to be parsed, and a pattern for groups is for the paths of a corpus.
    plain = replace(settings, base_code=(), group=None)
    from np_core.training.trainer import train_analysed  # a scan with a kept model need not wait for it

    training = train_analysed(corpus, [analyses[sample.name] for sample in samples], (Form.RAW,), plain)
    card = replace(training.model.card, habits=())
    # Commits are the fairer test, since none of them shares its time with what was learned.
    later = learned.committers.later_work
    is_guessing = later.is_no_better_than_guessing and len(card.authors) > 1
    if is_guessing:
        card = replace(card, later_work=later)
    alone = main_writers(found, _ALONE_FROM).keys() & texts.keys()
    adds_whole_files = len(alone) >= _NEARLY_ALL * len(texts) and not is_guessing
    writers = {path: person for path, person in writers.items() if path in texts}
    return HistoryModel(replace(training.model, card=card), writers, adds_whole_files)


def reading_text(model: Model) -> Model:
    """Makes a model of history ask for the features that it was learned from, which need no tree."""
    views = {form: replace(view, learner=Learner.TEXT) for form, view in model.card.views.items()}
    return replace(model, card=replace(model.card, views=views))


def _sample(contribution: Contribution, root: Path, writers: Mapping[str, str]) -> Sample:
    path = contribution.path
    is_owner = writers.get(path) == contribution.person
    return Sample(root / path, path, contribution.person, written=contribution.time, is_owner=is_owner)


def _analyses(
    found: Sequence[Contribution], texts: Mapping[str, str], progress: Progress | None
) -> dict[str, Analysis]:
    by_file = defaultdict(list)
    for contribution in found:
        by_file[contribution.path].append(contribution)
    has_cpp = any(Language.of_name(path) is Language.CPP for path in _sources(texts))
    analyses = {}
    for done, (path, own) in enumerate(by_file.items(), 1):
        language = Language.of_name(PurePosixPath(path)) if has_cpp else Language.C
        analyses[path] = _analysis(own, texts.get(path), language)
        if progress:
            progress("Reading added code", done, len(by_file))
    return analyses


def _sources(texts: Mapping[str, str]) -> list[PurePosixPath]:
    return [path for path in map(PurePosixPath, texts) if not is_header(path)]


def _analysis(own: Sequence[Contribution], text: str | None, language: Language) -> Analysis:
    """A file that is gone is known by what was added to it."""
    if text is None:
        text = "\n".join(stretch for contribution in own for stretch in contribution.stretches)
    return Analysis(
        Status.OK,
        shingles=text_shingles(lex(text)),
        shares={contribution.person: _share(contribution, language) for contribution in own},
        is_program=bool(_MAIN.search(text)) and not _OWN_HEADER.search(text),
        language=language,
    )


def _share(contribution: Contribution, language: Language) -> Share:
    features = Fragment.of(contribution.stretches, language).features
    shingles = text_shingles(lex("\n".join(contribution.stretches)))
    return Share({Form.RAW: features}, shingles, union([]), Template())
