"""What anyone can read in a project: whose it is, and who is only mentioned."""

import time

import pytest

from np_core import Settings
from np_core.publishing.account_links import without_secrets
from np_core.publishing.disclosure import names_in
from np_core.publishing.ownership import user_of
from np_core.publishing.traces import traces_in
from tests.repositories import Repository, write_files

NAME, ADDRESS = "Zoé Quillon", "zq@quillon.example.org"
SECRET = "s3cr3tT0ken"


def found_in(folder, user=None, **settings):
    disclosure = names_in([folder], Settings(**settings), user).disclosure
    listed = {True: set(), False: set()}
    for identity in disclosure.identities:
        path = identity.path.removeprefix(f"{folder.as_posix()}/")
        listed[identity.is_owner].add((path, identity.line, identity.kind, identity.text))
    return listed[True], listed[False]


def committed(root, files, author=NAME, email=ADDRESS, remote=None):
    repository = Repository.create(root)
    repository.commit(author, files, email)
    if remote:
        repository.git("remote", "add", "origin", remote)
    return repository


def test_every_kind_is_found_in_any_file(tmp_path):
    files = {
        "LICENSE": f"Copyright (c) 2024 {NAME}\n",
        "README.md": "Made by zoe quillon.\nSee <https://zquillon.github.io/tool>, or ask @zquillon.\n",
        "src/a.c": f"int a;\n// TODO(zoe): faster\n// {ADDRESS}\n",
        ".vscode/launch.json": '{"cwd": "C:\\\\Users\\\\zoe\\\\tool"}\n',
        "docs/zoe-quillon-cv.pdf": b"%PDF\0",
        ".gitignore": "notes.txt\n",
        "notes.txt": NAME,
    }
    committed(tmp_path, files, remote="git@github.com:zquillon/tool.git")
    assert found_in(tmp_path) == (
        {
            (".git", None, "git-author", f"{NAME} <{ADDRESS}>"),
            (".git", None, "git-remote", "git@github.com:zquillon/tool.git"),
            ("LICENSE", 1, "name", NAME),
            ("README.md", 1, "name", "zoe quillon"),
            ("README.md", 2, "link", "https://zquillon.github.io/tool"),
            ("README.md", 2, "handle", "@zquillon"),
            ("src/a.c", 2, "handle", "TODO(zoe)"),
            ("src/a.c", 3, "address", ADDRESS),
            (".vscode/launch.json", 1, "home", "\\Users\\\\zoe"),
            ("docs/zoe-quillon-cv.pdf", None, "file-name", "zoe-quillon-cv.pdf"),
        },
        set(),
    )


def test_other_people_are_not_taken_for_the_owner(tmp_path):
    files = {
        "COPYING": "Copyright (C) 2007 Free Software Foundation, Inc. <https://fsf.org/>\n"
        "Copyright (C) <year> <name of author>\n",
        "third_party/zip.c": "// Copyright 2001 Orrin Vale <orrin@vale.example.org>\n",
        "lib/png/LICENSE": "Copyright 2001 Orrin Vale\n",
        "lib/png/png.c": "// TODO(orrin): more\n",
        "src/hash.c": "// Written by Zoe Marlowe\n// https://en.cppreference.com/w/c and /home/user/bin\n",
        "README.md": "It uses https://github.com/ovale/png.\n",
        "ci.yml": "- name: Run Tests\n",
    }
    repository = committed(tmp_path, files)
    repository.commit(NAME, email=ADDRESS)
    repository.commit("Zoe Marlowe", email="zm@example.org")
    repository.commit("dependabot[bot]", email="support@github.com")
    assert found_in(tmp_path) == (
        {(".git", None, "git-author", f"{NAME} <{ADDRESS}>")},
        {
            (".git", None, "git-author", "Zoe Marlowe <zm@example.org>"),
            ("src/hash.c", 1, "name", "Zoe Marlowe"),
        },
    )


def test_the_other_projects_tell_the_user_from_the_name_that_they_publish_under(tmp_path):
    committed(tmp_path / "mine/old", {"a.c": "int a;\n"}, remote="https://github.com/inkwell9/old")
    files = {"Makefile": "CFLAGS = -I/home/quillon/include\n# https://github.com/inkwell9/old\n"}
    project = committed(tmp_path / "new", files, "nightjar", "nightjar@example.org").root
    own, others = found_in(project, user_of(tmp_path / "mine", [tmp_path / "mine/old/a.c"]))
    assert {text for *_, text in own} == {"/home/quillon", "https://github.com/inkwell9/old"}
    assert {text for *_, text in others} == {"nightjar <nightjar@example.org>"}


