"""Nothing is lost: the originals, `--undo` and `--output-dir`."""

import stat

import pytest

import np_core
from np_core import NpError
from np_core.exposure import originals
from tests.exposure.test_fix import SAVED_AS
from tests.repositories import write_files
from tests.support import cli, cli_json, unwrapped

CODE = """#include <stdio.h>
// I still have to call this one, caf\u00e9.
static int later(void) { return 7; }
int main(void) { puts("hi"); return 0; }
"""


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("NP_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


@pytest.fixture
def work(tmp_path, state, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "work", {"a.c": CODE, "more/b \udce9.c": CODE}))
    return tmp_path / "work"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("saved", ["plain", "windows", "utf-16"])
def test_undo_brings_back_every_byte(work, saved):
    (work / "a.c").write_bytes(SAVED_AS[saved](CODE))
    (work / "a.c").chmod(0o640)
    before = contents(work)
    assert "To undo that: np-cli fix . --undo" in cli("fix", ".", "--hide").stdout
    assert contents(work).keys() == before.keys()
    assert not any(b"later" in content for content in contents(work).values())
    assert "Restored 2 files." in cli("fix", ".", "--undo").stdout
    assert contents(work) == before and stat.S_IMODE((work / "a.c").stat().st_mode) == 0o640
    assert "no fix to undo" in cli("fix", ".", "--undo", status=2).stderr


def test_only_the_user_can_read_the_originals(work, state):
    np_core.fix("a.c", hide=True)
    kept = [state / "originals", *(state / "originals").rglob("*")]
    assert CODE.encode() in contents(state).values()
    assert {stat.S_IMODE(path.stat().st_mode) for path in kept} == {0o700, 0o600}


def test_a_file_that_changed_since_stays_and_its_original_is_named(work):
    np_core.fix(".", hide=True)
    edited = (work / "a.c").read_text() + "int more;\n"
    (work / "a.c").write_text(edited)
    changed, other = cli_json("fix", ".", "--undo", status=2)["files"]
    assert (changed["restored"], other["restored"], (work / "a.c").read_text()) == (False, True, edited)
    assert (work / changed["original"]).read_text() == CODE
    assert "it has changed since the fix" in cli("fix", "a.c", "--undo", status=2).stdout


def test_each_undo_goes_one_fix_back(work):
    np_core.fix("a.c", hide=True, keep_comments=True)
    first = (work / "a.c").read_text()
    np_core.fix("a.c", hide=True)
    assert len({CODE, first, (work / "a.c").read_text()}) == 3
    for expected in (first, CODE):
        assert [file.restored for file in np_core.undo_fix(work).files] == [True]
        assert (work / "a.c").read_text() == expected


def test_nothing_is_written_unless_its_original_is_kept(work, state):
    state.write_text("")
    before = contents(work)
    with pytest.raises(NpError, match="NP_STATE_DIR"):
        np_core.fix(".", hide=True)
    assert contents(work) == before


def test_the_oldest_originals_make_room_but_never_those_of_this_run(work, monkeypatch):
    monkeypatch.setattr(originals, "ROOM", 10_000)
    first, second = np_core.fix(".", hide=True).files
    assert first.fixes and "no room" in second.reason
    assert (work / second.path).read_text() == CODE
    np_core.fix("more", hide=True)
    assert [kept.path.parent.name for kept in originals.kept_originals()] == ["more"]


def test_output_dir_gets_copies_and_the_files_stay(work):
    write_files(work, {"broken.c": "int main(void) { return ; ; nothing }"})
    before = contents(work)
    for _ in range(2):
        report = cli("fix", ".", "--hide", "--output-dir", "public").stdout
        assert "Wrote 2 files to public, 2 with fixes." in unwrapped(report)
    copies = contents(work / "public")
    assert {path.as_posix() for path in copies} == {"a.c", "more/b \udce9.c"}
    assert not any(b"later" in content for content in copies.values())
    assert before.items() <= contents(work).items()


def test_a_file_in_the_way_of_a_copy_can_be_restored(work, tmp_path):
    write_files(tmp_path / "public", {"a.c": "my only copy"})
    np_core.fix("a.c", hide=True, output_dir=tmp_path / "public")
    assert "main" in (tmp_path / "public" / "a.c").read_text()
    np_core.undo_fix(tmp_path / "public")
    assert (tmp_path / "public" / "a.c").read_text() == "my only copy"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--output-dir", "."], "would overwrite"),
        (["--output-dir", "public", "--diff"], "not both"),
        (["--undo", "--hide"], "--undo takes only"),
    ],
)
def test_options_that_do_not_fit_are_refused(work, options, message):
    before = contents(work)
    assert message in cli("fix", ".", *options, status=2).stderr
    assert contents(work) == before
