"""Fits profiles by counting. Rates start as the background's, and become the corpus's own as it grows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.features.channels import Channel, Lexical
from np_core.model.background.rates import RAREST, Mixture, Rates
from np_core.model.common.sparse_weights import SparseWeights
from np_core.model.linear.periods import periods
from np_core.model.linear.profiles import IGNORED, NOVELTY, PRIOR_FILES, WEIGHT_UNIT, Profiles, levels_of
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, HashIndex, Indices, repeated, union
from np_core.system.languages import Language

_KEPT: dict[Channel, int] = {  # weights in a profile
    Form.RAW: 3_000,
    Form.STANDARD: 4_000,
    Form.STRICT: 8_000,
    Lexical.COMMENTS: 1_000,
    Lexical.NAMES: 1_000,
}
_BACKGROUND_FILES = 30  # what the background's shares count for, beside the other authors' files
_DOUBT = 30  # and its recurrence, in chances to recur: two sightings are not yet a habit
_HALF_TRUSTED = 5  # further authors, at which a corpus's chances count half; one alone shows no contrast
_OTHER_KIND = 0.05  # what is common in one kind of code is not quite rare in another
_FULL_PROFILE = 10  # files; more give no more certainty
_MOST_PERIODS = 5  # profiles for an author in `raw`, which has their templates
# In a project's history those who wrote much will write more, and a few lines fit any file not too badly.
# So an author's score rises by this much with the logarithm of their files.
_REGULARS_FAVOUR: dict[Channel, float] = {Form.RAW: 2.5, Form.STANDARD: 5.0, Form.STRICT: 5.0}
_NOTABLE_RECURRENCE = 0.05
_NOTABLE_SHARE = 0.002

_Files = Sequence[Sequence[Hashes]]  # of one author, each in its versions
_Peers = tuple["_Fitter", _Files]  # all who write a language, and an author's files in it


@dataclass(frozen=True)
class Mixed:
    """Of a corpus in both languages."""

    rates: Mapping[Language, Rates]
    languages: Sequence[Language]  # of each file


@dataclass(frozen=True)
class Prior:
    """What a fit knows before it sees a file."""

    channel: Channel
    rates: Rates
    mixture: Mixture
    base: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))  # no one's features
    is_history: bool = False
    mixed: Mixed | None = None


@dataclass(frozen=True)
class Sightings:
    """For each feature: the files that show it, how often it recurs in their authors' others, and could."""

    keys: Hashes
    counts: NDArray[np.float32]  # a row for each of the three

    @classmethod
    def of_author(cls, files: Sequence[Sequence[Hashes]]) -> "Sightings":
        """A file's versions share its weight, so a habit counts only as far as it lasts through them."""
        if all(len(versions) == 1 for versions in files):
            keys, shown = np.unique(np.concatenate([features for (features,) in files]), return_counts=True)
            with_itself = shown
        else:
            merged = [np.unique(np.concatenate(versions), return_counts=True) for versions in files]
            keys, places = np.unique(
                np.concatenate([features for features, _ in merged]), return_inverse=True
            )
            parts = np.concatenate(
                [counts / len(own) for (_, counts), own in zip(merged, files, strict=True)]
            )
            shown = np.bincount(places, parts)
            with_itself = np.bincount(places, parts**2)
        return cls(keys, np.array([shown, shown**2 - with_itself, shown * (len(files) - 1)], np.float32))

    @classmethod
    def pooled(cls, keys: Hashes, authors: Iterator["Sightings"]) -> "Sightings":
        pool = cls(keys, np.zeros((3, len(keys)), np.float32))
        for own in authors:
            places, found = pool._index.find(own.keys)
            for total, added in zip(pool.counts, own.counts, strict=True):
                np.add.at(total, places, added.take(found))
        return pool

    def at(self, keys: Hashes, otherwise: NDArray[np.float32]) -> NDArray[np.float32]:
        places, found = self._index.find(keys)
        counts = otherwise.copy()
        for row in range(3):
            counts[row][found] = self.counts[row].take(places)
        return counts

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.keys)