def test_a_committer_a_trailer_and_another_branch_name_the_user_too(tmp_path):
    repository = committed(tmp_path, {"a.c": "int a;\n"}, "nightjar", "nightjar@example.org")
    repository.git("switch", "--create", "old")
    message = "--message=Change\n\nSigned-off-by: Z. Quillon <zoe.quillon@example.org>"
    options = ("--allow-empty", "--author=nightjar <nightjar@example.org>", message)
    repository.git("commit", *options, author=NAME, email=ADDRESS)
    repository.git("switch", "main")
    own, _ = found_in(tmp_path, author=NAME)
    assert {text for *_, text in own} == {f"{NAME} <{ADDRESS}>", "Z. Quillon <zoe.quillon@example.org>"}


def test_a_short_handle_counts_only_where_it_takes_credit(tmp_path):
    committed(tmp_path, {"a.c": "// wren - 2020\nint wren;\n// Demo by wren\n"}, "wren", "w@example.org")
    assert {line for path, line, *_ in found_in(tmp_path)[0] if path == "a.c"} == {1, 3}


def test_gits_configured_user_is_not_assumed_to_be_the_owner(tmp_path):
    committed(tmp_path, {"a.c": "int a;\n"}).git("config", "user.name", "Orrin Vale")
    disclosure = names_in([tmp_path], Settings()).disclosure
    assert (disclosure.owner, disclosure.is_user) == (NAME, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_without_git_the_banners_tell_the_owner_however_they_are_saved(tmp_path, encoding):
    write_files(tmp_path, {"a.c": f"int a;\r\n// Author: {NAME}\r\n".encode(encoding)})
    assert found_in(tmp_path) == ({("a.c", 2, "name", NAME)}, set())


@pytest.mark.parametrize(
    "link",
    [
        f"https://zoe:{SECRET}@github.com/zquillon/tool.git",
        f"https://{SECRET}@github.com/zquillon/tool.git",
        f"https://zoe:a/b@c#{SECRET}@github.com/zquillon/tool.git",
        f"https://zoe:123/{SECRET}@github.com/zquillon/tool.git",
        f"https://github.com/zquillon/tool.git?private_token={SECRET}",
        f"zoe:{SECRET}@github.com:zquillon/tool.git",
        f"{SECRET}@github.com:zquillon/tool.git",
    ],
)
def test_a_password_or_token_is_never_shown(tmp_path, link):
    assert without_secrets(link).endswith("zquillon/tool.git")
    committed(tmp_path, {"push.sh": f"git push {link}\n"}, remote=link)
    own, others = found_in(tmp_path)
    assert "git-remote" in {kind for _, _, kind, _ in own}
    assert SECRET.lower() not in repr([own, others]).lower()


def test_a_repository_that_cannot_be_read_is_not_passed_over_in_silence(tmp_path):
    root = committed(tmp_path, {"a.c": f"// Author: {NAME}\n"}).root
    (root / ".git/config").write_text("[broken")
    disclosure, warnings = names_in([root], Settings())
    assert disclosure.owner == NAME
    assert warnings[0].startswith("Git's authors and remotes could not be read")


@pytest.mark.parametrize(
    "piece", ["a@b ", "@", "http://", "Copyright 2020 ", "author: a ", "a.", " ", "/home/"]
)
def test_a_very_long_line_is_read_quickly(piece):
    started = time.process_time()
    traces_in("// todo @ :// author copyright " + piece * (200_000 // len(piece)))
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("address", "handle"), [("zq@quillon.se", "quillon"), ("inkwell9@gmail.com", "inkwell9")]
)
def test_an_address_shows_a_handle_without_any_remote(tmp_path, address, handle):
    committed(tmp_path / "mine", {"a.c": "int a;\n"}, email=address)
    project = write_files(tmp_path / "new", {"a.h": f"namespace {handle} {{}}\n"})
    own, _ = found_in(project, user_of(tmp_path / "mine", [tmp_path / "mine/a.c"]))
    assert {text for *_, text in own} == {handle}
