"""`attack`, `robustness` and `evaluate --attack`, as commands and as functions."""

import html
import shutil
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

import np_core
from np_core.attacks.report_parts import StepTaken
from np_core.attacks.running import ProgramRunner
from np_core.cpp.flags import Flags
from np_core.reporting import attack_words
from np_core.rewrite.moves.catalog import MOVES
from tests.repositories import write_files
from tests.support import EXAMPLES, QUESTIONED, by_name, cli, cli_json

FILE = QUESTIONED / "textbook.cpp"
INPUT = "2\n5\n1 3 2 4 5\n3\n3 2 1\n"


def by_for_loops(text):
    return {"looper": text.count("for"), "other": 0.5}


def test_attack_writes_a_working_program_that_scan_misattributes(model_file, tmp_path):
    write_files(tmp_path, {"input": INPUT})
    original, output = FILE.read_bytes(), tmp_path / "attacked.cpp"
    options = ("--form", "raw", "--target", "classic-c", "--output", output, "--run-with", tmp_path / "input")
    report = cli_json("attack", FILE, "--model", model_file, *options)
    assert (report["success"], report["before"], report["after"]) == (True, "textbook", "classic-c")
    assert report["steps"] and 1 < report["queries"] <= 500
    assert report["run"]["same_output"]
    (scanned,) = cli_json("scan", output, "--model", model_file)["files"]
    assert scanned["views"]["raw"]["candidates"] == report["candidates_after"]
    assert FILE.read_bytes() == original


def test_text_report_has_steps_diff_probabilities_and_budget(model_file):
    report = cli("attack", FILE, "--model", model_file, "--budget", "30").stdout
    for part in (
        "\n@@ ",
        "What it does",
        "verdict (attacked)",
        "textbook 9",
        "30 of 30 queries",
        "upper bound",
    ):
        assert part in report
    assert "Nothing was run" in report


@pytest.mark.parametrize(
    ("form", "mode"), [("standard", "matched"), ("strict", "full"), ("strict", "adaptive")]
)
def test_moves_that_a_form_undoes_change_nothing(model, form, mode):
    result = np_core.attack(FILE, model=model, form=form, mode=mode, budget=60)
    assert (result.success, result.ending, result.queries) == (False, "budget", 60)
    assert result.candidates_after == result.candidates_before


def test_an_answer_that_is_lost_is_not_reported_as_held_alone(model, tmp_path):
    card = replace(model.card, joint=replace(model.card.joint, name_above=0.99))  # more than `strict` gives
    result = np_core.robustness(FILE, model=replace(model, card=card), budget=150)
    (file,) = result.files
    assert (file.author, file.outcome, file.verdict.result) == ("textbook", "unknown", "held")
    assert result.robust == 1
    assert file.verdict.steps and file.verdict.queries == 150
    (edited := tmp_path / FILE.name).write_text(applied(file.diff, FILE.read_text()))
    (scanned,) = np_core.scan(edited, model=replace(model, card=card)).files
    assert (scanned.author, scanned.candidates[0].author) == (None, "textbook")


