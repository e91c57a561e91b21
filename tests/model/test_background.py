"""The bundled background, and the script that builds it."""

import numpy as np

from models import background as builder
from models.background_counts import LEAST_AUTHORS, count
from models.background_sources import Community, File
from np_core.analysis.analyser import Analysis, Status
from np_core.features.channels import Lexical
from np_core.habits.catalog import HABITS
from np_core.habits.habit import Key, habit_hashes
from np_core.model.background.crowd import FOLDER, BackgroundCard, background
from np_core.model.background.experience import Strangers
from np_core.rewrite.forms import Form
from np_core.system.arrays import union
from np_core.system.languages import Language
from np_core.system.serialization import from_json
from tests.model_files import card_with, rewritten
from tests.support import QUESTIONED, cli


def test_it_is_as_new_as_the_rules():
    assert background(Language.CPP).card.rules == builder.rules_digest(), (
        "rebuild it: python -m models.background"
    )


def test_it_is_small_and_holds_only_numbers():
    assert sum(file.stat().st_size for file in (*FOLDER.glob("*.npz"), *FOLDER.glob("*.json"))) <= 12_000_000
    for file in FOLDER.glob("*.npz"):
        with np.load(file) as arrays:
            assert {arrays[name].dtype.kind for name in arrays} <= {"u", "i", "f"}


def test_it_knows_every_closed_habit():
    for habit in (it for it in HABITS.values() if not it.is_open):
        keys = [
            Key(habit.id, variant) for variant in ([""] if isinstance(habit.titles, str) else habit.titles)
        ]
        assert np.isin(habit_hashes(keys), background(Language.CPP).habits.keys).any(), habit.id


def test_a_model_of_another_background_predicts_with_a_warning(model_file, tmp_path):
    old = rewritten(model_file, tmp_path / "old.npz", card_with(background="earlier"))
    result = cli("scan", QUESTIONED / "modern.cpp", "--model", old)
    assert "modern 99%" in result.stdout and "(stale)" in result.stdout and "np-cli train" in result.stderr


def community(strangers, authors, seed=0):
    """Each author keeps to 40 of 200 habits, and a subject's two files share 40 of 2,000 other features."""
    random = np.random.default_rng(seed)
    is_course = strangers is Strangers.CLASSMATES

    def files(habits, language):
        for subject in "ab":
            of_subject = 200 + random.choice(2_000, 40)
            for task in "xy":
                features = np.union1d(random.choice(habits, 30), of_subject).astype(np.uint32)
                analysis = Analysis(
                    Status.OK,
                    features=dict.fromkeys(Form, features),
                    lexical=dict.fromkeys(Lexical, features),
                    habits=features,
                    language=language,
                )
                yield File(analysis, subject, subject + task if is_course else "")

    languages = [*Language] * 2
    people = {
        f"{strangers} {seed} {number:03}": [*files(habits, sorted(languages)[number % 4])]
        for number, habits in enumerate(random.choice(200, (authors, 40)))
    }
    return Community(f"{strangers} {seed}", strangers, people)


def everyone(authors):
    return [
        *(community(strangers, authors) for strangers in Strangers),
        community(Strangers.COLLEAGUES, authors, 1),
    ]


def test_what_recurs_only_within_one_project_is_no_habit():
    counts = count(everyone(60), lambda file: file.analysis.habits)
    is_habit = counts.keys < 200
    assert np.median(counts.recurrence[is_habit]) > 0.3 > 0.05 > np.median(counts.recurrence[~is_habit])


def test_nothing_of_a_few_people_is_kept():
    communities = everyone(20)
    counts = count(communities, lambda file: file.analysis.habits)
    people = [union(file.analysis.habits for file in own) for it in communities for own in it.people.values()]
    assert min(sum(key in own for own in people) for key in counts.keys) == LEAST_AUTHORS


def test_a_built_background_has_odds_that_rise_with_the_score(tmp_path):
    communities = everyone(36)
    builder.build(communities, builder.try_everyone(communities), tmp_path)
    for name in ("background.json", "background-c.json"):
        card = from_json((tmp_path / name).read_bytes(), BackgroundCard)
        assert set(card.experience) == set(Strangers)
        for experience in card.experience.values():
            assert all(odds.slope > 1 for odds in experience.odds.values())
