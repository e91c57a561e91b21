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
from np_core.corpus.samples import Corpus
from np_core.features.ngrams import FEATURE_VERSION
from np_core.habits.catalog import HABITS
from np_core.model.background.crowd import FOLDER, Background, BackgroundCard
from np_core.rewrite.forms import Form
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.arrays import Floats, Hashes, places_in
from np_core.system.serialization import content_digest
from np_core.training.dataset import analyse_corpus, make_dataset

_EXAMPLES = Path(__file__).parent.parent / "examples" / "corpus"


def rules_digest() -> str:
    """It changes with the rules, features and habits, even if no one has raised their versions."""
    sources = [Source(path) for path in sorted(_EXAMPLES.glob("*/*.cpp"))]
    analyses = analyse(sources, Wanted(tuple(Form), habits=True, template=True), Settings())
    found = [(it.features, it.habits) for it in analyses]
    return content_digest((NORMALIZER_VERSION, FEATURE_VERSION, sorted(HABITS), found))[:16]


def build(contest: Community, projects: Sequence[Community]) -> Background:
    views = {form: count(contest, projects, form) for form in Form}
    habits = count(contest, projects, None)
    weights, offsets = _fit_kinds(contest, projects, habits.keys)
    card = BackgroundCard(
        "",
        rules_digest(),
        sum(len(it.people) for it in (contest, *projects)),
        sum(len(files) for it in (contest, *projects) for files in it.people),
        offsets,
        *fit_all_odds(contest, projects),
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


def _community(corpus: Corpus, settings: Settings) -> Community:
    analyses = analyse_corpus(corpus, tuple(Form), settings, None)
    found = Community.of(make_dataset(corpus, analyses, tuple(Form), settings))
    print(f"{corpus.source}: {len(found.people)} authors, {sum(map(len, found.people))} files", flush=True)
    return found


def main(
    soco: Annotated[Path, typer.Argument(help="AI-SOCO's folder with train.csv.")],
    repositories: Annotated[list[Path], typer.Argument(help="Checkouts with their whole history.")],
    output: Path = FOLDER,
) -> None:
    contest = _community(ai_soco.corpus_of(soco, ai_soco.IN_BACKGROUND, FILES_EACH), Settings())
    build(contest, [_community(*sampled_corpus(root)) for root in repositories]).save(output)


if __name__ == "__main__":
    typer.run(main)
