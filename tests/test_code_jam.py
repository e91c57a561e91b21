"""Seeded samples of the full measurements in `benchmarks/` and `models/`."""

import random
import shutil

import np_core
from benchmarks.behaviour import compare_all
from benchmarks.code_jam import CHALLENGE, corpus_folder, source_files
from benchmarks.normal_form import check_file
from np_core.workers import run_isolated


def test_normal_form_is_stable_and_its_order_falls(code_jam):
    files = source_files(code_jam, sample=150, seed=1)
    results = dict(zip(files, run_isolated(check_file, files, np_core.Settings().workers, 600), strict=True))
    assert {path.name: result.failures for path, result in results.items() if result.failures} == {}
    assert sum(result.problem is not None for result in results.values()) <= 1


def test_normal_form_behaves_the_same(code_jam, tmp_path):
    results = compare_all(code_jam, source_files(code_jam, sample=60, seed=2), tmp_path)
    tested = [result for result in results if not result.excluded]
    assert len(tested) >= 50
    assert all(result.compiles for result in tested)
    assert sum(result.difference is not None for result in tested) <= 1


def test_authors_are_told_apart(code_jam, tmp_path):
    for author in random.Random(3).sample(sorted(corpus_folder(code_jam).iterdir()), 30):
        shutil.copytree(author, tmp_path / author.name, copy_function=shutil.copyfile)
    evaluation = np_core.evaluate(tmp_path, settings=np_core.Settings(group=CHALLENGE))
    assert len(evaluation.views["standard"].folds) == 8
    assert evaluation.views["standard"].accuracy >= 0.94
    assert evaluation.views["raw"].accuracy >= 0.98
