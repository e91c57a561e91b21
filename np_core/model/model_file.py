"""The model file: a zip of NumPy arrays and two JSON documents. It holds no code, and is validated."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from np_core.features.channels import Channel, Lexical
from np_core.features.extraction import Learner
from np_core.features.fingerprints import SKETCH_LENGTH, Fingerprints
from np_core.model.background.project_signs import ProjectSigns
from np_core.model.calibration import RatioCalibration
from np_core.model.known_files import KnownFile
from np_core.model.learners import Scorer
from np_core.model.linear.profiles import Profiles
from np_core.model.migration import migrated
from np_core.model.model import Model, ModelCard
from np_core.model.past_work import PastWork
from np_core.model.prevalence import Prevalence
from np_core.model.profile_arrays import StoredProfiles, profile_arrays
from np_core.model.scorer_arrays import checked, flatten, read_centroids, read_scorer, require
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system.atomic import replacing
from np_core.system.cache import digest, stamp
from np_core.system.errors import NpError
from np_core.system.serialization import InvalidData, from_json, from_plain, to_json, to_plain
from np_core.system.store import cached_results, cached_scorers

FORMAT_VERSION = 4  # 2 added the LSTM, 3 profiles, and 4 the lexical channels

_CARD = "model.json"
_TEMPLATES = "templates.json"
_HIDDEN = "hidden"
_KNOWN = "known"
_MAX_UNPACKED_BYTES = 4 << 30
_Array = NDArray[Any]
_Item = TypeVar("_Item")


class _LaterFormat(Exception):
    """The argument is its number."""


class _Packed(Sequence[_Item]):
    """Items that are unpacked only once they are used."""

    def __init__(self, count: int, unpack: Callable[[int], _Item]) -> None:
        self._numbers = range(count)
        self._unpack = cache(unpack)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, number: Any) -> Any:
        return self._unpack(self._numbers[number])


def _scorer_reader(
    card: ModelCard, arrays: Mapping[str, _Array], channel: Channel, kept_as: str | None
) -> Callable[[int], Scorer]:
    """Gives the function that unpacks one of a channel's scorers, by its number."""
    authors = len(card.authors)
    if channel is Lexical.LAYOUT:
        return lambda number: read_centroids(arrays, f"{channel}/{number}", authors)
    if card.background is None:
        return lambda number: read_scorer(card.learner, arrays, f"{channel}/{number}", authors)
    return _profiles_reader(arrays, channel, authors, kept_as)


def _profiles_reader(
    arrays: Mapping[str, _Array], view: str, authors: int, kept_as: str | None
) -> Callable[[int], Profiles]:
    """Unpacking takes longer than a file's analysis, so with `kept_as` its result is kept for later runs."""
    stored = StoredProfiles(arrays, view, authors)

    def read(number: int) -> Profiles:
        key = kept_as and digest(kept_as, str(view), number)
        return cached_scorers().remembered(key, Profiles, partial(stored.read, number))

    return read


def _unpacked_files(arrays: Mapping[str, _Array], author: int) -> tuple[KnownFile, ...]:
    return from_json(checked(arrays, f"{_KNOWN}/{author}", np.uint8, None).tobytes(), tuple[KnownFile, ...])


def save_model(model: Model, path: Path | str) -> None:
    with replacing(Path(path)) as temporary:
        temporary.write_bytes(model_bytes(model))


