"""What much of a class shares is set aside in every check, with no flag and with a stored model."""

import random

import pytest

import np_core
from benchmarks.code_jam import corpus_folder
from np_core.analysis.settings import Labels
from np_core.scanning.starter_code import StarterCode, TokenRuns, given_from
from tests.classes import PASTED, STYLES, TASKS, past_work, with_pasted, work
from tests.repositories import write_files

SUPPORT = "#include <queue>\n#include <vector>\n" + "".join(
    PASTED.replace("dijkstra", f"Route_{number}").replace("Dist", name)
    for number, name in enumerate(["Dist", "Cost", "Toll"])
)
SIXTEEN = [f"s{number}" for number in range(16)]


def checks(scan):
    return {claim.claimed: claim.check for claim in scan.claims}


def fits(scan):
    return {claim.claimed: claim.claimed_probability for claim in scan.claims}


@pytest.fixture(scope="module")
def small_model(tmp_path_factory):
    return np_core.train(write_files(tmp_path_factory.mktemp("past"), past_work())).model


@pytest.fixture(scope="module")
def sixteen(code_jam, tmp_path_factory):
    """Their new work, the model of their past work, and the scan of the new work alone."""
    authors = random.Random(0).sample(sorted(corpus_folder(code_jam).iterdir()), len(SIXTEEN))
    past, new = {}, {}
    for student, author in zip(SIXTEEN, authors, strict=True):
        first, *others = sorted(author.iterdir())[:4]
        new[f"{student}/main.cpp"] = first.read_bytes()
        past |= {f"{student}/{path.name}": path.read_bytes() for path in others}
    model = np_core.train(write_files(tmp_path_factory.mktemp("past"), past)).model
    return new, model, np_core.scan(write_files(tmp_path_factory.mktemp("new"), new), model=model)


@pytest.mark.parametrize("signers", [16, 8])
def test_a_given_file_with_a_name_on_top_changes_no_result(sixteen, tmp_path, signers):
    new, model, alone = sixteen
    given = {f"{student}/support.cpp": SUPPORT for student in SIXTEEN}
    given |= {f"{student}/support.cpp": f"// Name: {student}\n{SUPPORT}" for student in SIXTEEN[:signers]}
    scan = np_core.scan(write_files(tmp_path, new | given), model=model)
    assert fits(scan) == fits(alone) and scan.copies == ()
    assert sum("16 of 16 students handed in the same file" in warning for warning in scan.warnings) == 1


def test_starter_code_in_each_students_own_file_changes_no_check(sixteen, tmp_path):
    new, model, alone = sixteen
    scan = np_core.scan(
        write_files(tmp_path, {name: SUPPORT.encode() + content for name, content in new.items()}),
        model=model,
    )
    assert checks(scan) == checks(alone) and scan.copies == ()
    assert not any(file.passages for file in scan.files)
    assert (
        sum("16 of 16 students handed in the code around line" in warning for warning in scan.warnings) == 1
    )


def test_starter_code_hides_no_one_elses_work(small_model, tmp_path):
    first, second, *_ = STYLES
    files = {f"{student}/main.cpp": SUPPORT + work(student) for student in STYLES}
    files[f"{first}/main.cpp"] = SUPPORT + work(second)
    scan = np_core.scan(write_files(tmp_path, files), model=small_model)
    assert checks(scan) == dict.fromkeys(STYLES, "consistent") | {first: "mismatch"}
    assert [set(copy.claimed) for copy in scan.copies] == [{first, second}]


def test_two_students_who_call_a_given_function_are_no_copy(tmp_path):
    call = "int main() {\n    dijkstra({}, 0);"
    files = {f"{student}/main.cpp": with_pasted(work(student))[0] for student in STYLES}
    for name in list(files)[:2]:
        before, _, after = files[name].partition("int main(")
        files[name] = f"#include <bits/stdc++.h>\n{before}{call}{after.partition('{')[2]}"
    scan = np_core.scan(write_files(tmp_path, files), settings=np_core.Settings(labels=Labels.FOLDERS))
    assert scan.copies == () and [file.status for file in scan.files].count("ok") >= 2


def test_a_student_who_hands_in_only_the_starter_code_is_not_checked(small_model, tmp_path):
    idle, *others = STYLES
    files = {f"{student}/main.cpp": SUPPORT + work(student) for student in others}
    scan = np_core.scan(write_files(tmp_path, files | {f"{idle}/main.cpp": SUPPORT}), model=small_model)
    (claim,) = [claim for claim in scan.claims if claim.claimed == idle]
    assert claim.check == "inconclusive" and "only starter code" in claim.reason


