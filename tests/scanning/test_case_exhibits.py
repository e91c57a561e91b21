"""What a case is made of, before any format shows it."""

from dataclasses import asdict

import pytest

from np_core import Settings
from np_core.analysis.selection import select
from np_core.scanning.pipeline import Request, make_report
from np_core.scanning.report import Command
from tests.classes import PASTED, STYLES, past_work, troubled_class, work
from tests.repositories import write_files


@pytest.fixture
def exhibits_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def scan(past, handed_in, **settings):
        request = Request(
            Command.SCAN, select(write_files(tmp_path / "in", handed_in), may_be_class=True), exhibits=True
        )
        report = make_report(
            request, Settings(train_on=write_files(tmp_path / "past", past), **settings), None
        )
        return {entry.result.path.partition("in/")[2]: entry.exhibit for entry in report.entries}, report

    return scan


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in(list(value.values()))
    elif isinstance(value, tuple | list):
        for part in value:
            yield from strings_in(part)


def test_masks_reach_all_that_a_user_wrote_and_none_of_our_words(exhibits_of):
    exhibits, report = exhibits_of(past_work(), troubled_class())
    ours = set()
    for exhibit in exhibits.values():
        found = exhibit.contrast
        for example in (*found.examples, *(found.resemblance.habits if found.resemblance else ())):
            for habit in filter(None, (example.habit, example.instead)):
                ours.update(habit.key[:1] if habit.word else habit.key)
                assert habit.masked(lambda _: "hidden").title == habit.title or habit.word
    assert any(exhibit.beside and exhibit.contrast.resemblance for exhibit in exhibits.values())
    masks = [lambda _: "hidden"] * 3
    for exhibit in (*exhibits.values(), *report.copy_exhibits):
        assert set(strings_in(asdict(exhibit.masked(*masks)))) - ours == {"hidden"}


def test_starter_code_is_quoted_neither_here_nor_from_past_work(exhibits_of, tmp_path):
    past = {name: PASTED + text for name, text in past_work().items()}
    handed_in = {f"{student}/main.cpp": PASTED + work(student) for student in list(STYLES)[:2]}
    starter = write_files(tmp_path / "starter", {"main.cpp": PASTED})
    exhibits, _ = exhibits_of(past, handed_in, base_code=(starter,))
    for exhibit in exhibits.values():
        examples = exhibit.contrast.examples
        quoted = [line for example in examples for line in (example.past, example.here) if line]
        assert quoted and all(line.line > PASTED.count("\n") for line in quoted)


def test_a_habit_in_another_file_of_the_program_is_not_missing(exhibits_of):
    main = '#include "say.hpp"\n' + work("classic-c")
    handed_in = {
        "Blathix Omn/main.cpp": main,
        "Blathix Omn/say.hpp": "#include <iostream>\nvoid say(int n) { std::cout << n << std::endl; }\n",
    }
    exhibits, _ = exhibits_of(past_work(), handed_in | {"Wumbric Oxlet/main.cpp": work("contest")})
    (found,) = (exhibits[path].contrast for path in handed_in if exhibits[path].contrast)
    assert len(found.paths) == 2
    assert found.missing and not {"Use of cout", "Use of endl"} & {row.habit.title for row in found.missing}
