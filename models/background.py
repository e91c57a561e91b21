"""Rebuilds the bundled background. Analyses are cached, so a run that was stopped goes on where it was."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from models.background_counts import count
from models.background_experience import fit_experience
from models.background_kinds import common_marks, learn_kinds
from models.background_projection import learn_projection
from models.background_sources import Community, in_language, read_communities
from models.background_trials import Trials, run_trials
from np_core import Settings
from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.features.channels import Channel
from np_core.features.ngrams import FEATURE_VERSION
from np_core.habits.catalog import HABITS
from np_core.model.background.crowd import COUNTED, FOLDER, Background, BackgroundCard, save_projection
from np_core.model.background.experience import Experience, Strangers
from np_core.model.background.projection import Projection
from np_core.model.background.rates import Rates
from np_core.rewrite.forms import Form
from np_core.rewrite.rule_order import NORMALIZER_VERSION
from np_core.system.languages import Language
from np_core.system.serialization import content_digest

_EXAMPLES = Path(__file__).parent.parent / "examples" / "corpus"
_C_EXAMPLE = Path(__file__).parent.parent / "np_core" / "cpp" / "trials" / "trial.c"
_FOLDS = 2

AllTrials = Mapping[Language, Mapping[Strangers, Trials]]


def rules_digest() -> str:
    """It changes with the rules, features and habits, even if no one has raised their versions."""
    sources = [Source(path) for path in (*sorted(_EXAMPLES.glob("*/*.cpp")), _C_EXAMPLE)]
    analyses = analyse(sources, Wanted(tuple(Form), habits=True, template=True), Settings())
    found = [(it.features, it.lexical, it.habits) for it in analyses]
    return content_digest((NORMALIZER_VERSION, FEATURE_VERSION, sorted(HABITS), found))[:16]


def build(communities: Sequence[Community], trials: AllTrials, output: Path) -> None:
    projection = learn_projection(communities)
    save_projection(projection, output)
    experience = _experience(trials)
    for language in Language:
        _background(communities, language, experience[language], projection).save(output, language)


def try_everyone(communities: Sequence[Community]) -> AllTrials:
    found: AllTrials = {language: defaultdict(Trials) for language in Language}
    for fold in range(_FOLDS):
        tested, rest = divided(communities, fold)
        projection = learn_projection(rest)
        rates = {language: _rates(in_language(rest, language)) for language in Language}
        rates[Language.C] = {
            name: it.over(rates[Language.CPP][name]) for name, it in rates[Language.C].items()
        }
        for language in Language:
            for community in in_language(tested, language):
                trials, earlier = (
                    run_trials(community, language, rates[language], projection),
                    found[language],
                )
                earlier[community.strangers].alone += trials.alone
                earlier[community.strangers].among_many += trials.among_many
    return found


def divided(communities: Sequence[Community], fold: int) -> tuple[list[Community], list[Community]]:
    """Gives a fold's people and the others. A team stays whole, since its style guide must be new too."""
    tested: list[Community] = []
    rest: list[Community] = []
    for number, community in enumerate(communities):
        if community.strangers is Strangers.COLLEAGUES:
            (tested if number % _FOLDS == fold else rest).append(community)
            continue
        own = dict(sorted(community.people.items())[fold::_FOLDS])
        others = {name: files for name, files in community.people.items() if name not in own}
        tested.append(replace(community, people=own))
        rest.append(replace(community, people=others))
    return tested, rest


def _rates(communities: Sequence[Community]) -> dict[Channel, Rates]:
    def of(channel: Channel) -> Rates:
        return count(communities, lambda file: file.analysis.channels[channel]).as_rates()

    return {channel: of(channel) for channel in COUNTED}


def _experience(trials: AllTrials) -> dict[Language, dict[Strangers, Experience]]:
    """The languages share what was learned of colleagues, of whom each has few."""
    teams = [own[Strangers.COLLEAGUES] for own in trials.values()]
    together = Trials(
        [it for own in teams for it in own.alone], [it for own in teams for it in own.among_many]
    )
    colleagues = fit_experience(together, drifts=False)

    def of(own: Mapping[Strangers, Trials]) -> dict[Strangers, Experience]:
        return {
            Strangers.CONTESTANTS: fit_experience(own[Strangers.CONTESTANTS], drifts=False),
            Strangers.CLASSMATES: fit_experience(own[Strangers.CLASSMATES], drifts=True),
            Strangers.OTHER_PROJECTS: fit_experience(own[Strangers.OTHER_PROJECTS], drifts=True),
            Strangers.COLLEAGUES: colleagues,
        }

    return {language: of(own) for language, own in trials.items()}


def _background(
    everyone: Sequence[Community],
    language: Language,
    experience: dict[Strangers, Experience],
    projection: Projection,
) -> Background:
    communities = in_language(everyone, language)
    habits = count(communities, lambda file: file.analysis.habits)
    kinds = learn_kinds(communities, habits)
    of_parts, of_programs = map(tuple, kinds.offsets.tolist())
    card = BackgroundCard(
        identity="",
        rules=rules_digest(),
        authors=len({name for community in communities for name in community.people}),
        files=sum(len(community.files) for community in communities),
        kind_offsets=(of_parts, of_programs),
        experience=experience,
    )
    weights = kinds.weights.astype(np.float16)
    made = Background(card, _rates(communities), habits.as_rates(), weights, common_marks(everyone))
    return replace(made, card=replace(card, identity=content_digest((made, projection.identity))[:16]))


def main(
    soco: Annotated[Path, typer.Argument(help="AI-SOCO's folder with train.csv.")],
    courses: Annotated[Path, typer.Argument(help="The homework set's src folder.")],
    clones: Annotated[Path, typer.Argument(help="Holds each listed repository as OWNER/REPO.")],
    output: Path = FOLDER,
) -> None:
    communities = list(read_communities(soco, courses, clones))
    build(communities, try_everyone(communities), output)


if __name__ == "__main__":
    typer.run(main)
