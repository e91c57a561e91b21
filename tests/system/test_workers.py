import os
import subprocess
import sys
import time

from np_core.system.workers import run_isolated
from tests.repositories import write_files
from tests.support import ROOT


def misbehave(task):
    if task == "crash":
        os.abort()
    if task == "hang":
        time.sleep(600)
    return task


def test_a_crash_or_a_hang_costs_one_task():
    results = [str(result) for result in run_isolated(misbehave, ["a", "crash", "b", "hang", "c"], 2, 2)]
    assert results == ["a", "libclang crashed on it", "b", "its analysis took longer than 2 seconds", "c"]


def test_results_left_half_read_let_the_program_end():
    program = (
        "from np_core.system.workers import run_isolated\n"
        "results = run_isolated(abs, [-1, -2], 1, 60)\n"
        "print(next(results))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120) == "1\n"


def test_no_worker_imports_from_the_working_folder(tmp_path):
    planted = "import os\nos.mkdir(os.path.join(os.path.dirname(__file__), 'ran'))"
    modules = {
        f"{name}.py": planted for name in ("joblib", "loky", "multiprocessing", "dis", "signal", "numpy")
    }
    folder = write_files(tmp_path / "untrusted", modules | {"a.cpp": "int main() {}"})
    (tmp_path / "script.py").write_text("""import os, np_core
from np_core.system.cluster import in_parallel
print(np_core.normalize("a.cpp")[0].status, os.getpid() in in_parallel([os.getpid] * 2, 2))
print("PYTHONSAFEPATH" in os.environ)""")
    environment = os.environ | {"PYTHONSAFEPATH": ""}
    output = subprocess.check_output([sys.executable, tmp_path / "script.py"], cwd=folder, env=environment)
    assert output.split() == [b"ok", b"False", b"False"] and not (folder / "ran").exists()


def test_forked_workers_are_replaced_too_and_a_thread_rules_them_out():
    program = """import os, threading, time
from np_core.system.start_methods import may_fork, worker_context
from np_core.system.workers import run_isolated
from tests.system.test_workers import misbehave
may_fork.set(True)
print(worker_context().get_start_method(), *run_isolated(misbehave, ["a", "crash", "b"], 1, 60), sep="|")
threading.Thread(target=time.sleep, args=[60], daemon=True).start()
print(worker_context().get_start_method())"""
    said = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True, timeout=120)
    method = "fork" if sys.platform == "linux" else "loky"
    assert said.splitlines() == [f"{method}|a|libclang crashed on it|b", "loky"]
