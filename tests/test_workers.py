import os
import subprocess
import sys
import time

from np_core.workers import run_isolated


def misbehave(task):
    if task == "crash":
        os.abort()
    if task == "hang":
        time.sleep(600)
    return task


def test_a_crash_or_a_hang_costs_one_task():
    results = [str(result) for result in run_isolated(misbehave, ["a", "crash", "b", "hang", "c"], 2, 8)]
    assert results == ["a", "libclang crashed on it", "b", "its analysis took longer than 8 seconds", "c"]


def test_results_left_half_read_let_the_program_end():
    program = (
        "from np_core.workers import run_isolated\n"
        "results = run_isolated(abs, [-1, -2], 1, 60)\n"
        "print(next(results))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120) == "1\n"
