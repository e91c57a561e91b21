"""Exposure, attacks and hooks for one person, with the crowd as the rival."""

import shutil

import pytest

from tests.comparing.test_compare import OTHER_CONTESTANT
from tests.editing import until
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, QUESTIONED, by_name, cli, cli_json

CONTEST = EXAMPLES / "corpus" / "contest"


@pytest.fixture
def desk(tmp_path):
    shutil.copytree(CONTEST, tmp_path / "old")
    (tmp_path / "old" / "brackets.cpp").rename(tmp_path / "new.cpp")
    return write_files(tmp_path, {"other.cpp": OTHER_CONTESTANT})


def test_own_file_links_and_strangers_files_do_not(desk):
    strangers = "other.cpp", QUESTIONED / "modern.cpp", QUESTIONED / "textbook.cpp"
    own, *others = cli_json("scan", "new.cpp", *strangers, "--mine", "old", cwd=desk)["files"]
    assert (own["author"], own["exposure"]["is_user"], own["claimed"]) == ("you", True, None)
    assert own["exposure"]["score"] > 90 and list(own["exposure"]["views"]) == ["raw", "standard", "strict"]
    assert "of your 5 files and" in own["findings"][0]["message"]
    assert [(it["author"], it["exposure"]["score"] < 10) for it in others] == [(None, True)] * 3


def test_one_friend_does_not_make_strangers_look_like_you(tmp_path):
    for style in ("contest", "textbook"):
        shutil.copytree(EXAMPLES / "corpus" / style, tmp_path / "two" / style)
    write_files(tmp_path, {"a.cpp": OTHER_CONTESTANT})
    report = cli_json(
        "scan", "a.cpp", EXAMPLES / "corpus/classic-c", "--train-on=two", "--author=contest", cwd=tmp_path
    )
    assert max(file["exposure"]["score"] for file in report["files"]) < 10


def test_a_file_never_links_to_itself(desk):
    result = cli("scan", "new.cpp", "--mine", "new.cpp", "--max-exposure=50", cwd=desk)
    assert "No exposure for 1 file" in result.stdout and "nothing to judge" in result.stderr
    assert "no other file" in cli("attack", "new.cpp", "--mine", "new.cpp", cwd=desk, status=2).stderr


def test_the_setting_serves_fix_and_the_hook_s_limit(desk):
    write_files(desk, {"np.toml": 'mine = "old"\nmax-exposure = 50'})
    assert "Exposure" in cli("scan", "--hook", "new.cpp", cwd=desk, status=1).stdout
    (file,) = cli_json("fix", "new.cpp", cwd=desk)["files"]
    assert file["after"]["views"]["raw"] < file["before"]["views"]["raw"]
    assert "not both" in cli("scan", "--mine=old", "--train-on=old", cwd=desk, status=2).stderr


def test_the_word_you_is_no_name(desk):
    write_files(desk, {"new.cpp": "// thank you\n" + (desk / "new.cpp").read_text()})
    (file,) = cli_json("scan", "new.cpp", "--mine=old", cwd=desk)["files"]
    assert "identity" not in [finding["rule"] for finding in file["findings"]]


def test_attacks_give_the_file_to_the_crowd(desk):
    attack = cli_json("attack", "new.cpp", "--mine=old", cwd=desk)
    assert (attack["success"], attack["before"], attack["after"]) == (True, "you", "the crowd")
    assert attack["candidates_after"][0]["probability"] <= 0.5 < attack["candidates_before"][0]["probability"]
    options = "--mine=old", "--mode=matched", "--budget=20", "--pseudonymize", "--also=html=report.html"
    (file,) = cli_json("robustness", "new.cpp", *options, cwd=desk)["files"]
    assert file["views"]["standard"]["result"] == "held"
    assert (
        "your own files"
        in cli("attack", "new.cpp", "--mine=old", "-o", "old/gcd_list.cpp", cwd=desk, status=2).stderr
    )


def test_a_repository_of_one_s_own_needs_no_setting(desk):
    repository = Repository.create(desk / "old")
    repository.git("config", "user.name", "author-a")
    repository.commit("author-a")
    shutil.copy(desk / "new.cpp", desk / "old")
    exposure = by_name(cli_json("scan", cwd=desk / "old"))["new.cpp"]["exposure"]
    assert (exposure["author"], exposure["is_user"]) == ("author-a", True) and exposure["score"] > 90


async def test_the_editor_s_option(connect, desk):
    session = await connect(desk, settings={"mine": "old"})
    buffer = session.open(desk / "new.cpp", (desk / "new.cpp").read_text())
    await until(
        lambda: any("of your 5 files" in it.message for sent in session.published for it in sent.diagnostics)
    )
    assert "against your other code" in await buffer.lens()


def test_fix_gives_a_copy_of_your_own_file_the_highest_exposure(desk):
    shutil.copy(desk / "old" / "gcd_list.cpp", desk / "shared.cpp")
    (file,) = cli_json("fix", "shared.cpp", "--mine=old", "--diff", cwd=desk)["files"]
    assert file["before"]["score"] == 100 and "copy" in file["before"]["note"]
    (own,) = cli_json("fix", "old/gcd_list.cpp", "--mine=old", "--diff", cwd=desk)["files"]
    assert own["before"]["note"] is None


def test_a_template_makes_no_program_a_copy_of_another():
    folder = EXAMPLES / "corpus" / "contest"
    report = cli_json("scan", folder / "gcd_list.cpp", "--mine", folder)
    assert report["shared_code"] == [] and report["files"][0]["exposure"]["reasons"]


def test_no_warning_shows_a_path_of_your_other_projects(desk):
    write_files(desk, {"old/nightjar/tiny.h": "int tiny;\n"})
    warnings = " ".join(cli_json("scan", "new.cpp", "--mine=old", "--pseudonymize", cwd=desk)["warnings"])
    assert "left out 1" in warnings and "nightjar" not in warnings
