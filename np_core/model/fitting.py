"""Fits the scorer of one channel from the background and some files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from np_core.features.channels import Channel, Lexical
from np_core.model.background.crowd import background, projection
from np_core.model.background.kinds import main_language
from np_core.model.background.projection import Vectors
from np_core.model.background.rates import Mixture
from np_core.model.linear.centroids import Centroids, fit_centroids
from np_core.model.linear.fitting import Mixed, Prior, fit_profiles
from np_core.model.linear.profiles import Profiles
from np_core.system.arrays import Hashes, Indices
from np_core.system.languages import Language

ChannelScorer = Profiles | Centroids


@dataclass(frozen=True)
class ChannelFitter:
    """Fits any number of scorers, each to some of these files."""

    channel: Channel
    files: Sequence[Hashes]  # without the base code's features
    languages: Sequence[Language]
    groups: Indices  # a file shares one with its copies, since a backup is no second file
    mixture: Mixture
    base: Hashes
    is_history: bool = False

    def fit(self, rows: Indices, labels: Indices, authors: int, seed: int = 0) -> ChannelScorer:
        """It takes a seed as the other learners do, and has no use for it."""
        if self.channel is Lexical.LAYOUT:
            identity = projection().identity
            return fit_centroids(identity, self._vectors, self._origin, self.base, rows, labels, authors)
        return fit_profiles(self._prior, self.files, rows, labels, authors, self.groups)

    @cached_property
    def _vectors(self) -> Vectors:
        return np.array([projection().of(features) for features in self.files])

    @cached_property
    def _origin(self) -> Vectors:
        return projection().origin(main_language(self.languages), self.mixture, self.base)

    @cached_property
    def _prior(self) -> Prior:
        rates = {language: background(language).views[self.channel] for language in set(self.languages)}
        mixed = Mixed(rates, self.languages) if len(rates) > 1 else None
        main = rates[main_language(self.languages)]
        return Prior(self.channel, main, self.mixture, self.base, self.is_history, mixed)
