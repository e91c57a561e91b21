"""The verdict's arithmetic, on log ratios as Code Jam's honest and attacked files have them."""

from dataclasses import replace

import numpy as np
import pytest

from np_core.model.common.odds import Odds
from np_core.model.disguise import Marks
from np_core.model.evidence.combination import Combination, Condition
from np_core.model.shortlist import shortlist_bar, shortlisted
from np_core.model.weighing import Guard, Weighing
from np_core.rewrite.forms import Form
from np_core.training.guarding import strongest_guard

ODDS = Odds(2.5, 0)
AT_FACE_VALUE = Combination(
    tuple(Condition(share, {form: 1}, ODDS) for form, share in zip(Form, (0.9, 0.09, 0.01), strict=True))
)
PLAIN = Weighing(dict.fromkeys(Form, ODDS), AT_FACE_VALUE, name_above=0.5)
GUARDED = replace(PLAIN.guarded(Guard(0, 5)), marks=Marks(1e6, 7))


def scores(*authors):
    """Each author's log ratios for raw, standard and strict. A hundred more fit badly."""
    table = np.array([*authors, *[(-7, -7, -4)] * 100], float)
    return {
        form: np.array([ODDS.score_at(it) for it in column])
        for form, column in zip(Form, table.T, strict=True)
    }


def answer(weighing, *authors):
    found = weighing.probabilities(scores(*authors))
    return int(found.argmax()), bool(found.max() > weighing.name_above)


def test_an_honest_file_is_named_though_strict_prefers_another():
    assert answer(GUARDED, (9.5, 8, 2), (-6, -3, 4.5)) == (0, True)


def test_after_a_formatter_the_writer_is_still_first():
    assert answer(GUARDED, (-4, 6.5, 2), (-6, -3, 4.5)) == (0, False)


def test_with_the_surface_erased_strict_decides():
    assert answer(GUARDED, (-7, -7, 5), (-3, 3.5, 3)) == (0, False)
    assert answer(GUARDED, (-7, -7, 9), (-3, 3.5, 3)) == (0, True)


def test_pasted_text_takes_in_only_a_model_without_a_guard():
    forged = (-7, 6, 4), (12, -6, -4)
    assert (answer(PLAIN, *forged), answer(GUARDED, *forged)[0]) == ((1, True), 0)
    assert GUARDED.is_suspect(scores(*forged))
    assert not GUARDED.is_suspect(scores((12, 8, 1)))


def test_raw_cannot_choose_a_name_against_the_two_normal_forms():
    assert answer(GUARDED, (-6, 4.8, 6), (9, 5, 2.7)) == (1, False)


def test_no_surface_outweighs_any_structure():
    assert answer(GUARDED, (-7, -7, 9), (20, 20, -4))[0] == 0


@pytest.mark.parametrize(("standard", "is_guarded"), [(8, True), (-6, False)])
def test_a_guard_is_set_only_where_honest_files_can_afford_it(standard, is_guarded):
    file = scores((9.5, standard, 1), (-6, -3, 3))
    held_out = {form: np.tile(found, (30, 1)) for form, found in file.items()}
    assert (strongest_guard(PLAIN, held_out, np.zeros(30, int)) is not None) == is_guarded


def test_the_shortlist_holds_the_writer_nine_times_in_ten():
    random = np.random.default_rng(0)
    files = random.dirichlet(np.full(100, 0.2), 4_000)
    writers = [random.choice(100, p=file) for file in files]
    bar = shortlist_bar([file[writer] for file, writer in zip(files[:2_000], writers, strict=False)])
    for given in (bar, None):
        held = [
            writer in shortlisted(it, given)
            for it, writer in zip(files[2_000:], writers[2_000:], strict=True)
        ]
        assert 0.88 < np.mean(held) < 0.93


def test_an_author_who_was_not_scored_is_not_ruled_out():
    assert shortlisted(np.array([0.9, 1e-5, 0]), 0.01).tolist() == [0, 2]
