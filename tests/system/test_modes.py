"""Who may read the files that we write."""

import os
import stat

import pytest

from np_core.system.atomic import replacing
from np_core.system.programs import IS_WINDOWS
from tests.classes import past_work, troubled_class
from tests.repositories import write_files
from tests.support import cli

pytestmark = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_models_keys_and_reports_are_their_owners_alone(tmp_path):
    write_files(tmp_path / "past", past_work())
    write_files(tmp_path / "in", troubled_class())
    cli("train", "past", "--output=model.npz", cwd=tmp_path)
    outputs = ("--output=report.txt", "--also=json=report.json", "--pseudonym-key=key.csv")
    cli("scan", "in", "--model=model.npz", *outputs, cwd=tmp_path)
    cli("compare", "past/Blathix Omn", "in/Blathix Omn", "--output=comparison.txt", cwd=tmp_path)
    for name in ("model.npz", "report.txt", "report.json", "key.csv", "comparison.txt"):
        assert mode_of(tmp_path / name) == 0o600, name


@pytest.mark.parametrize("name", ["report.html", "main.cpp"])
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664, 0o755])
def test_a_file_that_exists_keeps_its_mode(tmp_path, name, mode):
    path = tmp_path / name
    path.write_text("old")
    path.chmod(mode)
    with replacing(path) as temporary:
        temporary.write_text("new")
        assert mode_of(temporary) == 0o600
    assert path.read_text() == "new"
    assert mode_of(path) == mode


def test_new_source_code_has_the_usual_mode(tmp_path):
    with replacing(tmp_path / "main.cpp") as temporary:
        temporary.write_text("int main() {}")
    assert mode_of(tmp_path / "main.cpp") == 0o644
