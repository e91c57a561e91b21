"""With one past file each, the class shows how low an honest fit may be."""

import random
from dataclasses import replace

import pytest

import np_core
from benchmarks.code_jam import corpus_folder
from np_core.analysis.selection import select
from np_core.scanning.claims import Check
from np_core.scanning.class_bar import seems_disguised_by_habit, without_loose_name
from np_core.scanning.pipeline import Request, make_report
from np_core.scanning.report import Command
from tests.repositories import write_files

STUDENTS, CHEATS = 30, 6  # the bar needs a dozen students whose work fits


@pytest.fixture(scope="module")
def one_file_each(code_jam, tmp_path_factory):
    authors = random.Random(0).sample(sorted(corpus_folder(code_jam).iterdir()), STUDENTS + CHEATS)
    works = [[path.read_bytes() for path in sorted(author.iterdir())[:2]] for author in authors]
    past = {f"past/s{n}/a.cpp": works[n][0] for n in range(STUDENTS)}
    new = {f"in/s{n}/a.cpp": works[n + STUDENTS * (n < CHEATS)][1] for n in range(STUDENTS)}
    folder = write_files(tmp_path_factory.mktemp("class"), past | new)
    return folder / "in", np_core.train(folder / "past").model


def test_a_steady_class_shows_more_outsiders_than_one_file_alone_can(one_file_each):
    folder, model = one_file_each
    together = {
        claim.claimed for claim in np_core.scan(folder, model=model).claims if claim.check == "mismatch"
    }
    cheats = {f"s{n}" for n in range(CHEATS)}
    alone = {it for it in cheats if np_core.scan(folder / it, model=model).claims[0].check == "mismatch"}
    assert alone < together <= cheats


def test_a_classmate_is_named_only_with_a_mismatch(one_file_each):
    folder, model = one_file_each
    file = replace(np_core.scan(folder / "s9", model=model).files[0], author="s8")
    names = {check: without_loose_name(replace(file, check=check), model.card).author for check in Check}
    assert names == {Check.MISMATCH: "s8", Check.INCONCLUSIVE: None, Check.CONSISTENT: None}


@pytest.mark.parametrize(("marked", "is_habit"), [(3, False), (4, True)])
def test_a_mark_on_over_a_tenth_of_the_class_is_its_habit(one_file_each, marked, is_habit):
    folder, model = one_file_each
    request = Request(Command.SCAN, select([folder], may_be_class=True), model=model)
    files = [
        replace(file, result=replace(file.result, possibly_disguised=number < marked))
        for number, file in enumerate(make_report(request, np_core.Settings(), None).entries)
    ]
    assert seems_disguised_by_habit(files) is is_habit
