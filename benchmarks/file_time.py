"""The processor time of one file's analysis, as a worker takes it."""

import gc
import time
from functools import cache
from pathlib import Path
from typing import Any

from np_core.analysis.analyser import AnalysisTask, Source, Status, Wanted, analyse_task
from np_core.analysis.settings import Settings
from np_core.rewrite.forms import Form
from np_core.system.errors import Unanalysable

# What `scan --train-on` asks of a class's files, which is the most that any scan asks.
_WANTED = Wanted(tuple(Form), findings=True, habits=True, template=True, landmarks=True)
# The error makes libclang try every standard, and so load each precompiled header.
_WARM_UP = b"#include <stdio.h>\nint main() { return undeclared; }\n"


def scan_task(path: Path, content: bytes) -> AnalysisTask:
    return AnalysisTask(Source(path, content), Settings().flag_finder().flags_for(path), _WANTED)


@cache
def _start_seconds(suffix: str) -> float:
    """Pays what a process pays just once, whichever file comes first: imports and precompiled headers."""
    start = time.process_time()
    analyse_task(scan_task(Path(f"warm-up{suffix}"), _WARM_UP))
    gc.freeze()
    return time.process_time() - start


def timed_analysis(task: AnalysisTask) -> dict[str, Any]:
    start_seconds = _start_seconds(task.source.path.suffix)
    gc.collect()  # or a short file would pay for what long ones left behind
    start = time.process_time()
    outcome: dict[str, Any]
    try:
        analysis = analyse_task(task)
    except Unanalysable as reason:
        outcome = {"status": Status.SKIPPED, "reason": str(reason)}
    else:
        outcome = {
            "status": analysis.overall_status,
            "reason": analysis.overall_reason,
            "failed_views": len(analysis.failed_views),
        }
    return outcome | {"seconds": time.process_time() - start, "start_seconds": start_seconds}
