"""A shared repository with a house style, in which no one can be named: its scan, hooks and attacks."""

import json
import random

import pytest

from np_core.analysis import analyser
from tests.classes import TASKS, work
from tests.repositories import Repository
from tests.support import by_name, cli, cli_json, unwrapped

REGULARS = ("Orvane", "Orvane", "Telmik", "Brusha")
WORDS = ("slot", "frame", "queue", "page", "entry", "block", "chunk", "token", "route", "lease")
FILES = 5
FOREIGN = {"extra/solution.cpp": "".join(work("contest", task) for task in TASKS[:3])}


def function(seed):
    """Everyone writes these alike."""
    first, second, third = random.Random(seed).sample(WORDS, 3)
    return f"""
/* Moves each {first} to its {second}. */
static int ring_{first}_{second}_{seed}(struct ring *ring_{seed}, int {third}_limit)
{{
\tint {first}_count_{seed} = 0;
\tif (ring_{seed} == nullptr || {third}_limit < {seed})
\t\treturn RING_ERR - {seed};
\twhile (ring_{seed}->{first} < {third}_limit) {{
\t\tring_{seed}->{second} += ring_{seed}->{first} % {seed + 2};
\t\tring_{seed}->{first}++;
\t\t{first}_count_{seed}++;
\t}}
\tring_{seed}->{third} = {first}_count_{seed};
\treturn {first}_count_{seed} ? RING_OK : RING_ERR;
}}
"""


HEADER = "enum { RING_OK, RING_ERR };\nstruct ring { int " + ", ".join(WORDS) + "; };\n"
OPENING = '#include "ring.h"\nusing namespace std;\n'
NEW_SUBJECT = "".join(
    f"static void play_{name}(Mixer *mixer, float volume)\n{{\n"
    f'\tSample *{name} = load(mixer, "{name}.wav");\n'
    f"\t{name}->gain = volume * mixer->master;\n\tenqueue(mixer, {name});\n}}\n\n"
    for name in ("shot", "step", "bell", "hum")
)


def grown(repository, number, seed):
    path = repository.root / f"part{number}.cpp"
    return {path.name: (path.read_text() if path.exists() else OPENING) + function(seed)}


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    repository = Repository.create(tmp_path_factory.mktemp("ring"))
    repository.commit("Orvane", {"ring.h": "#include <cstddef>\n" + HEADER})
    chance = random.Random(1)
    for seed in range(40):
        date = f"{2000 + seed // 4}-0{seed % 4 + 1}-01T12:00"
        repository.commit(chance.choice(REGULARS), grown(repository, seed % FILES, seed), date=date)
    repository.git("tag", "base")
    return repository


@pytest.fixture
def clone(upstream, tmp_path):
    repository = upstream.clone(tmp_path / "ring")
    repository.git("config", "user.name", "Telmik")
    repository.git("config", "user.email", "Telmik@example.org")
    return repository


def test_a_scan_names_no_third_person_over_a_file(clone):
    clone.commit("Orvane", FOREIGN)
    clone.git("config", "user.name", "T. under another name")
    report = cli_json("scan", cwd=clone.root)
    assert report["model"]["names_no_one"]
    files = json.dumps(report["files"])
    assert "Orvane" not in files and "Brusha" not in files
    assert not [finding for file in report["files"] for finding in file["findings"] if finding["line"] == 2]
    assert {file["exposure"]["author"] for file in report["files"] if file["exposure"]} == {"Telmik"}
    regulars = {regular["name"]: regular for regular in report["history"]["regulars"]}
    assert set(regulars) == set(REGULARS) and regulars["Telmik"]["is_user"]
    assert [commit["paths"] for commit in report["history"]["foreign"]] == [list(FOREIGN)]
    text = unwrapped(cli("scan", cwd=clone.root).stdout)
    assert text.index("Who can be told apart") < text.index("Foreign code") < text.index("Your exposure")
    hidden = cli("scan", "--pseudonymize", "--format=json", cwd=clone.root).stdout
    assert not [name for name in REGULARS if name in hidden]


def test_a_rescan_sees_foreign_code_that_was_added_since(clone):
    def foreign():
        return [commit["paths"] for commit in cli_json("scan", cwd=clone.root)["history"]["foreign"]]

    clone.git("config", "user.name", "Telmik")
    clone.stage(dict.fromkeys(FOREIGN, "int spare;\n"))
    assert foreign() == []
    clone.stage(FOREIGN)
    assert foreign() == [list(FOREIGN)]


def test_a_stranger_sees_no_ones_exposure(clone):
    clone.git("config", "user.name", "Ulmo")
    clone.git("config", "user.email", "ulmo@example.org")
    (file,) = cli_json("scan", "part1.cpp", cwd=clone.root)["files"]
    assert (file["exposure"], file["candidates"], file["claimed"]) == (None, [], None)
    said = cli("fix", "part1.cpp", "--diff", cwd=clone.root).stderr
    assert not [name for name in REGULARS if name in said]


