"""Exposure counts readers who format or hide both sides, and says what it comes from."""

import io
import json
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest
from clang_format import get_executable

import np_core
from np_cli.output.exposure_format import exposure_lines
from np_core import Settings
from np_core.exposure.findings import without_quotes
from np_core.model.model_file import model_bytes, read_model
from np_core.reporting.exposure_words import reader_sentence
from np_core.system.serialization import to_json
from tests.support import EXAMPLES


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """One person's files, with another of theirs as it is written, formatted and hidden."""
    folder = tmp_path_factory.mktemp("desk")
    shutil.copytree(EXAMPLES / "corpus" / "contest", folder / "corpus" / "me")
    for state in ("written", "formatted", "hidden"):
        (folder / state).mkdir()
        shutil.copy(folder / "corpus" / "me" / "brackets.cpp", folder / state / "new.cpp")
    (folder / "corpus" / "me" / "brackets.cpp").unlink()
    subprocess.run([get_executable("clang-format"), "-i", folder / "formatted" / "new.cpp"], check=True)
    return folder


@pytest.fixture(scope="module")
def mine(desk):
    return Settings(mine=desk / "corpus" / "me")


@pytest.fixture(scope="module")
def hiding(desk, mine):
    (fixed,) = np_core.fix(desk / "hidden", hide=True, settings=mine).files
    return fixed


@pytest.fixture(scope="module")
def model(desk):
    return np_core.train(desk / "corpus").model


@pytest.fixture(scope="module")
def earlier_model(model):
    """As a release wrote it that had no profiles of hidden files."""
    with (
        zipfile.ZipFile(io.BytesIO(model_bytes(model))) as new,
        zipfile.ZipFile(file := io.BytesIO(), "w") as old,
    ):
        card = json.loads(new.read("model.json"))
        del card["hidden"]
        old.writestr("model.json", json.dumps(card))
        for name in new.namelist():
            if name != "model.json" and not name.startswith("hidden/"):
                old.writestr(name, new.read(name))
    return read_model(file.getvalue(), is_checked=False)


def exposure_of(path, **options):
    (file,) = np_core.scan([path], **options).files
    return file.exposure


def test_a_hidden_file_has_the_exposure_of_a_reader_who_hides_the_known_ones_too(desk, mine, hiding):
    np_core.fix(sorted(mine.mine.iterdir())[:3], hide=True, output_dir=desk / "theirs", settings=mine)
    theirs = exposure_of(desk / "hidden", settings=Settings(mine=desk / "theirs"))
    assert hiding.after.reader == "hides-both" and hiding.after.views["raw"] < 15
    assert abs(hiding.after.score - max(theirs.views.values())) <= 15
    assert exposure_of(desk / "hidden", settings=mine) == hiding.after
    assert "hides the style of both" in reader_sentence(hiding.after)


def test_formatting_alone_gives_no_low_exposure(desk, mine, earlier_model):
    for options in ({"settings": mine}, {"model": earlier_model}):
        assert exposure_of(desk / "formatted", **options).readers["formats-both"] > 85


def test_a_model_file_stands_in_for_that_reader_and_holds_no_known_text(desk, hiding, model):
    saved = read_model(model_bytes(model), is_checked=False)
    exposure = exposure_of(desk / "hidden", model=saved)
    assert (exposure.reader, exposure.score) == ("hides-both", hiding.after.score)
    assert not saved.known_files
    assert {line.known for reason in exposure.reasons for line in reason.lines} == {None}


def test_an_earlier_model_gives_no_all_clear(desk, hiding, earlier_model):
    exposure = exposure_of(desk / "hidden", model=earlier_model)
    assert "hides-both" not in exposure.readers and "They may get far more" in reader_sentence(exposure)
    (fixed,) = np_core.fix(desk / "written", hide=True, write=False, model=earlier_model).files
    assert fixed.after.reader == "hides-both" and fixed.after.score > 85


def test_the_channels_add_up_and_quote_true_lines_from_both_sides(desk, mine):
    exposure = exposure_of(desk / "written", settings=mine)
    assert {reason.channel for reason in exposure.reasons} == {"layout", "names", "comments", "structure"}
    assert sum(reason.points for reason in exposure.reasons) == pytest.approx(exposure.score, abs=0.3)
    own = (desk / "written" / "new.cpp").read_text().splitlines()
    for reason in exposure.reasons:
        first = reason.lines[0]
        known = (mine.mine / first.known.path).read_text().splitlines()
        assert first.text.split() == own[first.line - 1].split()
        assert first.known.text.split() == known[first.known.line - 1].split()
    (of_macros,) = [reason for reason in exposure.reasons if reason.channel == "comments"]
    assert of_macros.lines[0].text.startswith("#define")
    shown = "\n".join(line.plain for line in exposure_lines(exposure))
    assert "To lower it, format" in shown and max(map(len, shown.splitlines())) <= 100


def test_a_file_is_not_quoted_as_its_own_likeness(mine):
    (fixed,) = np_core.fix(mine.mine / "gcd_list.cpp", write=False, settings=mine).files
    exposure = fixed.before
    paths = {line.known.path for reason in exposure.reasons for line in reason.lines if line.known}
    assert paths and "gcd_list.cpp" not in paths


def test_the_quotes_can_be_removed(desk, mine):
    exposure = exposure_of(desk / "written", settings=mine)
    bare = without_quotes(exposure)
    assert b"#define" in to_json(exposure) and b".cpp" in to_json(exposure)
    assert b"#define" not in to_json(bare) and b".cpp" not in to_json(bare)
    assert replace(bare, reasons=()) == replace(exposure, reasons=())
