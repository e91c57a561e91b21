"""The path from scores to an answer: cohorts, the combination, pooling and thresholds."""

from dataclasses import replace

import numpy as np
import pytest

from np_core.features.channels import CHANNELS, Lexical
from np_core.model.background.crowd import background
from np_core.model.background.experience import Strangers
from np_core.model.evidence.cohorts import AuthorNorms, Cohort
from np_core.model.evidence.combination import pooled
from np_core.model.evidence.thresholds import threshold
from np_core.system.languages import Language

EXPERIENCE = background(Language.CPP).card.experience


def drawn_scores(random, *shape):
    return {name: random.normal(0, 0.1 if name is Lexical.LAYOUT else 3, shape) for name in CHANNELS}


@pytest.mark.parametrize("strangers", Strangers)
def test_the_ratio_never_falls_when_a_channel_rises(strangers):
    random, combination = np.random.default_rng(0), EXPERIENCE[strangers].combination(trust=0)
    scores = drawn_scores(random, 200, 1)
    for channel in CHANNELS:
        higher = scores | {channel: scores[channel] + random.random((200, 1))}
        assert (combination.log_ratios(higher) >= combination.log_ratios(scores) - 1e-9).all()


@pytest.mark.parametrize("strangers", Strangers)
def test_no_score_and_no_number_of_files_gives_ten_thousand_to_one(strangers):
    combination = EXPERIENCE[strangers].combination(trust=0)
    log_ratio = combination.log_ratios({channel: np.array([1e6]) for channel in CHANNELS})
    assert combination.pooled([log_ratio] * 50)[0] < np.log(10_000)


def test_a_cohort_takes_the_lead_from_a_profile_that_fits_everyone():
    random = np.random.default_rng(0)
    scores, writers = drawn_scores(random, 30, 30), np.arange(30)
    for table in scores.values():
        spread = table.std()
        table += 3 * spread * np.eye(30)
        table[:, 0] += 5 * spread
    alone = replace(EXPERIENCE[Strangers.CLASSMATES].combination(trust=1), most=100)
    others = {name: np.where(np.eye(30), -np.inf, table) for name, table in scores.items()}
    in_a_batch = alone.with_cohort(others, Cohort.TASK)
    right = [np.mean(it.log_ratios(scores).argmax(axis=1) == writers) for it in (alone, in_a_batch)]
    assert right[0] < 0.3 < 0.7 < right[1]


def test_a_minority_of_cheats_hardly_shifts_a_cohort():
    honest = np.random.default_rng(0).normal(0, 1, (100, 1))
    with_cheats = np.concatenate([honest[:90], np.full((10, 1), 50)])
    before, after = (AuthorNorms.plain(1).refined(table) for table in (honest, with_cheats))
    assert after.centres[0] - before.centres[0] < 0.25
    assert after.spreads[0] < 1.5 * before.spreads[0]


def test_files_count_for_less_the_more_they_are_correlated():
    files = [np.array([2.0])] * 3
    assert [pooled(files, correlation)[0] for correlation in (0, 0.5, 1)] == [6, 3, 2]


def test_a_threshold_keeps_its_rate_on_new_values():
    random = np.random.default_rng(0)
    rates = [np.mean(random.random(1_000) < threshold(random.random(99), 0.03)) for _ in range(300)]
    assert np.mean(rates) == pytest.approx(0.03, abs=0.004)
    assert threshold(range(20), 0.03) is None
