"""The model file: a zip of NumPy arrays and two JSON documents. It holds no code, and is validated."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from np_core.features.extraction import Learner
from np_core.features.fingerprints import SKETCH_LENGTH, Fingerprints
from np_core.model.model import Model, ModelCard
from np_core.model.prevalence import Prevalence
from np_core.model.scorer_arrays import checked, flatten, read_scorer, require
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system.atomic import replacing
from np_core.system.errors import NpError, first_problem

FORMAT_VERSION = 2  # adds the LSTM. Other models are written as format 1, which earlier releases open.

_CARD = "model.json"
_TEMPLATES = "templates.json"
_TEMPLATE_LIST = TypeAdapter(tuple[Template, ...])
_MAX_UNPACKED_BYTES = 4 << 30
_Array = NDArray[Any]


def save_model(model: Model, path: Path | str) -> None:
    arrays = flatten("fingerprints", model.fingerprints) | flatten("habits", model.prevalence)
    arrays["folds"], arrays["base"] = model.folds, model.base_shingles
    for form, scorers in model.scorers.items():
        for number, scorer in enumerate(scorers):
            arrays |= flatten(f"{form}/{number}", scorer)
    card = {"format": 2 if model.card.learner is Learner.LSTM else 1, **model.card.model_dump(mode="json")}
    with replacing(Path(path)) as temporary, zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED) as archive:
        # Opening a member by name gives it a fixed date, so the same model is the same bytes.
        with archive.open(_CARD, "w") as member:
            member.write(json.dumps(card, indent=1).encode())
        with archive.open(_TEMPLATES, "w") as member:
            member.write(_TEMPLATE_LIST.dump_json(model.templates))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load_model(path: Path | str) -> Model:
    path = Path(path)
    if not path.is_file():
        raise NpError(f"There is no model file at {path}. Make one with: np-cli train SOURCE --output {path}")
    try:
        with zipfile.ZipFile(path) as members, np.load(path, allow_pickle=False) as archive:
            require(sum(member.file_size for member in members.infolist()) <= _MAX_UNPACKED_BYTES, "its size")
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


def _read(card: ModelCard, templates: tuple[Template, ...], arrays: Mapping[str, _Array]) -> Model:
    require(card.verdict in card.views, "the verdict's view")
    require({view.learner for view in card.views.values()} == {card.learner}, "the views' learner")
    require(len(templates) == len(card.authors), _TEMPLATES)
    require(card.disguised_above is None or set(card.views) == set(Form), "disguised_above")
    for view in card.views.values():
        require(all(max(cell[:2]) < len(card.authors) for cell in view.confusion), "confusion")
        require(sum(count for *_, count in view.confusion) in (0, card.files), "confusion")
    folds = checked(arrays, "folds", np.uint8, card.files)
    require(folds.max() < card.folds, "folds")
    fingerprints = Fingerprints(
        checked(arrays, "fingerprints/sketches", np.uint16, card.files, SKETCH_LENGTH),
        checked(arrays, "fingerprints/sizes", np.uint32, card.files),
    )
    scorers = {
        form: tuple(
            read_scorer(card.learner, arrays, f"{form}/{number}", len(card.authors))
            for number in range(card.folds + 1)
        )
        for form in card.views
    }
    base = checked(arrays, "base", np.uint32, None)
    return Model(card, scorers, fingerprints, folds, base, templates, _read_prevalence(arrays, card))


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