def model_bytes(model: Model) -> bytes:
    arrays = flatten("fingerprints", model.fingerprints) | flatten("habits", model.prevalence)
    arrays["folds"] = model.folds
    arrays["base"] = model.base_shingles
    arrays |= {"project/marks": model.project_signs.marks, "project/names": model.project_signs.names}
    if model.past_work:
        arrays |= {f"past/{field.name}": getattr(model.past_work, field.name) for field in fields(PastWork)}
    for form, scorers in model.scorers.items():
        if model.card.background is None or form is Lexical.LAYOUT:
            arrays |= flatten(form, tuple(scorers))
        else:
            arrays |= profile_arrays(form, cast(list[Profiles], [*scorers]))
    if model.hidden_scorers:
        arrays |= profile_arrays(_HIDDEN, [*model.hidden_scorers])
    for author, files in enumerate(model.known_files):
        arrays[f"{_KNOWN}/{author}"] = np.frombuffer(to_json(files), np.uint8)
    card = {"format": FORMAT_VERSION, **to_plain(model.card)}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        # Opening a member by name gives it a fixed date, so the same model is the same bytes.
        with archive.open(_CARD, "w") as member:
            member.write(json.dumps(card, indent=1).encode())
        with archive.open(_TEMPLATES, "w") as member:
            member.write(to_json(model.templates))
        for name, array in arrays.items():
            archive.compression = (
                zipfile.ZIP_STORED if name == "past/runs" else zipfile.ZIP_DEFLATED
            )  # hashes
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)
    return file.getvalue()


def load_model(path: Path | str) -> Model:
    return _load(Path(path), checked_as=None)


def open_model(path: Path) -> tuple[Model, str]:
    """The model and its identity. A file is checked whole only the first time that it is met."""
    key = digest("model", path.resolve(), before := stamp(path))
    is_checked = cached_results().get(key, bool) is not None
    model = _load(path, key if is_checked else None)
    if stamp(path) != before:
        return open_model(path)
    if not is_checked:
        cached_results().put(key, True)
    return model, key


def _load(path: Path, checked_as: str | None) -> Model:
    """`checked_as` is the identity of a file that was checked before."""
    if not path.is_file():
        raise NpError(f"There is no model file at {path}. Make one with: np-cli train SOURCE --output {path}")
    try:
        require(path.stat().st_size <= _MAX_UNPACKED_BYTES, "its size")
        return read_model(path.read_bytes(), checked_as is not None, checked_as)
    except _LaterFormat as error:
        raise NpError(f"{path} has model format {error}, from a later release: upgrade np-cli.") from error
    except InvalidData as error:
        raise NpError(f"{path} is a damaged model file: {error}") from error
    except Exception as error:  # zipfile, zlib, json and NumPy each fail in their own ways on damage
        raise NpError(f"{path} is not a model file, or is damaged: {error}") from error


def read_model(content: bytes, is_checked: bool, kept_as: str | None = None) -> Model:
    """Of a file that was checked before, a scorer is unpacked only once it is used. Few of them are.

    `kept_as` is the model's identity, if those are to be kept in the cache.
    """
    members = zipfile.ZipFile(io.BytesIO(content))
    require(sum(member.file_size for member in members.infolist()) <= _MAX_UNPACKED_BYTES, "its size")
    document = json.loads(members.read(_CARD))
    if document["format"] > FORMAT_VERSION:
        raise _LaterFormat(document["format"])
    arrays: Mapping[str, _Array] = np.load(io.BytesIO(content), allow_pickle=False)
    document, arrays = migrated(document, arrays)
    card = from_plain(document, ModelCard)
    templates = from_json(members.read(_TEMPLATES), tuple[Template, ...])
    model = _read(card, templates, arrays, kept_as)
    if model.past_work and not is_checked:
        _require_whole(model.past_work, card)
    if is_checked:
        return model
    return replace(
        model,
        scorers={form: (*packed,) for form, packed in model.scorers.items()},
        hidden_scorers=(*model.hidden_scorers,),
        known_files=(*model.known_files,),
    )


