"""A person's files together, under a guard."""

from dataclasses import replace

import numpy as np
import pytest

from np_core.model.weighing import Guard
from np_core.scanning.claims import Check, Evidence, pool


@pytest.fixture
def card(model):
    return replace(model.card, joint=replace(model.card.joint, guard=Guard(0, 5), name_above=0.9))


def file_with(card, for_the_claimed):
    """`strict` leans to the second author, and the file is claimed for the first."""
    rest = [1e-4] * (len(card.authors) - 2)
    verdict = np.array([for_the_claimed, 0.001, *rest])
    return Evidence(verdict, verdict, 0, np.array([0.02, 0.2, *rest]))


@pytest.mark.parametrize("verdicts", [(0.85, 0.85, 0.85), (0.99, 0.85, 0.85), (0.89, 0.89)])
def test_support_too_weak_for_a_name_does_not_add_up_to_one(card, verdicts):
    claim = pool(card.authors[0], [file_with(card, verdict) for verdict in verdicts], card)
    assert claim.check is Check.INCONCLUSIVE
    assert claim.author is None
    assert claim.candidates[0].author == card.authors[1]


@pytest.mark.parametrize("verdicts", [(0.99, 0.99, 0.5), (0.99, 0.7)])
def test_a_name_in_half_of_the_files_carries_the_rest(card, verdicts):
    claim = pool(card.authors[0], [file_with(card, verdict) for verdict in verdicts], card)
    assert (claim.check, claim.author) == (Check.CONSISTENT, card.authors[0])
