"""Rebuilds the bundled background. Analyses are cached, so a run that was stopped goes on where it was."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from benchmarks import ai_soco
from benchmarks.repositories import sampled_corpus
from models.background_counts import FILES_EACH, Community, count
from models.background_odds import fit_all_odds
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.settings import Labels
from np_core.corpus.samples import Corpus
from np_core.features.ngrams import FEATURE_VERSION
from np_core.habits.catalog import HABITS
from np_core.model.background.crowd import FOLDER, Background, BackgroundCard, background
from np_core.rewrite.forms import Form
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.arrays import Floats, Hashes, places_in
from np_core.system.files import find_sources
from np_core.system.languages import Language, is_header
from np_core.system.serialization import content_digest
from np_core.training.dataset import analyse_corpus, make_dataset

_EXAMPLES = Path(__file__).parent.parent / "examples" / "corpus"
_C_EXAMPLE = Path(__file__).parent.parent / "np_core" / "cpp" / "trials" / "trial.c"


def rules_digest() -> str:
    """It changes with the rules, features and habits, even if no one has raised their versions."""
    sources = [Source(path) for path in (*sorted(_EXAMPLES.glob("*/*.cpp")), _C_EXAMPLE)]
    analyses = analyse(sources, Wanted(tuple(Form), habits=True, template=True), Settings())
    found = [(it.features, it.habits) for it in analyses]
    return content_digest((NORMALIZER_VERSION, FEATURE_VERSION, sorted(HABITS), found))[:16]


def build(contest: Community, projects: Sequence[Community], below: Background | None = None) -> Background:
    """A small crowd's counts are filled in from those `below`."""
    views = {form: count(contest, projects, form) for form in Form}
    habits = count(contest, projects, None)
    weights, offsets = _fit_kinds(contest, projects, habits.keys)
    card = BackgroundCard(
        "",
        rules_digest(),
        sum(len(it.people) for it in (contest, *projects)),
        sum(len(files) for it in (contest, *projects) for files in it.people),
        offsets,
        *fit_all_odds(contest, projects, below),
    )
    made = Background(card, views, habits, weights.astype(np.float16))
    return replace(made, card=replace(card, identity=content_digest(made)[:16]))


def _fit_kinds(
    contest: Community, projects: Sequence[Community], habits: Hashes
) -> tuple[Floats, tuple[float, float]]:
    """The log-odds that a file is a project's: a weight for each habit, and the two offsets."""
    files = [(file, it is not contest) for it in (contest, *projects) for own in it.people for file in own]
    places = [
        np.append(places_in(habits, file.habits)[0], len(habits) + file.is_program) for file, _ in files
    ]
    columns, starts = np.concatenate(places), np.cumsum([0, *map(len, places)])
    table = csr_matrix((np.ones(len(columns)), columns, starts), (len(files), len(habits) + 2))
    fitted = LogisticRegression(C=0.1, class_weight="balanced", max_iter=1_000).fit(
        table, [it for _, it in files]
    )
    part, program = np.round(fitted.coef_[0, -2:] + fitted.intercept_[0], 4).tolist()
    return fitted.coef_[0, :-2], (part, program)


def _community(corpus: Corpus, settings: Settings, language: Language) -> Community:
    analyses = analyse_corpus(corpus, tuple(Form), settings, None)
    # A contest's program that has errors as C is C++.
    is_guessed = language is Language.C and corpus.labels is Labels.CSV
    kept = [n for n, it in enumerate(analyses) if it.language is language and not (is_guessed and it.reason)]
    corpus = replace(corpus, samples=tuple(corpus.samples[number] for number in kept))
    found = Community.of(make_dataset(corpus, [analyses[it] for it in kept], tuple(Form), settings))
    print(f"{corpus.source}: {len(found.people)} authors, {sum(map(len, found.people))} files", flush=True)
    return found


def _sources_in(root: Path, language: Language) -> set[Path]:
    return {
        it for it in find_sources([root.resolve()]) if Language.of_name(it) is language and not is_header(it)
    }


def main(
    soco: Annotated[Path, typer.Argument(help="AI-SOCO's folder with train.csv.")],
    repositories: Annotated[list[Path], typer.Argument(help="Checkouts with their whole history.")],
    language: Language = Language.CPP,
    programs: Annotated[
        list[Path] | None, typer.Option(help="A checkout of many people's small programs.")
    ] = None,
    output: Path = FOLDER,
) -> None:
    contest = ai_soco.corpus_in_c if language is Language.C else ai_soco.corpus_of
    parts = [_community(contest(soco, ai_soco.IN_BACKGROUND, FILES_EACH), Settings(), language)]
    parts += [
        _community(*sampled_corpus(root, _sources_in(root, language)), language) for root in programs or ()
    ]
    projects = [_community(*sampled_corpus(root), language) for root in repositories]
    below = background(Language.CPP) if language is Language.C else None
    build(Community.joined(parts), projects, below).save(output, language)


if __name__ == "__main__":
    typer.run(main)
