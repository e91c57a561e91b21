"""Counts how common each feature is in each kind of code, and how much it recurs within a person."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from models.background_sources import FILES_EACH, Community, File
from np_core.model.background.experience import Strangers
from np_core.model.background.rates import UNSEEN_RECURRENCE, Rates
from np_core.model.linear.fitting import excess_repeats
from np_core.rewrite.queries.syntax import grouped
from np_core.system.arrays import Floats, Hashes, places_in, repeated, union

LEAST_AUTHORS = 5  # so that no feature points to a person

_LEAST_TASKS = 3  # what only one or two tasks call for is of no use in another course
_DOUBT = 30  # imagined further chances for a feature to recur

KeysOf = Callable[[File], Hashes]


@dataclass(frozen=True)
class Counts:
    keys: Hashes
    shares: Floats  # a row for each kind of code
    recurrence: Floats

    def as_rates(self) -> Rates:
        return Rates.of(self.keys, self.shares, self.recurrence)


def count(communities: Sequence[Community], keys_of: KeysOf) -> Counts:
    samples = [_sampled(community) for community in communities]
    keys = _shown_by_several(samples, keys_of)
    shares = [_shares(keys, community.files, keys_of) for community in samples]
    excess, chances = np.zeros((2, len(keys)))
    for community, share in zip(samples, shares, strict=True):
        # A team's files are all of one project, so they cannot show what lasts from one to the next.
        if community.strangers is not Strangers.COLLEAGUES:
            repeats, own_chances = _repeats(keys, community.people.values(), keys_of)
            excess += excess_repeats(repeats, own_chances, share)
            chances += own_chances
    recurrence = (excess + _DOUBT * UNSEEN_RECURRENCE) / (chances + _DOUBT)
    return Counts(keys, _by_kind(samples, shares), recurrence)


def shares_by_kind(communities: Sequence[Community], keys: Hashes, keys_of: KeysOf) -> Floats:
    return _by_kind(communities, [_shares(keys, community.files, keys_of) for community in communities])


def _sampled(community: Community) -> Community:
    draw = random.Random(0)
    people = {name: draw.sample(own, min(len(own), FILES_EACH)) for name, own in community.people.items()}
    return Community(community.name, community.strangers, people)


def _shown_by_several(communities: Sequence[Community], keys_of: KeysOf) -> Hashes:
    """Someone who is in two communities is one author."""
    by_name: list[tuple[str, Hashes]] = []
    for community in communities:
        by_task = grouped((file.task, keys_of(file)) for file in community.files if file.task)
        of_the_course = repeated(map(union, by_task.values()), _LEAST_TASKS) if by_task else None
        for name, files in community.people.items():
            own = union(map(keys_of, files))
            by_name.append((name, own if of_the_course is None else own[places_in(of_the_course, own)[1]]))
    return repeated(map(union, grouped(by_name).values()), LEAST_AUTHORS)


def _shares(keys: Hashes, files: Sequence[File], keys_of: KeysOf) -> Floats:
    shown = np.zeros(len(keys))
    for file in files:
        shown[places_in(keys, keys_of(file))[0]] += 1
    return shown / (len(files) + 1)


def _repeats(keys: Hashes, people: Iterable[Sequence[File]], keys_of: KeysOf) -> tuple[Floats, Floats]:
    """Counts how often a feature shows again in its author's files on other subjects, and could."""
    repeats, chances = np.zeros((2, len(keys)))
    for files in people:
        shown = np.zeros(0, np.intp)
        for own in grouped((file.subject, file) for file in files).values():
            on_subject = np.concatenate([places_in(keys, keys_of(file))[0] for file in own])
            places, counts = np.unique(on_subject, return_counts=True)
            repeats[places] -= counts**2
            chances[places] += counts * (len(files) - len(own))
            shown = np.append(shown, on_subject)
        places, counts = np.unique(shown, return_counts=True)
        repeats[places] += counts**2
    return repeats, chances


def _by_kind(communities: Sequence[Community], shares: Sequence[Floats]) -> Floats:
    """Among projects, the teams together count as much as the lone programmers, and each team the same."""

    def mean(strangers: Strangers) -> Floats:
        numbers = [number for number, it in enumerate(communities) if it.strangers is strangers]
        sizes = [len(communities[number].files) for number in numbers]
        weights = None if strangers is Strangers.COLLEAGUES else sizes
        return np.average([shares[number] for number in numbers], axis=0, weights=weights)

    in_projects = (mean(Strangers.OTHER_PROJECTS) + mean(Strangers.COLLEAGUES)) / 2
    return np.array([mean(Strangers.CONTESTANTS), mean(Strangers.CLASSMATES), in_projects])