def _read(
    card: ModelCard, templates: tuple[Template, ...], arrays: Mapping[str, _Array], kept_as: str | None
) -> Model:
    require(card.verdict in card.views, "the verdict's view")
    require({view.learner for view in card.views.values()} == {card.learner}, "the views' learner")
    require(len(templates) == len(card.authors), _TEMPLATES)
    require(card.disguised_above is None or set(card.views) == set(Form), "disguised_above")
    has_profiles = card.background is not None
    require(card.learner is Learner.LINEAR if has_profiles else len(card.authors) > 1, "authors")
    require(has_profiles or card.joint is None, "joint")
    require(card.joint is None or set(card.views) == set(Form), "joint")
    require(card.joint or not card.lexical, "lexical")
    if card.joint:
        _require_a_combination(card)
    for view in card.views.values():
        require(isinstance(view.calibration, RatioCalibration) == has_profiles, "calibration")
    for confusion in (card.answer.confusion, *(view.confusion for view in card.views.values())):
        require(all(max(cell[:2]) < len(card.authors) for cell in confusion), "confusion")
    folds = checked(arrays, "folds", np.uint8, card.files)
    require(folds.max() < card.folds, "folds")
    fingerprints = Fingerprints(
        checked(arrays, "fingerprints/sketches", np.uint16, card.files, SKETCH_LENGTH),
        checked(arrays, "fingerprints/sizes", np.uint32, card.files),
        checked(arrays, "fingerprints/common", np.uint32, None),
        checked(arrays, "fingerprints/is_whole", np.bool_, card.files),
    )
    channels: tuple[Channel, ...] = (*card.views, *card.lexical)
    scorers = {
        channel: _Packed(card.folds + 1, _scorer_reader(card, arrays, channel, kept_as))
        for channel in channels
    }
    hidden = _Packed(
        card.folds + 1 if card.hidden else 0, _profiles_reader(arrays, _HIDDEN, len(card.authors), kept_as)
    )
    known = _Packed(len(card.authors) if f"{_KNOWN}/0" in arrays else 0, partial(_unpacked_files, arrays))
    base = checked(arrays, "base", np.uint32, None)
    past_work = _read_past_work(arrays, card) if "past/runs" in arrays else None
    signs = ProjectSigns(
        *(checked(arrays, f"project/{name}", np.uint32, None) for name in ("marks", "names"))
    )
    prevalence = _read_prevalence(arrays, card)
    return Model(
        card, scorers, fingerprints, folds, base, templates, prevalence, past_work, signs, hidden, known
    )


def _require_a_combination(card: ModelCard) -> None:
    for combination in (card.answer.combination, card.answer.among_colleagues or card.answer.combination):
        require(combination, "combination")
        assert combination
        for form in Form:  # any one may be all that a file has
            require(any(condition.weights.get(form) for condition in combination.conditions), "conditions")
        for norms in combination.author_norms.values():
            require(len(norms.centres) == len(norms.spreads) == len(card.authors), "author_norms")


def _read_past_work(arrays: Mapping[str, _Array], card: ModelCard) -> PastWork:
    authors = checked(arrays, "past/authors", np.uint16, card.files)
    ends = checked(arrays, "past/ends", np.uint32, card.files)
    require(np.all(ends[1:] >= ends[:-1]) and np.all(authors < len(card.authors)), "past")
    return PastWork(
        authors,
        ends,
        checked(arrays, "past/runs", np.uint32, int(ends[-1])),
        checked(arrays, "past/base_runs", np.uint32, None),
        checked(arrays, "past/document", np.uint8, None),
    )


def _require_whole(past_work: PastWork, card: ModelCard) -> None:
    catalog = past_work.catalog
    require(len(catalog.names) == card.files and len(catalog.quotes) == len(card.authors), "past/document")
    require(all(quote.file < card.files for own in catalog.quotes for quote in own), "past/document")
    require(not catalog.counting_version or len(catalog.tallies) == len(card.authors), "past/document")
    quoted = (tally.usual for own in catalog.tallies for tally in own if tally.usual)
    require(all(line.file < card.files for line in quoted), "past/document")


def _read_prevalence(arrays: Mapping[str, _Array], card: ModelCard) -> Prevalence:
    if not card.habits:
        return Prevalence.of([], np.zeros(0, np.intp), len(card.authors))
    habits = checked(arrays, "habits/habits", np.uint32, None)
    starts = checked(arrays, "habits/starts", np.uint32, len(habits) + 1)
    authors = checked(arrays, "habits/authors", np.uint16, int(starts[-1]))
    counts = checked(arrays, "habits/counts", np.uint32, len(authors))
    files = checked(arrays, "habits/files", np.uint32, len(card.authors))
    require(np.all(starts[1:] >= starts[:-1]) and np.all(authors < len(files)), "habits")
    require(files.sum() == card.files and np.all(counts <= files[authors]), "habits")
    return Prevalence(habits, starts, authors, counts, files)
