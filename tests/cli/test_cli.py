import contextlib
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, QUESTIONED, by_name, cli, cli_json, unwrapped

CORPUS = EXAMPLES / "corpus"


def test_scan_json_has_the_fixed_fields(model_file):
    report = cli_json("scan", "disguised.cpp", "--model", model_file, cwd=QUESTIONED)
    (file,) = report["files"]
    assert (report["schema"], file["path"], file["status"], file["reason"]) == (
        1,
        "disguised.cpp",
        "ok",
        None,
    )
    probabilities = [candidate["probability"] for candidate in file["candidates"]]
    assert file["author"] == file["candidates"][0]["author"] == "contest"
    assert (
        len(probabilities) == 5
        and probabilities == sorted(probabilities, reverse=True)
        and sum(probabilities) <= 1.00001
    )
    assert set(file["findings"][0]) >= {"rule", "message", "line", "column", "end_line", "end_column"}


def test_scan_learns_from_history_and_checks_owners(repository):
    first = unwrapped(cli("scan", "--all", cwd=repository.root).stdout)
    assert "from git history" in first
    assert "always guessing the main author gets 20.0%" in first
    assert "cannot match itself" in first
    assert unwrapped(cli("scan", "--all", cwd=repository.root).stdout) == first

    swapped, tiny = sorted((repository.root / "src").glob("contest-*"))[:2]
    swapped.write_text((QUESTIONED / "textbook.cpp").read_text())
    tiny.write_text("int main() { return 0; }")
    files = by_name(cli_json("scan", "--max-mismatches", "0", cwd=repository.root, status=1))
    assert [name for name, file in files.items() if file["check"] == "mismatch"] == [swapped.name]
    assert (files[swapped.name]["claimed"], files[swapped.name]["author"]) == ("contest", "textbook")
    assert files[tiny.name]["check"] == "inconclusive"
    assert sum(file["check"] == "consistent" for file in files.values()) >= 25
    assert repository.git("status", "--short", "--untracked-files=all").count("\n") == 1


def test_scan_without_a_model_reports_habits(tmp_path):
    shutil.copy(CORPUS / "contest" / "max_subarray.cpp", tmp_path)
    result = cli("scan", cwd=tmp_path)
    assert "Macros for loops (rep): in 18% of contest programs" in result.stdout
    assert "c-output" not in result.stdout  # a quarter of them use printf too
    assert "--train-on" in result.stderr


def test_scan_with_too_little_history_says_so(tmp_path):
    Repository.create(tmp_path).commit("author-a", {"a.cpp": "int main() {}\n"})
    assert "a.cpp: it has too little code" in cli("scan", cwd=tmp_path).stderr


def test_a_file_named_like_an_option_is_a_file(tmp_path, model_file):
    shutil.copy(QUESTIONED / "modern.cpp", tmp_path / "-o.cpp")
    (file,) = cli_json("scan", "--model", model_file, "-o.cpp", cwd=tmp_path)["files"]
    assert (file["path"], file["author"]) == ("-o.cpp", "modern")


def test_train_one_form_from_a_csv(tmp_path):
    rows = [f"{path};{path.parent.name}" for path in sorted(CORPUS.glob("*/*.cpp"))]
    (tmp_path / "labels.csv").write_text("\r\n".join(["Path;Author", *rows]), "utf-8-sig")
    result = cli("train", "labels.csv", "--form", "raw", "--output", "raw.model", cwd=tmp_path)
    assert "names and source fragments" in result.stdout
    report = cli_json("scan", QUESTIONED / "modern.cpp", "--model", tmp_path / "raw.model")
    assert (report["model"]["form"], list(report["files"][0]["views"])) == ("raw", ["raw"])


def test_evaluate_holds_out_groups():
    report = cli_json("evaluate", CORPUS, "--group", r"/(.*)\.cpp")
    assert [fold["name"] for fold in report["views"]["raw"]["folds"]] == sorted(
        path.stem for path in (CORPUS / "modern").iterdir()
    )
    assert report["accuracy"] == report["views"]["standard"]["accuracy"] > 0.9
    assert "does not match" in cli("evaluate", CORPUS, "--group", "xyz", status=2).stderr
    assert "a group of its own" in cli("evaluate", CORPUS, "--group", ".*", status=2).stderr


def test_normalize_prints_diffs_and_mirrors(tmp_path):
    write_files(tmp_path, {"src/a b/é.cpp": "float x;\n", "src/c.cpp": "short y;\n"})
    assert cli("normalize", "src/c.cpp", cwd=tmp_path).stdout == "long long y;\n"
    assert cli("normalize", "src/c.cpp", "--form", "raw", cwd=tmp_path).stdout == "short y;\n"
    assert "-short y;\n+long long y;\n" in cli("normalize", "src/c.cpp", "--diff", cwd=tmp_path).stdout
    cli("normalize", "src", "--output-dir", "out", cwd=tmp_path)
    assert (tmp_path / "out" / "a b" / "é.cpp").read_text() == "double x;\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("normalize src --output-dir src", "would overwrite"),
        ("normalize src/a.cpp other/a.cpp --output-dir out", "would both be written"),
        ("normalize absent.cpp", "absent.cpp: No such file"),
        ("normalize src --std c++5", "not a C++ standard"),
        ("scan empty", "no C or C++ files in empty"),
        ("scan src --output src/a.cpp", "would be overwritten"),
        ("scan src --model empty/notes.txt --output empty/notes.txt", "would be overwritten"),
        ("scan src --model src/a.cpp", "not a model file"),
        ("rules goto", "no rule 'goto'"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(tmp_path, arguments, cause):
    write_files(tmp_path, {"src/a.cpp": "float x;", "other/a.cpp": "", "empty/notes.txt": ""})
    assert cause in cli(*arguments.split(), cwd=tmp_path, status=2).stderr
    assert (tmp_path / "src" / "a.cpp").read_text() == "float x;"


def test_names_stay_text_and_a_terminal_shows_progress(tmp_path):
    author = "[bold]a\x1b[2J"
    shutil.copytree(CORPUS / "modern", tmp_path / "corpus" / author)
    shutil.copytree(CORPUS / "contest", tmp_path / "corpus" / "b")
    primary, secondary = pty.openpty()
    command = [Path(sys.executable).with_name("np-cli"), "scan", "corpus", "--train-on", "corpus"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=secondary, stderr=secondary
    ) as process:
        os.close(secondary)
        shown = b""
        with contextlib.suppress(OSError):  # the end of a terminal's output
            while chunk := os.read(primary, 4096):
                shown += chunk
    os.close(primary)
    assert process.returncode == 0
    assert b"Analysing" in shown
    assert b"[bold]a\\x1b[2J" in shown and b"\x1b[2J" not in shown


def test_rules_and_doctor():
    assert "float-type" in cli("rules").stdout
    assert "result-is-used" in cli("rules", "c-output").stdout
    assert all(check["ok"] for check in cli_json("doctor")["checks"])
    assert "CXX" in cli("doctor", status=2, CXX="/bin/false").stdout