def applied(diff, text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.cpp")).write_text(text)
        subprocess.run(["patch", "--fuzz=0", path], input=diff, text=True, check=True, capture_output=True)
        return path.read_text()


def test_every_format_shows_the_edit_that_changed_an_answer(model_file):
    command = ("robustness", QUESTIONED / "modern.cpp", "--model", model_file, "--form=raw", "--budget=100")
    (file,) = cli_json(*command)["files"]
    steps = file["verdict"]["steps"]
    assert file["verdict"]["result"] == "flipped" and steps
    assert applied(file["diff"], (QUESTIONED / "modern.cpp").read_text())
    text = cli(*command).stdout
    assert max(map(len, text.splitlines())) <= 100
    markdown = cli(*command, "--format=markdown").stdout.replace("\\", "")
    for shown in (text, html.unescape(markdown), html.unescape(cli(*command, "--format=html").stdout)):
        said = " ".join(shown.split())
        assert all(step["description"] in said for step in steps)
        assert "no longer first" in said and "@@" in said and "flipped" not in text
        assert ("may change what the program does" in said) == any(step["lossy"] for step in steps)


def test_a_lossy_move_is_never_said_to_keep_behaviour():
    move = MOVES["add-input-freopen"]
    (line,) = attack_words.moves([StepTaken(move.id, move.description, move.lossy, None)])
    assert line == "Redirect standard input to a file (may change what the program does)"


def test_robustness_takes_a_function_as_its_model(tmp_path):
    def by_loops(text):
        return {"ada": text.count("for ("), "bo": 0.5}

    loop = "int main() { int n = 0; for (int i = 0; i < 3; i++) n += i; return n; }\n"
    result = np_core.robustness(
        write_files(tmp_path, {"binary.cpp": b"\x7fELF\0\1\0\0", "loop.cpp": loop}),
        model=by_loops,
        mode="matched",
        budget=60,
    )
    binary, flipped = result.files
    assert (binary.status, binary.outcome) == ("skipped", "untested")
    assert (flipped.author, flipped.outcome, flipped.verdict.answer) == ("ada", "other", "bo")
    assert "for (" not in applied(flipped.diff, loop) and result.robust == 0


def test_no_query_is_spent_on_a_view_that_the_mode_cannot_move(model_file):
    options = ("robustness", FILE, "--model", model_file, "--budget", "20", "--mode")
    for mode, spent in {"matched": {"raw"}, "wide": {"raw", "standard"}}.items():
        (file,) = cli_json(*options, mode)["files"]
        assert {form for form, view in file["views"].items() if view["queries"]} == spent
        assert (file["outcome"], file["verdict"]["queries"]) == ("named", 20)
    (file,) = cli_json(*options, "wide", "--form", "strict")["files"]
    assert {form: view["queries"] for form, view in file["views"].items()} == {"strict": 20}


def test_same_seed_gives_the_same_attack(model):
    first, again, other = (
        np_core.attack(FILE, model=model, budget=30, settings=np_core.Settings(seed=seed))
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_trained_file_is_attacked_on_a_model_that_never_saw_it(model):
    assert np_core.attack(EXAMPLES / "corpus/modern/gcd_list.cpp", model=model, budget=5).seen_in_training


def test_file_that_points_elsewhere_already_is_no_success(model):
    result = np_core.attack(FILE, model=model, author="modern")
    assert (result.success, result.ending, result.steps) == (False, "not-needed", ())


def test_any_function_of_the_text_can_be_attacked():
    result = np_core.attack(FILE, model=by_for_loops, mode="matched")
    assert (result.success, result.before, result.after) == (True, "looper", "other")
    assert {step.move for step in result.steps} == {"for-to-while"}
    assert by_for_loops(result.text)["looper"] == 0


def test_error_in_someone_elses_model_reaches_them():
    with pytest.raises(ZeroDivisionError):
        np_core.attack(FILE, model=lambda text: {"a": 1 / 0})


def test_nothing_runs_unless_asked(model_file, tmp_path):
    marker = tmp_path / "ran"
    code = FILE.read_text().replace("return 0;", f'system("touch {marker}"); return 0;')
    write_files(tmp_path, {"a.cpp": "#include <cstdlib>\n" + code, "input": INPUT})
    command = ("attack", tmp_path / "a.cpp", "--model", model_file, "--budget", "3")
    cli(*command)
    assert not marker.exists()
    cli(*command, "--run-with", tmp_path / "input")
    assert marker.exists()


@pytest.mark.parametrize(
    ("original", "attacked", "same", "detail"),
    [
        ('puts("a");', 'freopen("out.txt", "w", stdout); printf("a\\n");', True, "the same 2 bytes"),
        ('puts("a");', 'puts("b");', False, "prints something else"),
        ('puts("a");', "oops;", False, "does not compile"),
        ("for (volatile int i = 1; i;) {}", "", None, "more than 2 seconds"),
    ],
)
def test_running_compares_what_programs_print(tmp_path, original, attacked, same, detail):
    programs = (f"#include <cstdio>\nint main() {{ {body} }}" for body in (original, attacked))
    comparison = ProgramRunner(tmp_path / "a.cpp", Flags(), "gnu++17", b"", 2).compare(*programs)
    assert comparison.same_output is same
    assert detail in comparison.detail


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((FILE, "--target", "modrn"), "nearest names are: modern"),
        ((FILE, "--author", "modern", "--target", "modern"), "same author"),
        ((FILE, "--output", FILE), "would be overwritten"),
        ((FILE, "--run-with", "absent.in"), "absent.in cannot be read"),
        ((QUESTIONED,), "np-cli robustness"),
        (("absent.cpp",), "no file at absent.cpp"),
    ],
)
def test_bad_input_names_its_cause(model_file, arguments, cause):
    assert cause in " ".join(cli("attack", *arguments, "--model", model_file, status=2).stderr.split())


def test_robustness_sets_the_views_side_by_side(model_file, tmp_path):
    folder = shutil.copytree(QUESTIONED, tmp_path / "files")
    write_files(folder, {"empty.cpp": ""})
    command = ("robustness", folder, "--model", model_file, "--mode", "matched", "--budget", "20")
    report = cli_json(*command, "--min-robust", "1")
    results = {
        name: {form: view["result"] for form, view in file["views"].items()}
        for name, file in by_name(report).items()
    }
    assert results["empty.cpp"] == results["stranger.cpp"] == dict.fromkeys(report["views"], "untested")
    assert results["modern.cpp"]["standard"] == results["modern.cpp"]["strict"] == "held"
    assert by_name(report)["modern.cpp"]["views"]["standard"]["named"] == "modern"
    assert report["views"]["standard"] == {"held": 3, "flipped": 0, "untested": 2, "robust": 1}
    assert cli_json(*command, "--jobs", "1") == report
    assert "strict: still first in 3 of 3 files" in cli(*command).stdout


def test_min_robust_sets_the_exit_status(tmp_path):
    cli("train", EXAMPLES / "corpus", "--form", "raw", "--output", tmp_path / "raw.npz")
    command = ("robustness", QUESTIONED, "--model", tmp_path / "raw.npz", "--budget", "150")
    report = cli_json(*command)
    flipped = [
        file["views"]["raw"] for file in report["files"] if file["views"]["raw"]["result"] == "flipped"
    ]
    assert flipped and all(view["after"] for view in flipped)
    assert "--min-robust asks for 100%" in cli(*command, "--min-robust", "1", status=1).stderr


def test_evaluate_attacks_held_out_files():
    options = ("--form", "standard", "--attack", "matched", "--budget", "15", "--sample", "6")
    attacked = cli_json("evaluate", EXAMPLES / "corpus", *options)["views"]["standard"]["attack"]
    assert (attacked["mode"], attacked["budget"], attacked["files"]) == ("matched", 15, 6)
    assert attacked["accuracy"] == attacked["clean_accuracy"] == 1
    assert attacked["interval"] == pytest.approx([0.61, 1], abs=0.01)


def test_a_hook_that_tested_nothing_says_so(model_file):
    result = cli("robustness", QUESTIONED / "stranger.cpp", "--model", model_file, "--hook")
    assert "Nothing was tested: no file has a named author" in result.stdout + result.stderr
