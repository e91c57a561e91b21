"""The files of one course in Vedran Ljubovic's Programming Homework Dataset for Plagiarism Detection.

The set is laid out as `COURSE/HOMEWORK/TASK/STUDENT.c` or `.cpp`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path

Work = dict[Path, bytes]  # one student's files, by task

_CASES = "ground-truth-anon.txt"  # beside `src`
_KEPT_BACK = {(course, homework) for course in ("A2016", "B2016") for homework in ("Z3", "Z5")}
_LEAST_LINES = 20
_SUFFIXES = (".c", ".cpp")


def repaired(content: bytes) -> bytes:
    """Mends the first comment, which anonymizing damaged in most files of the second semester."""
    return content.replace(b"/\x01B\x02", b"//B ").replace(b"\x01B\x02", b"B")


def cleaned_files(course: Path) -> dict[Path, bytes]:
    return one_id_each(long_files(all_files(course)))


def honest_files(course: Path) -> dict[Path, bytes]:
    """Gives the cleaned files of the students who are in none of the cases that the teachers listed."""
    cases = (course.parent.parent / _CASES).read_text()
    listed = set()
    for section in cases.split("- "):
        if section.startswith(course.name):
            listed.update(re.findall(r"student\d+", section))
    return {path: content for path, content in cleaned_files(course).items() if path.stem not in listed}


def listed_pairs(course: Path) -> dict[str, set[frozenset[str]]]:
    """Gives, by `HOMEWORK/TASK`, the pairs of ids that the teachers listed in one case."""
    pairs = {}
    for section in (course.parent.parent / _CASES).read_text().split("- "):
        if section.startswith(course.name):
            title, *cases = section.split()
            found = {frozenset(pair) for case in cases for pair in combinations(case.split(","), 2)}
            pairs[title.partition("/")[2]] = found
    return pairs


def all_files(course: Path) -> dict[Path, bytes]:
    paths = sorted(course.glob("*/*/*"))
    paths = [path for path in paths if (course.name, path.parts[-3]) not in _KEPT_BACK]
    return {path: repaired(path.read_bytes()) for path in paths if path.suffix in _SUFFIXES}


def long_files(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    return {path: content for path, content in files.items() if _filled_lines(content) >= _LEAST_LINES}


def _filled_lines(content: bytes) -> int:
    return sum(1 for line in content.splitlines() if line.strip())


def one_id_each(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    """Keeps, of the several ids that one student may have, the files of the id that has most."""
    work: defaultdict[str, Work] = defaultdict(dict)
    for path, content in files.items():
        work[path.stem][path.parent] = content
    same_person = {student: {student} for student in work}
    for one, other in combinations(work, 2):
        if _are_one_person(work[one], work[other]):
            joined = same_person[one] | same_person[other]
            same_person.update(dict.fromkeys(joined, joined))
    kept = {max(sorted(ids), key=lambda student: len(work[student])) for ids in same_person.values()}
    return {path: content for path, content in files.items() if path.stem in kept}


def _are_one_person(one: Work, other: Work) -> bool:
    """Says whether their files are identical on at least half of the tasks that both did."""
    tasks = one.keys() & other.keys()
    identical = sum(1 for task in tasks if one[task] == other[task])
    return identical > 0 and 2 * identical >= len(tasks)


def write_class(folder: Path, files: Mapping[str, bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
