"""Seeded properties of positions and of the model file. Those of lowering are with the front end's tests."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pygls.workspace import PositionCodec

import np_core
from np_core.model.linear.centroids import Centroids
from np_core.model.scorer_arrays import flatten
from np_core.system.text import decode, position
from np_lsp.buffers import Snapshot

PIECES = ["a", "word", " ", "\t", "\f", "é", "漢", "😀", "\u2028", "\n", "\r\n"]
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def random_text(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(40)))


def before(text, place, encoding):
    """What an editor finds in front of a position."""
    codec, width = UNITS[encoding]
    lines = text.split("\n")
    start = lines[place.line].encode(codec)[: place.character * width].decode(codec)
    return "\n".join([*lines[: place.line], start])


@pytest.mark.parametrize("encoding", UNITS)
def test_offsets_become_the_editor_s_positions_and_edits_give_the_new_text(encoding):
    chance = random.Random(encoding)
    for _ in range(300):
        written, wanted = chance.choice(["", "\ufeff"]) + random_text(chance), random_text(chance)
        snapshot = Snapshot("file:///a.cpp", Path("a.cpp"), 1, written, PositionCodec(encoding))
        analysed = decode(snapshot.content)
        offset = chance.randint(0, len(analysed))
        place = snapshot.range_of((offset, offset)).start
        assert decode(before(written, place, encoding).encode()) == analysed[:offset]
        lines = analysed[:offset].split("\n")
        assert position(analysed, offset) == (place.line + 1, len(lines[-1]) + 1)
        edited = written
        for edit in reversed([*snapshot.edits_to(wanted)]):
            start, end = (len(before(written, at, encoding)) for at in (edit.range.start, edit.range.end))
            edited = edited[:start] + edit.new_text + edited[end:]
        assert edited == wanted


@pytest.mark.parametrize("seed", range(5))
def test_any_model_comes_back_from_its_file_whole(model, tmp_path, seed):
    chance, numbers = random.Random(seed), np.random.default_rng(seed)

    def shaken(scorer):
        if isinstance(scorer, Centroids):
            return replace(scorer, authors=numbers.permutation(scorer.authors))
        values = numbers.integers(1, 256, scorer.weights.values.shape, np.uint8)
        files = numbers.choice(np.float32([0, 1, 10]), scorer.files.shape)
        return replace(scorer, weights=replace(scorer.weights, values=values), files=files)

    authors = tuple(f'{number}"\\{random_text(chance)}' for number in range(len(model.card.authors)))
    scorers = {form: tuple(map(shaken, found)) for form, found in model.scorers.items()}
    saved = replace(model, card=replace(model.card, authors=authors), scorers=scorers)
    np_core.save_model(saved, tmp_path / "model.npz")
    opened = np_core.load_model(tmp_path / "model.npz")
    assert (opened.card, opened.templates) == (saved.card, saved.templates)
    for form in scorers:
        np.testing.assert_equal(flatten("", opened.scorers[form]), flatten("", scorers[form]))
    assert opened.identity == saved.identity != model.identity
