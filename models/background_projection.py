"""Learns the projection of layout, by within-class covariance normalization."""

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.utils.extmath import randomized_svd

from models.background_counts import count, shares_by_kind
from models.background_sources import Community, File, in_language
from np_core.features.channels import Lexical
from np_core.model.background.experience import Strangers
from np_core.model.background.projection import Projection, Vectors
from np_core.system.arrays import Hashes, places_in
from np_core.system.languages import Language

_FEATURES = 8_000
_NUISANCES = 300  # the directions in which one person's files differ most
_DIMENSIONS = 320
_LEAST_RECURRENCE = 0.003


def learn_projection(communities: Sequence[Community]) -> Projection:
    counts = count(communities, _layout)
    share = counts.shares.mean(axis=0)
    chosen = np.sort(np.argsort(-counts.recurrence * np.sqrt(share * (1 - share)))[:_FEATURES])
    keys = counts.keys[chosen]
    weights = np.sqrt((counts.recurrence[chosen] + _LEAST_RECURRENCE) * (1 - np.log(share[chosen])))
    files, within = _scatter(communities, keys, weights.astype(np.float32))
    _, spreads, nuisances = randomized_svd(within, _NUISANCES, n_iter=2, random_state=0)
    damping = (1 - spreads[-1] / spreads)[:, None] * nuisances
    files -= (files @ nuisances.T) @ damping
    _, _, components = randomized_svd(files, _DIMENSIONS, n_iter=2, random_state=0)
    directions = weights[:, None] * (components.T - nuisances.T @ (damping @ components.T))
    scales = np.abs(directions).max(axis=1).clip(1e-9) / np.iinfo(np.int8).max
    codes = np.rint(directions / scales[:, None]).astype(np.int8)
    identity = np.array([zlib.crc32(keys.tobytes() + codes.tobytes())], np.uint32)
    each = [shares_by_kind(in_language(communities, language), keys, _layout) for language in Language]
    shares = np.array(each, np.float32)
    return Projection(keys, codes, scales.astype(np.float32), shares, identity)


def _layout(file: File) -> Hashes:
    return file.analysis.lexical[Lexical.LAYOUT]


def _scatter(communities: Sequence[Community], keys: Hashes, weights: Vectors) -> tuple[Vectors, Vectors]:
    """Gives each file as it differs from its community, and from its author. All kinds count alike."""
    sizes = Counter[Strangers]()
    for community in communities:
        sizes[community.strangers] += len(community.files)
    files, within = [], []
    for community in (it for language in Language for it in in_language(communities, language)):
        if community.strangers is Strangers.COLLEAGUES or len(community.people) < 2:
            continue
        vectors = np.zeros((len(community.files), len(keys)), np.float32)
        for vector, file in zip(vectors, community.files, strict=True):
            places, _ = places_in(keys, _layout(file))
            vector[places] = weights[places]
        vectors -= vectors.mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) * sizes[community.strangers] ** 0.5
        files.append(vectors)
        ends = np.cumsum([len(own) for own in community.people.values()])
        within += [own - own.mean(axis=0) for own in np.split(vectors, ends[:-1]) if len(own) > 1]
    return np.concatenate(files), np.concatenate(within)
