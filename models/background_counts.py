"""Counts a crowd's features and habits for the background."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from np_core.model.background.rates import UNSEEN_RECURRENCE, Rates
from np_core.model.linear.fitting import Sightings, excess_repeats
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes, repeated, union
from np_core.training.dataset import Dataset

FILES_EACH = 10  # so that no one's habits become the crowd's
LEAST_AUTHORS = 5  # so that no feature points to a person

_DOUBT = 30  # imagined further chances for a feature to recur


@dataclass(frozen=True)
class File:
    features: dict[Form, Hashes]
    habits: Hashes
    group: int  # which it shares with its copies
    is_program: bool

    def keys(self, form: Form | None) -> Hashes:
        return self.features[form] if form else self.habits


@dataclass(frozen=True)
class Community:
    """A contest site or a project. What all its people share is no habit of any of them."""

    people: Sequence[Sequence[File]]
    names: Sequence[str]

    @property
    def program_share(self) -> float:
        return float(np.mean([file.is_program for files in self.people for file in files]))

    @classmethod
    def of(cls, dataset: Dataset) -> "Community":
        people: defaultdict[int, dict[int, File]] = defaultdict(dict)
        for row in np.random.default_rng(0).permutation(len(dataset.samples)).tolist():
            features, group = (
                {form: it[row] for form, it in dataset.features.items()},
                dataset.duplicate_groups[row],
            )
            people[int(dataset.labels[row])].setdefault(
                group, File(features, dataset.habits[row], group, dataset.is_program[row])
            )
        return cls(
            [[*people[it].values()][:FILES_EACH] for it in sorted(people)],
            dataset.authors,
        )

    @classmethod
    def joined(cls, parts: Sequence["Community"]) -> "Community":
        return cls([own for it in parts for own in it.people], [name for it in parts for name in it.names])

    def part(self, numbers: Sequence[int]) -> "Community":
        return Community([self.people[it] for it in numbers], [self.names[it] for it in numbers])


def count(contest: Community, projects: Sequence[Community], form: Form | None) -> Rates:
    """Of a form's features, or with None of the habits. Each project counts the same."""
    by_name: defaultdict[str, list[Hashes]] = defaultdict(
        list
    )  # someone who works on two projects is one author
    for community in (contest, *projects):
        for name, files in zip(community.names, community.people, strict=True):
            by_name[name] += [file.keys(form) for file in files]
    keys = repeated(map(union, by_name.values()), LEAST_AUTHORS)
    shares, excess, chances = [], np.zeros(len(keys)), np.zeros(len(keys))
    for community in (contest, *projects):
        each = (Sightings.of_author([[file.keys(form)] for file in files]) for files in community.people)
        shown, repeats, could = Sightings.pooled(keys, each).counts
        shares.append(shown.astype(np.float64) / (sum(map(len, community.people)) + 1))
        excess, chances = excess + excess_repeats(repeats, could, shares[-1]), chances + could
    recurrence = (excess + _DOUBT * UNSEEN_RECURRENCE) / (chances + _DOUBT)
    return Rates.of(keys, shares[0], np.mean(shares[1:], axis=0), recurrence)
