"""With one past file each, the class shows how low an honest fit may be."""

import random
from dataclasses import replace

import pytest

import np_core
from benchmarks.code_jam import corpus_folder
from np_core.scanning.claims import Check
from np_core.scanning.class_bar import without_loose_name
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
