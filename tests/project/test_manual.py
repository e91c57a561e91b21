"""The commands of the README and the guides run as they are written, and every link leads somewhere."""

import re
import shlex

import pytest

from tests.repositories import Repository, write_files
from tests.support import EXAMPLES, ROOT, cli, example

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")])
TASKS = ("brackets.cpp", "count_primes.cpp", "gcd_list.cpp", "grid_paths.cpp")
STUDENTS = {"student-a": "contest", "student-b": "modern", "student-c": "textbook"}


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    return [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]


@pytest.fixture
def desk(tmp_path):
    """What the pages take a reader to have: a repository, with past work and a submission in it."""
    repository = Repository.create(tmp_path)
    for day, task in enumerate(TASKS, 1):
        for student, style in STUDENTS.items():
            files = {f"past-work/{student}/{task}": (EXAMPLES / "corpus" / style / task).read_text()}
            repository.commit(student, files, date=f"2020-01-0{day}T12:00")
    solution = example("disguised")
    files = {"solution.cpp": solution, "submissions/student-a/week8.cpp": solution}
    return write_files(tmp_path, files | {"starter/main.cpp": "int main() {}\n"})


@pytest.mark.parametrize(
    ("page", "products"),
    [
        ("README.md", ["class.npz", "report.html"]),
        ("docs/classroom.md", ["report.html"]),
        ("docs/pull-requests.md", []),
        ("docs/privacy.md", []),
        ("docs/teams.md", ["team.npz", "np-baseline.json"]),
        ("docs/research.md", []),
    ],
)
def test_commands_run_in_their_order(desk, page, products):
    ours = [arguments for program, *arguments in commands(page) if program == "np-cli"]
    assert len(ours) >= 3
    for arguments in ours:
        assert cli(*arguments, cwd=desk).stdout.strip() or "-o" in arguments
    assert [name for name in products if not (desk / name).stat().st_size] == []


def test_the_make_targets_exist():
    targets = {arguments[0] for program, *arguments in commands("README.md") if program == "make"}
    assert targets and targets <= set(re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, name, anchor))
    assert broken == []
