"""Zips whose names are not marked as UTF-8."""

import struct
import zipfile
import zlib

import pytest

from np_core.corpus.class_list import ClassList
from np_core.corpus.exports import read_export
from np_core.system.archives import Allowance, unpack
from tests.classes import zipped
from tests.repositories import write_files


class AsStored(zipfile.ZipInfo):
    """A member whose name is given in bytes, as an older program writes it."""

    def __init__(self, stored, extra=b""):
        super().__init__((stored + extra).hex())
        self.stored = stored
        self.extra = extra

    def _encodeFilenameFlags(self):
        return self.stored, self.flag_bits


def unicode_path(stored, name):
    data = struct.pack("<BL", 1, zlib.crc32(stored)) + name.encode()
    return struct.pack("<HH", 0x7075, len(data)) + data


@pytest.fixture
def students(tmp_path):
    def read(members, known=()):
        source = write_files(tmp_path, {"in.zip": zipped(dict.fromkeys(members, ""))}) / "in.zip"
        return {file.student for file in read_export([source], ClassList(known), None).files if file.path}

    return read


@pytest.mark.parametrize("separator", ["/", "\\"])
@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp932", ["十川誠", "十村隆", "山田三", "海田四"]),
        ("gbk", ["张伟", "王芳", "李娜", "刘洋", "赵秀英"]),
        ("big5", ["許志明", "許功成", "林怡君"]),
        ("cp949", ["김민수", "이영희", "박지훈"]),
        ("cp866", ["Аня Перова", "Боря Ветров"]),
        ("cp850", ["Jürgen Müller", "Søren Holm", "João Gonçalves", "Zoé"]),
        ("cp852", ["Łukasz Żak", "Jiří Dvořák"]),
        ("utf-8", ["Zoé", "山田"]),
    ],
)
def test_the_code_page_is_found_and_no_letter_becomes_a_separator(students, page, names, separator):
    assert students(AsStored(f"{name}{separator}main.cpp".encode(page)) for name in names) == set(names)


@pytest.mark.parametrize(("page", "name"), [("cp850", "Søren"), ("gbk", "李娜"), ("cp857", "Işık Ağa")])  # noqa: RUF001
def test_known_names_settle_the_code_page(students, page, name):
    members = [AsStored(f"{folder}/main.cpp".encode(page)) for folder in (name, "bo")]
    assert students(members, [name]) == {name, "bo"}


def test_a_wrong_guess_joins_no_students(students):
    members = [AsStored(b"\x8f\\" + letter + b"\xff/main.cpp") for letter in (b"a", b"b")]
    assert len(students([*members, AsStored(b"c/main.cpp")])) == 3


def test_the_unicode_path_counts_unless_it_is_stale(students):
    lossy = b"???/main.cpp"
    members = [AsStored(lossy, unicode_path(lossy, f"{name}/main.cpp")) for name in ("Аня", "Оля")]
    members.append(AsStored(b"renamed/main.cpp", unicode_path(lossy, "Яна/main.cpp")))
    assert students(members) == {"Аня", "Оля", "renamed"}


def test_members_that_a_second_program_added_keep_their_names(students):
    members = [AsStored("Аня Перова/a.c".encode("cp866")), AsStored("Zoé/a.c".encode()), "山田/a.c"]
    assert students(members) == {"Аня Перова", "Zoé", "山田"}


def test_names_that_differ_only_in_case_are_unpacked_apart(tmp_path):
    archive = write_files(tmp_path, {"in.zip": zipped({"AL/a.c": "1", "al/a.c": "2"})}) / "in.zip"
    paths = [member.path for member in unpack(archive, Allowance(), is_inner=False)]
    assert len({str(path).casefold() for path in paths}) == 2
    assert [path.read_text() for path in paths] == ["1", "2"]
