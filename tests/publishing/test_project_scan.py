"""`scan PROJECT --mine OTHERS` leads with names, then shared code, then one verdict on the style."""

import pytest

import np_core
from np_core.publishing.shared_code import OtherCode
from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, by_name, cli, cli_json, unwrapped

NAME, HANDLE = "Zoe Quillon", "inkwell9"
HEADER = """#pragma once
struct Ring {
    int slots[64], head, tail;
    bool push(int value) {
        if ((tail + 1) % 64 == head) return false;
        slots[tail] = value;
        tail = (tail + 1) % 64;
        return true;
    }
    int pop() {
        int value = slots[head];
        head = (head + 1) % 64;
        return value;
    }
    int size() const { return tail >= head ? tail - head : tail + 64 - head; }
};
"""


def work(style, *tasks):
    return {f"{task}.cpp": (EXAMPLES / "corpus" / style / f"{task}.cpp").read_text() for task in tasks}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """Has one person's old and new project in `code`, and beside them a stranger's."""
    desk = tmp_path_factory.mktemp("desk")
    script = "".join(f"step {number}\n" for number in range(40))
    old = work("contest", "brackets", "count_primes", "gcd_list", "grid_paths")
    new = work("contest", "longest_run", "max_subarray")
    new |= {"README.md": f"By {NAME}, https://github.com/{HANDLE}\n", f"{HANDLE}/notes.txt": "TODO(zoe)\n"}
    for name, files in (("old-secret", old), ("new", new)):
        repository = Repository.create(desk / "code" / name)
        repository.commit(NAME, files | {"ring.h": HEADER, "build.sh": script}, "zq@example.org")
        repository.git("remote", "add", "origin", f"https://zoe:s3cr3t@github.com/{HANDLE}/{name}.git")
    write_files(desk / "stranger", work("modern", "longest_run", "max_subarray"))
    return desk


def test_the_first_screen_has_names_then_shared_code_then_the_style(desk):
    result = cli("scan", "code/new", "--mine", "code/old-secret", cwd=desk)
    screen = unwrapped("\n".join((result.stderr + result.stdout).splitlines()[:24]))
    expected = [
        f"It names you, {NAME}.",
        f"Git's remote: https://github.com/{HANDLE}/new.git",
        f"Name: {NAME} (code/new/README.md:1)",
        f"File name: {HANDLE}",
        "code/new/ring.h is identical to code/old-secret/ring.h",
        "code/new/build.sh is identical to code/old-secret/build.sh",
        "Its style points to you.",
        "Before you publish: it names you",
    ]
    places = [screen.index(text) for text in expected]
    assert places == sorted(places)


def test_a_project_within_the_users_folder_does_not_match_itself(desk, monkeypatch):
    monkeypatch.chdir(desk)
    within, beside = (
        np_core.scan("code/new", settings=np_core.Settings(mine=desk / mine))
        for mine in ("code", "code/old-secret")
    )
    assert within.model == beside.model
    assert [file.exposure.score for file in within.files] == [file.exposure.score for file in beside.files]
    assert within.style == beside.style
    assert within.shared_code == beside.shared_code


def test_the_verdict_is_that_of_compare_and_the_setting_gives_it_too(desk):
    write_files(desk / "stranger", {"np.toml": 'mine = "../code/old-secret"'})
    scan = cli_json("scan", "stranger", cwd=desk)
    compared = cli_json("compare", "code/old-secret", "stranger", cwd=desk)
    assert scan["style"]["conclusion"] == compared["conclusion"] != "same"
    assert scan["style"]["log10_ratio"] == compared["log10_ratio"]
    assert scan["identities"] == scan["shared_code"] == []


@pytest.mark.parametrize("options", [(), ("--hook", "--whole-files")])
def test_a_single_file_that_is_in_both_is_fully_exposed(desk, options):
    arguments = ("ring.h", "--mine", "../old-secret", "--max-exposure", "50", *options)
    scan = cli_json("scan", *arguments, cwd=desk / "code/new", status=1)
    assert by_name(scan)["ring.h"]["exposure"]["score"] == 100
    assert [(found["other_path"], found["kind"]) for found in scan["shared_code"]] == [
        ("../old-secret/ring.h", "identical")
    ]


def test_a_reformatted_copy_a_pasted_copy_and_a_library_are_told_apart(desk, tmp_path):
    filler = "".join(
        f"double scale_{number}(double x) {{ return x * {number}.5; }}\n" for number in range(30)
    )
    files = {
        "LICENSE": f"Copyright 2024 {NAME}\n",
        "flat.h": HEADER.replace("\n    ", " "),
        "long.h": filler + HEADER,
        "library.h": f"// Copyright 2001 Orrin Vale\n{HEADER}",
    }
    scan = cli_json("scan", ".", "--mine", desk / "code/old-secret", cwd=write_files(tmp_path, files))
    shared = [
        (found["path"], found["kind"], found["line"], found["is_third_party"])
        for found in scan["shared_code"]
    ]
    assert shared == [
        ("long.h", "copy", 31, False),
        ("flat.h", "copy", 1, False),
        ("library.h", "copy", 1, True),
    ]


def test_aliases_leave_no_name_handle_or_known_path_in_any_format(desk, tmp_path):
    formats = ("json", "csv", "markdown", "sarif", "github", "gitlab", "html")
    outputs = [f"--also={name}={tmp_path / name}" for name in formats]
    result = cli(
        "scan", ".", "--mine", "../old-secret", "--pseudonymize", "--all", *outputs, cwd=desk / "code/new"
    )
    assert "Git's author: NAME" in result.stdout
    for text in (result.stdout, *((tmp_path / name).read_text() for name in formats)):
        leaks = [
            word
            for word in ("zoe", "quillon", "zq@", HANDLE, "s3cr3t", "old-secret", "brackets")
            if word in text.lower()
        ]
        assert leaks == []


def test_without_mine_a_folder_gets_the_list_and_one_line_but_a_change_gets_neither(desk):
    project = desk / "code/new"
    assert {"path": "README.md", "line": 1, "kind": "name", "text": NAME, "is_owner": True} in (
        cli_json("scan", cwd=project)["identities"]
    )
    assert (
        len([line for line in cli("scan", cwd=project).stdout.splitlines() if " is named in " in line]) == 1
    )
    assert cli_json("scan", "--since", "HEAD", cwd=project)["identities"] == []
    assert cli_json("scan", "--hook", ".", cwd=project)["identities"] == []


def test_a_passage_is_placed_in_both_files_but_includes_tables_and_base_code_are_none(tmp_path):
    includes = "".join(f"#include <library/part_{number}.h>\n" for number in range(30))
    table = f"int primes[] = {{{', '.join(map(str, range(100)))}}};\n"
    own = "".join(f"double scale_{number}(double x) {{ return x * {number}; }}\n" for number in range(60))
    ring = HEADER.removeprefix("#pragma once\n")
    other = write_files(tmp_path, {"old.h": f"{includes}int old;\n{table}int older() {{}}\n{ring}"}) / "old.h"
    found = OtherCode([other], []).shared_with("new.h", f"int own;\n{ring}{own}")
    assert (found.kind, found.line, found.end_line, found.other_line) == ("passage", 2, 16, 34)
    assert OtherCode([other], []).shared_with("new.h", includes + own + table) is None
    assert OtherCode([other], [ring]).shared_with("new.h", ring + own) is None