def test_a_newcomers_code_is_checked_against_the_project(clone):
    clone.commit("Ulmo", grown(clone, 0, 100))
    clone.commit("Nuvex", FOREIGN)
    honest, foreign = cli_json("scan", "--since=base", cwd=clone.root)["commits"]
    assert (honest["check"], honest["is_tested"], honest["is_foreign"]) == ("inconclusive", True, False)
    assert (foreign["check"], foreign["is_foreign"]) == ("mismatch", True)
    text = unwrapped(cli("scan", "--since=base", cwd=clone.root).stdout)
    assert "unlike this project's" in text and not [name for name in REGULARS if name in text]


def test_commits_with_co_authors_are_not_called_moved_code(clone):
    (clone.root / "part0.cpp").rename(clone.root / "moved.cpp")
    clone.commit("Telmik", {"moved.cpp": (clone.root / "moved.cpp").read_text() + function(1)})
    clone.stage({"tiny.cpp": "int tiny;\n"})
    clone.git("commit", "--message=Add\n\nCo-authored-by: Brusha <Brusha@example.org>", author="Telmik")
    (claim,) = cli_json("scan", "--since=base", cwd=clone.root)["claims"]
    assert claim["reason"] == "all their new code has a co-author"


@pytest.mark.parametrize("command", [["scan", "--max-exposure=100"], ["robustness", "--budget=3"]])
def test_a_first_check_parses_only_what_the_request_changes(clone, command, monkeypatch):
    clone.commit("Telmik", grown(clone, 2, 101))
    parsed = set()
    make_tasks = analyser.analysis_tasks

    def noted(sources, *others):
        parsed.update(source.path.name for source in sources)
        return make_tasks(sources, *others)

    monkeypatch.setattr(analyser, "analysis_tasks", noted)
    assert set(by_name(cli_json(*command, "--since=base", cwd=clone.root))) == {"part2.cpp"}
    assert parsed <= {"part2.cpp"}


def test_the_link_to_the_committer_is_attacked(clone):
    clone.commit("Telmik", grown(clone, 2, 102))
    clone.commit("Ulmo", grown(clone, 3, 103))
    options = "robustness", "--since=base", "--budget=10"
    files = by_name(cli_json(*options, cwd=clone.root))
    attack = files["part2.cpp"]["verdict"]
    assert attack["linked_to"] == "Telmik" and attack["result"] != "untested" and attack["queries"]
    assert "earlier code" in files["part3.cpp"]["verdict"]["reason"]
    assert "file=" not in cli(*options, "--format=github", cwd=clone.root).stdout
    assert "Telmik" not in cli(*options, "--pseudonymize", "--format=json", cwd=clone.root).stdout


def test_a_threshold_that_tests_nothing_is_no_pass(clone):
    options = "robustness", "--since=base", "--min-robust=0.5"
    clone.commit("Ulmo", {"ring.h": (clone.root / "ring.h").read_text() + "extern int ring_size;\n"})
    cli(*options, cwd=clone.root)
    clone.commit("Ulmo", grown(clone, 3, 104))
    assert "could test no file" in cli(*options, cwd=clone.root, status=2).stderr
    cli(*options, "--hook", cwd=clone.root)
    cli(*options, "--hook", cwd=clone.root, status=2, CI="true")


@pytest.mark.parametrize("hook", ["fix", "scan", "robustness"])
def test_a_hook_with_nothing_to_act_on_prints_one_line(clone, hook):
    clone.stage(grown(clone, 1, 105))
    result = cli(hook, "--hook", "part1.cpp", cwd=clone.root)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert len(line) <= 100 and "Nothing was tested" not in line


def test_only_the_foreign_file_of_a_commit_is_a_mismatch(clone):
    clone.commit(
        "Telmik", FOREIGN | {"part0.cpp": (clone.root / "part0.cpp").read_text() + "static int ring_spare;\n"}
    )
    files = by_name(cli_json("scan", "--since=base", cwd=clone.root))
    assert (files["solution.cpp"]["check"], files["part0.cpp"]["check"]) == ("mismatch", "inconclusive")


def test_a_bots_name_does_not_pass_foreign_code_in_silence(clone):
    clone.commit("format-bot", FOREIGN)
    (commit,) = cli_json("scan", "--since=base", cwd=clone.root)["commits"]
    assert commit["is_doubted"] and "unlike this project's" in commit["reason"]


def test_prose_in_the_middle_of_a_comment_is_no_new_code(clone):
    clone.commit("Telmik", {"notes.h": "/* Notes\n\n\n*/\nint noted;\n"})
    prose = "".join(f"   the {word} moves along the ring until it is full\n" for word in WORDS)
    clone.commit(
        "Telmik", {"notes.h": f"/* Notes\n\n{prose}\n*/\nint noted;\nstatic const unsigned x = 1;\n"}
    )
    (commit,) = cli_json("scan", "--since=HEAD~1", cwd=clone.root)["commits"]
    assert commit["lines"] == 1


def test_a_young_projects_only_author_may_turn_to_a_new_subject(tmp_path):
    repository = Repository.create(tmp_path)
    for seed in range(3):
        repository.commit("Orvane", {f"part{seed}.cpp": function(seed)})
    repository.commit("Orvane", {"sound.cpp": NEW_SUBJECT})
    (commit,) = cli_json("scan", "--since=HEAD~1", cwd=tmp_path)["commits"]
    assert commit["is_tested"] and commit["check"] != "mismatch"
