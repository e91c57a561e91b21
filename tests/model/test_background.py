"""The bundled background, and the script that builds it."""

import numpy as np
import pytest

from models import background as builder
from models.background_counts import LEAST_AUTHORS, Community, File, count
from np_core.habits.catalog import HABITS
from np_core.habits.habit import Key, habit_hashes
from np_core.model.background.crowd import FOLDER, background
from np_core.rewrite.forms import Form
from np_core.system.languages import Language
from tests.model_files import card_with, rewritten
from tests.support import QUESTIONED, cli


def test_it_is_as_new_as_the_rules():
    assert background(Language.CPP).card.rules == builder.rules_digest(), (
        "rebuild it: python -m models.background"
    )


def test_it_is_small_and_holds_only_numbers():
    assert sum(file.stat().st_size for file in FOLDER.glob("background.*")) <= 8_000_000
    with np.load(FOLDER / "background.npz") as arrays:
        assert {arrays[name].dtype.kind for name in arrays} == {"u", "f"}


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


def community(seed, authors, is_program=True):
    """Each author keeps to 40 of 200 habits, and each file has 40 of 2,000 features of its task."""
    random = np.random.default_rng(seed)

    def file(habits, group):
        features = np.union1d(habits, 200 + random.choice(2_000, 40)).astype(np.uint32)
        return File(dict.fromkeys(Form, features), features, group, is_program)

    people = [
        [file(own, 4 * n + k) for k in range(4)] for n, own in enumerate(random.choice(200, (authors, 40)))
    ]
    return Community(people, [f"{seed}-{number}" for number in range(authors)])


def test_counts_tell_habits_from_tasks_and_keep_nothing_of_a_few_people():
    contest = community(0, 60)
    rates = count(contest, [community(1, 1)], Form.RAW)
    _, recurrence = rates.at(rates.keys, 0)
    assert np.median(recurrence[rates.keys < 200]) > 0.5 > 0.05 > np.median(recurrence[rates.keys >= 200])
    people = [
        np.concatenate([file.habits for file in files])
        for files in (*contest.people, *community(1, 1).people)
    ]
    assert min(sum(key in own for own in people) for key in rates.keys) == LEAST_AUTHORS


def test_a_built_background_has_odds_that_rise_with_the_score(tmp_path):
    made = builder.build(community(0, 24), [community(1, 4), community(2, 4, is_program=False)])
    made.save(tmp_path, Language.CPP)
    assert all(odds.slope > 1 for by_form in made.card.odds.values() for odds in by_form.values())
    assert np.load(tmp_path / "background.npz")["raw/keys"] == pytest.approx(made.views[Form.RAW].keys)