def test_given_lines_are_found_through_a_new_layout_and_other_comments():
    own = "int twice(int n) { return 2 * n; }\n"
    text = TokenRuns.of(own + PASTED.replace("\t", "    ").replace("( ", "(").replace("Initialise", "I set"))
    given = StarterCode(TokenRuns.of(PASTED).marks).given_in(text)
    assert set(range(1, 27)) - set(given.lines) == {1, 4, 26} and not given.is_whole


@pytest.mark.parametrize(("students", "least"), [(2, 3), (4, 4), (10, 5), (16, 8), (40, 12), (1_000, 50)])
def test_how_many_students_make_code_given(students, least):
    assert given_from(students) == least


@pytest.mark.parametrize("is_declared", [False, True])
def test_starter_code_that_a_few_renamed_is_still_given(small_model, tmp_path, is_declared):
    renamers = list(STYLES)[:2]
    files = {f"in/{student}/main.cpp": SUPPORT + work(student) for student in STYLES}
    files |= {f"in/{student}/main.cpp": SUPPORT.replace("_Node", "") + work(student) for student in renamers}
    if not is_declared:
        files |= {f"in/s{task}/main.cpp": SUPPORT + work("object-oriented", task) for task in TASKS}
    write_files(tmp_path, files | {"given.cpp": SUPPORT})
    settings = np_core.Settings(base_code=(tmp_path / "given.cpp",) if is_declared else ())
    scan = np_core.scan(tmp_path / "in", model=small_model, settings=settings)
    assert {checks(scan)[student] for student in STYLES} == {"consistent"} and scan.copies == ()


def test_a_loop_that_many_write_alike_is_no_starter_code():
    loop = 'for (i = 0; i < n; i++) { for (j = 0; j < n; j++) { scanf("%d", &a[i][j]); } }\n'
    texts = [TokenRuns.of(f"{work(student)}void read() {{\n{loop}}}\n") for student in STYLES]
    starter = StarterCode.among(texts, list(STYLES))
    assert len(starter.marks) and not any(starter.given_in(text).lines for text in texts)


def test_a_skeleton_with_holes_is_named_once(tmp_path):
    parts = SUPPORT.split("\twhile")
    files = {
        f"s{number}/main.cpp": f"\tint own{number % 2} = {number};\n\twhile".join(parts)
        for number in range(8)
    }
    scan = np_core.scan(write_files(tmp_path, files), settings=np_core.Settings(labels=Labels.FOLDERS))
    (warning,) = [warning for warning in scan.warnings if "starter code" in warning]
    assert warning.startswith("8 of 8 students")


def test_a_main_that_calls_nothing_yet_does_not_stop_the_check(small_model, tmp_path):
    stub = 'int main() { std::printf("To do"); return 0; }\n'
    files = {
        f"{student}/main.cpp": f"#include <cstdio>\n{work(student).replace('main(', 'solution(')}{stub}"
        for student in STYLES
    }
    scan = np_core.scan(write_files(tmp_path, files), model=small_model)
    assert checks(scan) == dict.fromkeys(STYLES, "consistent")


@pytest.mark.parametrize("condition", ["#if 0", "#ifdef OLD"])
def test_own_code_that_is_switched_off_does_not_cover_for_anothers(small_model, tmp_path, condition):
    cheat, other, *_ = STYLES
    own = "".join(work(cheat, task) for task in TASKS[:3])
    files = {f"{cheat}/main.cpp": f"{condition}\n{own}#endif\n{work(other)}"}
    files |= {f"{student}/main.cpp": work(student) for student in list(STYLES)[2:]}
    assert checks(np_core.scan(write_files(tmp_path, files), model=small_model))[cheat] == "mismatch"


@pytest.mark.parametrize(("steps", "given"), [(0, ()), (6, tuple(range(1, 8)))])
def test_a_courses_heading_stays_but_long_instructions_are_given(steps, given):
    comments = "// Programming 1, homework two\n"
    comments += "".join(f"// Write the code for step {step} here\n" for step in range(steps))
    texts = [TokenRuns.of(comments + work(student)) for student in STYLES]
    starter = StarterCode.among(texts, list(STYLES))
    assert {starter.given_in(text).lines for text in texts} == {given}
