"""Whose work a file's scores are set against, and what a whole class shows of its model."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import np_core
from benchmarks.code_jam import corpus_folder
from benchmarks.disguises import reformatted
from np_core.analysis.analyser import Status
from np_core.features.tasks import NO_TASK, find_tasks
from np_core.model.common.odds import posterior
from np_core.scanning.claims import Evidence
from np_core.scanning.class_bar import accuracy_in, weakness_of, with_class_bar
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import FileResult
from tests.repositories import write_files

STUDENTS = 12


def solution(task, writer):
    """Has a fifth of its features from its task, and a fifth from its writer."""
    unique = 1_000_000 + 10_000 * task + 100 * writer + np.arange(60)
    return np.concatenate([100 * task + np.arange(20), 100_000 + 100 * writer + np.arange(20), unique])


def tasks_of(pairs):
    files = [solution(task, writer).astype(np.uint32) for task, writer in pairs]
    return find_tasks(
        files, np.array([writer for _, writer in pairs]), lambda features: np.ones(len(features))
    ).tolist()


def test_tasks_are_found_by_what_different_people_share():
    found = tasks_of([*((task, writer) for task in (0, 1) for writer in range(9)), (2, 0)])
    assert (set(found[:9]), set(found[9:18]), found[18]) in [({0}, {1}, NO_TASK), ({1}, {0}, NO_TASK)]


def test_one_person_s_project_is_no_task():
    project = [(0, 0)] * 20 + [(0, writer) for writer in range(1, 9)]
    assert set(tasks_of(project)) == {NO_TASK}


@pytest.fixture(scope="module")
def contestants(code_jam, tmp_path_factory):
    """A model of one challenge, and each of its students' files for all of them."""
    authors = random.Random(1).sample(sorted(corpus_folder(code_jam).iterdir()), 2 * STUDENTS)
    works = [[path.read_bytes() for path in sorted(author.iterdir())] for author in authors]
    past = {f"s{n}/a.cpp": works[n][0] for n in range(STUDENTS)}
    return np_core.train(write_files(tmp_path_factory.mktemp("past"), past)).model, works


def test_a_class_is_set_against_its_task_and_a_lone_file_against_the_corpus(contestants, tmp_path):
    model, works = contestants
    write_files(tmp_path, {f"s{n}/a.cpp": works[n][1] for n in range(STUDENTS)})
    files = np_core.scan(tmp_path, model=model).files
    assert {file.cohort for file in files} <= {"task", "batch"}
    assert sum(file.cohort == "task" for file in files) >= 8
    assert [file.cohort for file in np_core.scan(tmp_path / "s0", model=model).files] == ["corpus"]


def test_a_few_authors_leave_only_the_crowd(model):
    assert model.card.answer.combination.cohort == "crowd"


def test_a_formatter_that_the_whole_class_took_up_accuses_no_one(contestants, tmp_path):
    model, works = contestants
    write_files(tmp_path, {f"s{n}/a.cpp": reformatted(works[n][1]) for n in range(STUDENTS)})
    assert "mismatch" not in [claim.check for claim in np_core.scan(tmp_path, model=model).claims]


def class_of(probabilities):
    """Has a file for each row, claimed by the author of that number."""
    return [
        ScannedFile(FileResult(f"{n}", Status.OK, None), Path(), "", "", evidence=Evidence(row, row, n, None))
        for n, row in enumerate(probabilities)
    ]


def test_a_class_is_told_if_its_check_would_catch_little(contestants):
    model, _ = contestants
    is_own = np.eye(STUDENTS, dtype=bool)
    steady, unsettled = np.where(is_own, 0.99, 1e-9), np.where(is_own, 0.02, 0.01)
    assert weakness_of(class_of(steady), model.card) is None
    assert "Only about 0% of work by someone else" in weakness_of(class_of(unsettled), model.card)


def test_what_a_class_would_catch_is_reckoned_for_writers_whom_the_model_lacks(contestants):
    """The others fit too well to be accused, unless the writer's own ratio is held against them."""
    model, _ = contestants
    ratios = np.where(np.eye(STUDENTS, dtype=bool), 1e6, 200 * model.card.answer.mismatch_below)
    files = class_of(posterior(np.log(ratios)))
    assert "Only about 0% of work by someone else" in weakness_of(files, model.card)


@pytest.mark.parametrize(("weakest", "check"), [(5_000, "mismatch"), (5, "inconclusive")])
def test_only_a_steady_class_makes_a_weak_misfit_a_mismatch(model, weakest, check):
    card = replace(model.card, joint=replace(model.card.joint, mismatch_below=1e-4))
    own = [0.2, *[weakest] * 4, *[5_000] * 15]
    files = class_of(posterior(np.log(np.diag(own) + 0.01)))
    assert with_class_bar(files, card)[0].result.check == check


def test_a_class_s_accuracy_is_the_share_whose_claimed_author_comes_first():
    first = [*range(9), 0, 0, 0]
    assert accuracy_in(class_of(0.9 * np.eye(STUDENTS)[first])) == 0.75
    assert accuracy_in(class_of(0.9 * np.eye(5))) is None
