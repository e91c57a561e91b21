"""Seeded samples of the full measurements in `benchmarks/` and `models/`."""

import random
import shutil
from collections import Counter
from itertools import islice

import pytest

import np_core
from benchmarks.behaviour import compare_all
from benchmarks.code_jam import CHALLENGE, corpus_folder, source_files
from benchmarks.disguises import reformatted
from benchmarks.moves import UNDONE_BY, behaviour, play_files
from benchmarks.normal_form import check_file
from benchmarks.running import Runner
from np_core.attacks.modes import Mode
from np_core.rewrite.moves.template import Template
from np_core.system.workers import run_isolated
from tests.repositories import write_files
from tests.support import parsed


def test_normal_form_is_stable_and_its_order_falls(code_jam):
    files = source_files(code_jam, sample=30, seed=1)
    results = dict(zip(files, run_isolated(check_file, files, np_core.Settings().workers, 600), strict=True))
    failures = Counter(failure for result in results.values() for failure in result.failures)
    assert failures <= Counter({"normalizing twice, strict": 1})
    assert sum(result.problem is not None for result in results.values()) <= 1


def test_normal_form_behaves_the_same(code_jam, tmp_path):
    results = compare_all(code_jam, source_files(code_jam, sample=16, seed=2), tmp_path)
    tested = [result for result in results if not result.excluded]
    assert len(tested) >= 13
    assert all(result.compiles for result in tested)
    assert sum(result.difference is not None for result in tested) <= 1


@pytest.fixture(scope="module")
def some_authors(code_jam, tmp_path_factory):
    folder = tmp_path_factory.mktemp("authors")
    for author in random.Random(3).sample(sorted(corpus_folder(code_jam).iterdir()), 30):
        shutil.copytree(author, folder / author.name, copy_function=shutil.copyfile)
    return folder


@pytest.fixture(scope="module")
def their_model(some_authors):
    return np_core.train(some_authors, settings=np_core.Settings(group=CHALLENGE)).model


def test_flipping_the_main_view_gives_no_unmarked_wrong_name(some_authors, their_model, tmp_path):
    files = random.Random(6).sample(sorted(some_authors.glob("*/*.cpp")), 60)
    assert sum(file.possibly_disguised for file in np_core.scan(files, model=their_model).files) <= 3
    attacks = (np_core.attack(path, model=their_model, mode="full", budget=150) for path in files)
    flipped = list(islice((attack for attack in attacks if attack.success), 3))
    assert len(flipped) == 3
    for attack in flipped:
        (path := tmp_path / "attacked.cpp").write_text(attack.text)
        (file,) = np_core.scan(path, model=their_model).files
        assert file.possibly_disguised or file.author in (None, attack.before)


def test_authors_are_told_apart(some_authors):
    evaluation = np_core.evaluate(some_authors, settings=np_core.Settings(group=CHALLENGE))
    assert len(evaluation.views["standard"].folds) == 8
    assert evaluation.views["standard"].accuracy >= 0.94
    assert evaluation.views["raw"].accuracy >= 0.98
    assert evaluation.views["strict"].accuracy >= 0.65


def test_random_sequences_keep_normal_forms_and_behaviour(code_jam, tmp_path):
    templates = [Template.of(parsed(path.read_bytes()).tree) for path in source_files(code_jam, 10, seed=4)]
    paths = source_files(code_jam, sample=30, seed=5)
    played = play_files(paths, templates, seed=5)
    for mode in UNDONE_BY:
        assert sum(found.is_invariant(mode) for found in played) >= 0.95 * len(paths)
    texts = {path: it.disguises[Mode.WIDE].text for path, it in zip(paths[::3], played[::3], strict=True)}
    report = behaviour(Runner(tmp_path), code_jam, texts)
    assert report["tested"] >= 8
    assert set(report["differences"]) <= {"8294486_5654117850546176_tdang33.cpp"}  # it reads an unset `b`


def test_a_formatter_neither_takes_the_lead_away_nor_raises_the_mark(some_authors, their_model, tmp_path):
    files = random.Random(7).sample(sorted(some_authors.glob("*/*.cpp")), 30)
    formatted = write_files(
        tmp_path / "new", {f"{it.parent.name}/{it.name}": reformatted(it.read_bytes()) for it in files}
    )
    results = np_core.scan(formatted, model=their_model).files
    assert sum(file.candidates[0].author == file.claimed for file in results) >= 27
    assert sum(file.check == "consistent" for file in results) >= 18
    assert sum(file.possibly_disguised or file.check == "mismatch" for file in results) <= 2
