"""Which lines of a copy are marked."""

import re
import time
from pathlib import Path

import pytest

from np_core import Settings
from np_core.analysis.analyser import Status
from np_core.scanning.copy_exhibits import copy_exhibits
from np_core.scanning.exhibits import Exhibit
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import Copy, FileResult, Likeness
from np_core.system.arrays import union
from np_core.training.model_source import ModelChoice
from tests.classes import PASTED, STYLES, with_pasted, work
from tests.random_work import Writer


def exhibits(texts, copies, starter_lines=()):
    files = [
        ScannedFile(
            FileResult(str(number), Status.OK, None),
            Path(),
            "",
            "",
            exhibit=Exhibit(text, (), ""),
            starter_lines=starter_lines if number == 0 else (),
        )
        for number, text in enumerate(texts)
    ]
    return copy_exhibits(copies, files, (), ModelChoice(None), union([]), Settings())


def pair(first, second, **fields):
    return Copy((str(first), str(second)), 0.5, (None, None), kind=Likeness.WRITTEN, **fields)


def marked(*texts, starter_lines=()):
    """The marked lines of the first two texts. The others are the rest of the class."""
    (exhibit,) = exhibits(texts, [pair(0, 1)], starter_lines)
    return [{line for stretch in exhibit.stretches for line in stretch[side]} for side in (0, 1)]


def all_lines(text):
    return set(range(1, text.count("\n") + 1))


def test_a_paste_is_marked_and_little_else_in_each_of_100_seeded_cases():
    for seed in range(100):
        author = Writer(seed)
        function = author.function("pasted", statements=3 + seed % 6)
        original, there = author.program(seed % 3, function)
        copy, here = Writer(-1 - seed).program(1 + seed % 2, function)
        for marks, paste in zip(marked(copy, original), (here, there), strict=True):
            assert len(marks & paste) >= 0.95 * len(paste), seed
            assert len(marks - paste) <= 0.05 * len(marks), seed


@pytest.mark.parametrize("style", STYLES)
def test_ones_own_main_for_the_same_task_is_not_marked(style):
    copy, (first, last) = with_pasted(work(style))
    original, _ = with_pasted(work("object-oriented"))
    assert marked(copy, original)[0] == set(range(first, last + 1))


def test_every_line_of_identical_files_is_marked():
    text = f"// A heading\n{with_pasted(work('modern'))[0]}#if 0\nint unused;\n#endif\n// The end\n"
    assert marked(text, text) == [all_lines(text)] * 2


def test_names_layout_and_comments_do_not_hide_a_copy():
    original = work("classic-c") + PASTED
    disguised = re.sub(r"_(Node|Dist|Heap)", r"\1X", original).replace("\n\t{", " { // begin")
    assert marked(disguised, original) == [all_lines(disguised), all_lines(original)]


def test_an_added_line_is_not_marked_and_parts_two_linked_stretches():
    lines = PASTED.split("\n")
    edited = "\n".join([*lines[:12], "\t\tsteps += 1;", *lines[12:]])
    (exhibit,) = exhibits([edited, PASTED], [pair(0, 1)])
    ends = [[(side[0], side[-1]) for side in stretch] for stretch in exhibit.stretches]
    assert ends == [[(1, 12), (1, 12)], [(14, 25), (13, 24)]]


def test_a_line_of_which_only_a_short_part_matches_is_not_marked():
    lines = PASTED.split("\n")
    squeezed = f"void own() {{ int kept = 4; {' '.join(lines[9:12])} kept *= 2; }}\n"
    assert marked(squeezed, PASTED) == [set(), set()]


def test_starter_code_is_marked_on_neither_side():
    text, (first, last) = with_pasted(work("modern"))
    given = tuple(range(first, last + 1))
    for marks in marked(text, text, starter_lines=given):
        assert marks and marks.isdisjoint(given)


def test_what_others_wrote_too_is_not_marked_beside_what_only_the_two_share():
    function = Writer(0).function("pasted", statements=8)
    copy, lines = Writer(1).program(4, function)
    original = Writer(2).program(4, function)[0]
    others = [Writer(seed).program()[0] + PASTED for seed in (3, 4)]
    assert marked(copy + PASTED, PASTED + original, *others)[0] == lines


def test_a_long_table_takes_no_time():
    table = f"int table[] = {{{'0, ' * 30_000}}};\n"
    started = time.process_time()
    assert 1 in marked(table + work("modern"), work("contest") + table)[0]
    assert time.process_time() - started < 5


def test_only_so_many_pairs_get_their_texts_and_every_flagged_file_is_in_one():
    pairs = [(first, second) for first in range(40) for second in range(first + 1, 40)]
    for is_flagged, most in ((True, 160), (False, 30)):
        found = exhibits([PASTED] * 40, [pair(*numbers, is_flagged=is_flagged) for numbers in pairs])
        shown = [numbers for numbers, exhibit in zip(pairs, found, strict=True) if exhibit.texts[0]]
        assert 30 <= len(shown) <= most
        assert not is_flagged or {number for numbers in shown for number in numbers} == set(range(40))