def fit_profiles(
    prior: Prior,
    files: Sequence[Hashes],
    chosen: Indices,
    labels: Indices,
    author_count: int,
    origins: Indices | None = None,
) -> Profiles:
    """From the chosen rows alone. An author's rows with the same origin are versions of one file."""
    own = _by_author(files, chosen, labels, origins)
    fitter = _Fitter(prior, [*own.values()])
    # What is common among the files of one language is no habit of the few who write it.
    peers: defaultdict[int, list[_Peers]] = defaultdict(list)
    mixed = prior.mixed or Mixed({}, ())
    for language, rates in mixed.rates.items():
        rows = chosen[np.array([mixed.languages[row] is language for row in chosen], bool)]
        if writers := _by_author(files, rows, labels, origins):
            among = _Fitter(replace(prior, rates=rates), [*writers.values()])
            for author, theirs in writers.items():
                peers[author].append((among, theirs))
    # The room is the same whichever rows are chosen, so that folds can be stored as one table.
    most_files = np.bincount(labels if origins is None else np.unique([labels, origins], axis=1)[0]).max()
    most_periods = _MOST_PERIODS if prior.channel is Form.RAW else 1
    room = min(_periods_for(most_files), most_periods, 2**16 // author_count)
    profiles = {
        author * room + number: profile
        for author, files in own.items()
        for number, profile in enumerate(
            fitter.profiles(files, min(_periods_for(len(files)), room), peers[author])
        )
    }
    sizes, absences = np.zeros((2, author_count * room), np.float32)
    for column, profile in profiles.items():
        sizes[column] = profile.files
        absences[column] = profile.absence
    notable, notable_levels = fitter.notable()
    vocabulary = union([notable, prior.base, *(each_profile.keys for each_profile in profiles.values())])
    levels = np.zeros(len(vocabulary), np.uint8)
    levels[vocabulary.searchsorted(notable)] = notable_levels
    index = HashIndex(vocabulary)
    packed = np.empty(sum(len(profile.keys) for profile in profiles.values()), np.uint64)
    filled = 0
    for column, profile in profiles.items():
        places, _ = index.find(profile.keys)
        levels[places] = profile.levels
        entries = places.astype(np.uint64) << 24 | np.uint64(column << 8) | profile.weights
        packed[filled : filled + len(entries)] = entries
        filled += len(entries)
    levels[vocabulary.searchsorted(prior.base)] = IGNORED
    packed.sort()  # by feature, then by profile
    starts = packed.searchsorted(np.arange(len(vocabulary) + 1, dtype=np.uint64) << 24).astype(np.uint32)
    values = packed.astype(np.uint8)
    packed >>= 8
    weights = SparseWeights(starts, packed.astype(np.uint16), values)
    offsets = np.zeros((author_count, room), np.float32)
    if prior.is_history and own:
        counts = np.array([*map(len, own.values())])
        above_usual = np.log(counts) - np.average(np.log(counts), weights=counts)
        favour = _REGULARS_FAVOUR.get(prior.channel, 0) * prior.mixture.project
        offsets[[*own]] = favour * above_usual[:, None]
    by_profile = sizes.reshape(-1, room), absences.reshape(-1, room), offsets
    return Profiles(vocabulary, levels, weights, *by_profile).trimmed()


def _by_author(
    files: Sequence[Hashes], rows: Indices, labels: Indices, origins: Indices | None
) -> dict[int, _Files]:
    found: defaultdict[int, defaultdict[int, list[Hashes]]] = defaultdict(lambda: defaultdict(list))
    for row in rows.tolist():
        found[int(labels[row])][row if origins is None else int(origins[row])].append(files[row])
    return {author: [*found[author].values()] for author in sorted(found)}


def _periods_for(files: int) -> int:
    return -(-int(files) // _FULL_PROFILE)


@dataclass(frozen=True)
class _Profile:
    keys: Hashes
    levels: NDArray[np.uint8]
    weights: NDArray[np.uint8]
    files: float
    absence: float


class _Fitter:
    """An author's sightings are counted again when they are needed: all at once would not fit in memory."""

    def __init__(self, prior: Prior, authors: Sequence[Sequence[Sequence[Hashes]]]) -> None:
        self._prior = prior
        self._files = sum(map(len, authors))
        self._mixture = prior.mixture.widened(_OTHER_KIND)
        self._lone_share = sum(len(own) == 1 for own in authors) / max(len(authors), 1)
        others = max(len(authors) - 1, 0)
        self._trust = others / (others + _HALF_TRUSTED)
        shared = repeated((union(version for versions in own for version in versions) for own in authors), 2)
        self._shared = Sightings.pooled(shared, map(Sightings.of_author, authors))

    def profiles(self, files: _Files, count: int, peers: Sequence[_Peers]) -> Iterator[_Profile]:
        own = Sightings.of_author(files)
        everyone = self._shared.at(own.keys, own.counts)
        crowd, recurrence = self._rates(own.keys, everyone)
        levels = levels_of(recurrence)
        common = self._among_others(everyone[0] - own.counts[0], self._files - len(files), crowd)
        for among, theirs in peers:
            keys, shares = among.common_for(theirs)
            places = own.keys.searchsorted(keys)
            common[places] = np.maximum(common[places], shares)
        if count == 1:
            yield self._profile(own, len(files), levels, common)
            return
        index = HashIndex(own.keys)
        for period in periods([versions[0] for versions in files], count, self._prior.rates, self._mixture):
            part = Sightings.of_author([files[number] for number in period])
            shown, _ = index.find(part.keys)
            yield self._profile(part, len(period), levels[shown], common[shown])

    def common_for(self, files: _Files) -> tuple[Hashes, Floats]:
        """An author's features, and the share of other people's files that show each."""
        own = Sightings.of_author(files)
        shown = self._shared.at(own.keys, own.counts)[0] - own.counts[0]
        crowd, _ = self._prior.rates.at(own.keys, self._mixture)
        return own.keys, self._among_others(shown, self._files - len(files), crowd)

    def _among_others(self, shown: NDArray[np.float32], files: int, crowd: Floats) -> Floats:
        """An author's own files must not make their habit common.

        With a file each, recurrence cannot be seen, so a minority's feature may be a habit and stays rare.
        What nearly all of the others show is common, however few they are.
        """
        agreement = shown.clip(0) / max(files, 1)
        blended = _share(shown * agreement**self._lone_share, files, crowd)
        least = np.maximum(self._lone_share * (1 - RAREST) * crowd, agreement**2 * shown / (files + 1))
        common: Floats = np.maximum(blended, least)
        return common

    def _profile(self, shown: Sightings, files: int, levels: NDArray[np.uint8], common: Floats) -> _Profile:
        size = min(files, _FULL_PROFILE)
        seen = shown.counts[0] * (size / files)
        prior = PRIOR_FILES[levels]
        if_absent = -np.log1p(-seen / (prior * (1 - common) + size))
        weights = np.rint((np.log1p(seen / (prior * common)) + NOVELTY * if_absent) / WEIGHT_UNIT)
        kept = _highest(weights * (seen + prior * common) / (size + prior), _KEPT[self._prior.channel])
        values = weights[kept].clip(0, 255).astype(np.uint8)
        return _Profile(shown.keys[kept], levels[kept], values, size, float(if_absent[kept].sum()))

    def notable(self) -> tuple[Hashes, NDArray[np.uint8]]:
        """Other people's habits, which speak against an author who lacks them."""
        frequent = self._shared.keys[self._shared.counts[0] >= _NOTABLE_SHARE * self._files]
        keys = union([frequent, self._prior.rates.recurring_above(_NOTABLE_RECURRENCE)])
        _, recurrence = self._rates(keys, self._shared.at(keys, np.zeros((3, len(keys)), np.float32)))
        is_notable = recurrence > _NOTABLE_RECURRENCE
        return keys[is_notable], levels_of(recurrence[is_notable])

    def _rates(self, keys: Hashes, counts: NDArray[np.float32]) -> tuple[Floats, Floats]:
        """The background's share of files, and the recurrence by the background and the corpus together."""
        crowd, recurrence = self._prior.rates.at(keys, self._mixture)
        shown, repeats, chances = counts
        excess = excess_repeats(repeats, chances, _share(shown, self._files, crowd))
        return crowd, (self._trust * excess + _DOUBT * recurrence) / (self._trust * chances + _DOUBT)


def _highest(values: Floats, limit: int) -> Indices:
    """The places of so many of the positive values. Ties go by place, which is as good as by lot."""
    least = np.partition(values, -limit)[-limit] if len(values) > limit else 0
    above = np.flatnonzero(values > least)
    return np.append(above, np.flatnonzero(values == least)[: limit - len(above) if least else 0])


def excess_repeats(repeats: NDArray[np.floating], chances: NDArray[np.floating], share: Floats) -> Floats:
    """Beyond those that chance gives. Over the chances, that is a feature's recurrence."""
    excess: Floats = np.maximum(repeats - chances * share, 0) / (1 - share)
    return excess


def _share(shown: NDArray[np.float32], files: int, crowd: Floats) -> Floats:
    share: Floats = (shown + _BACKGROUND_FILES * crowd) / (files + _BACKGROUND_FILES)
    return share.clip(RAREST, 1 - RAREST)
