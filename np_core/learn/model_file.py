"""The model file: a zip of NumPy arrays and two JSON documents. It holds no code, and is validated."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from np_core.errors import NpError, first_problem
from np_core.forms import Form
from np_core.learn.fingerprints import SKETCH_LENGTH, Fingerprints
from np_core.learn.forest import Forest, Rarity
from np_core.learn.learners import Learner
from np_core.learn.linear import Linear, SparseWeights
from np_core.learn.model import Model, ModelCard
from np_core.learn.prevalence import Prevalence
from np_core.rewrite.template import Template
from np_core.storage import replacing

FORMAT_VERSION = 1

_CARD = "model.json"
_TEMPLATES = "templates.json"
_TEMPLATE_LIST = TypeAdapter(tuple[Template, ...])
_MAX_UNPACKED_BYTES = 4 << 30
_LARGEST_VALUE = 1e4
_Array = NDArray[Any]


def save_model(model: Model, path: Path | str) -> None:
    arrays = _flatten("fingerprints", model.fingerprints) | _flatten("habits", model.prevalence)
    arrays["folds"], arrays["base"] = model.folds, model.base_shingles
    for form, scorers in model.scorers.items():
        for number, scorer in enumerate(scorers):
            arrays |= _flatten(f"{form}/{number}", scorer)
    card = {"format": FORMAT_VERSION, **model.card.model_dump(mode="json")}
    with replacing(Path(path)) as temporary, zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED) as archive:
        # Opening a member by name gives it a fixed date, so the same model is the same bytes.
        with archive.open(_CARD, "w") as member:
            member.write(json.dumps(card, indent=1).encode())
        with archive.open(_TEMPLATES, "w") as member:
            member.write(_TEMPLATE_LIST.dump_json(model.templates))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def _flatten(prefix: str, value: Any) -> dict[str, _Array]:
    if not is_dataclass(value):
        return {prefix: value}
    parts = (_flatten(f"{prefix}/{field.name}", getattr(value, field.name)) for field in fields(value))
    return {name: array for part in parts for name, array in part.items()}


def load_model(path: Path | str) -> Model:
    path = Path(path)
    if not path.is_file():
        raise NpError(f"There is no model file at {path}. Make one with: np-cli train SOURCE --output {path}")
    try:
        with zipfile.ZipFile(path) as members, np.load(path, allow_pickle=False) as archive:
            _require(
                sum(member.file_size for member in members.infolist()) <= _MAX_UNPACKED_BYTES, "its size"
            )
            document = json.loads(members.read(_CARD))
            if document["format"] > FORMAT_VERSION:
                raise NpError(
                    f"{path} has model format {document['format']}, from a later release: upgrade np-cli."
                )
            templates = _TEMPLATE_LIST.validate_json(members.read(_TEMPLATES))
            return _read(ModelCard.model_validate(document), templates, archive)
    except ValidationError as error:
        raise NpError(f"{path} is a damaged model file: {first_problem(error)}") from error
    except NpError:
        raise
    except Exception as error:  # zipfile, zlib, json and NumPy each fail in their own ways on damage
        raise NpError(f"{path} is not a model file, or is damaged: {error}") from error


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"{what} is not valid")


def _array(arrays: Mapping[str, _Array], name: str, kind: type, *shape: int | None) -> _Array:
    array = arrays[name]
    _require(isinstance(array, np.ndarray) and array.dtype.type is kind and array.ndim == len(shape), name)
    _require(all(wanted in (None, size) for wanted, size in zip(shape, array.shape, strict=True)), name)
    if array.dtype.kind == "f":
        numbers = array[~np.isneginf(array)] if name.endswith("intercepts") else array
        _require(np.all(np.abs(numbers) <= _LARGEST_VALUE), name)
    return array


def _read(card: ModelCard, templates: tuple[Template, ...], arrays: Mapping[str, _Array]) -> Model:
    _require(card.verdict in card.views, "the verdict's view")
    _require({view.learner for view in card.views.values()} == {card.learner}, "the views' learner")
    _require(len(templates) == len(card.authors), _TEMPLATES)
    _require(card.disguised_above is None or set(card.views) == set(Form), "disguised_above")
    for view in card.views.values():
        _require(all(max(cell[:2]) < len(card.authors) for cell in view.confusion), "confusion")
        _require(sum(count for *_, count in view.confusion) in (0, card.files), "confusion")
    read_scorer = _read_forest if card.learner is Learner.FOREST else _read_linear
    folds = _array(arrays, "folds", np.uint8, card.files)
    _require(folds.max() < card.folds, "folds")
    fingerprints = Fingerprints(
        _array(arrays, "fingerprints/sketches", np.uint16, card.files, SKETCH_LENGTH),
        _array(arrays, "fingerprints/sizes", np.uint32, card.files),
    )
    scorers = {
        form: tuple(
            read_scorer(arrays, f"{form}/{number}", len(card.authors)) for number in range(card.folds + 1)
        )
        for form in card.views
    }
    base = _array(arrays, "base", np.uint32, None)
    return Model(card, scorers, fingerprints, folds, base, templates, _read_prevalence(arrays, card))


def _read_prevalence(arrays: Mapping[str, _Array], card: ModelCard) -> Prevalence:
    if not card.habits:
        return Prevalence.of([], np.zeros(0, np.intp), len(card.authors))
    habits = _array(arrays, "habits/habits", np.uint32, None)
    starts = _array(arrays, "habits/starts", np.uint32, len(habits) + 1)
    authors = _array(arrays, "habits/authors", np.uint16, int(starts[-1]))
    counts = _array(arrays, "habits/counts", np.uint32, len(authors))
    files = _array(arrays, "habits/files", np.uint32, len(card.authors))
    _require(np.all(starts[1:] >= starts[:-1]) and np.all(authors < len(files)), "habits")
    _require(files.sum() == card.files and np.all(counts <= files[authors]), "habits")
    return Prevalence(habits, starts, authors, counts, files)


def _read_linear(arrays: Mapping[str, _Array], prefix: str, authors: int) -> Linear:
    vocabulary = _array(arrays, f"{prefix}/vocabulary", np.uint32, None)
    _require(np.all(vocabulary[1:] > vocabulary[:-1]), f"{prefix}/vocabulary")
    intercepts = _array(arrays, f"{prefix}/intercepts", np.float32, authors)
    _require(np.isfinite(intercepts).any(), f"{prefix}/intercepts")
    return Linear(
        vocabulary,
        _array(arrays, f"{prefix}/scales", np.float32, len(vocabulary)),
        _read_weights(arrays, f"{prefix}/weights", len(vocabulary), authors),
        intercepts,
        _array(arrays, f"{prefix}/offsets", np.float32, authors),
        _read_weights(arrays, f"{prefix}/profiles", len(vocabulary), authors),
        _array(arrays, f"{prefix}/masses", np.float32, authors),
        _array(arrays, f"{prefix}/cohesion", np.float32, authors),
    )


def _read_forest(arrays: Mapping[str, _Array], prefix: str, authors: int) -> Forest:
    keys, columns = (
        _array(arrays, f"{prefix}/{name}", np.uint32, None) for name in ("rarity/keys", "columns")
    )
    rights = _array(arrays, f"{prefix}/rights", np.uint32, None)
    roots, tested = (
        _array(arrays, f"{prefix}/roots", np.uint32, None),
        _array(arrays, f"{prefix}/tested", np.uint32, len(rights)),
    )
    # Branches lead only onward, so every walk ends.
    branches = np.flatnonzero(rights)
    _require(np.all((branches < rights[branches]) & (rights[branches] < len(rights))), f"{prefix}/rights")
    _require(roots.max() < len(rights) and tested.max() < len(columns), prefix)
    is_learned = _array(arrays, f"{prefix}/is_learned", np.bool_, authors)
    _require(is_learned.any(), f"{prefix}/is_learned")
    return Forest(
        Rarity(keys, _array(arrays, f"{prefix}/rarity/weights", np.float32, len(keys))),
        columns,
        roots,
        tested,
        _array(arrays, f"{prefix}/thresholds", np.float32, len(rights)),
        rights,
        _read_weights(arrays, f"{prefix}/votes", len(rights), authors),
        is_learned,
    )


def _read_weights(
    arrays: Mapping[str, _Array], prefix: str, features: int, author_count: int
) -> SparseWeights:
    starts = _array(arrays, f"{prefix}/starts", np.uint32, features + 1)
    authors = _array(arrays, f"{prefix}/authors", np.uint16, int(starts[-1]))
    _require(np.all(starts[1:] >= starts[:-1]) and np.all(authors < author_count), prefix)
    return SparseWeights(starts, authors, _array(arrays, f"{prefix}/values", np.float16, len(authors)))
