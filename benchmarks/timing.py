"""The clock, and the unit of the speed figures: a cold parse."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from np_core.cpp.flag_finder import FlagFinder
from np_core.cpp.libclang import cindex
from np_core.cpp.toolchain import find_toolchain

_Result = TypeVar("_Result")


def seconds(work: Callable[[], _Result]) -> tuple[float, _Result]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def cold_parse(path: Path) -> None:
    headers = FlagFinder().flags_for(path).preprocessor_arguments
    cindex.Index.create().parse(str(path), ["-xc++", "-std=gnu++17", *find_toolchain().flags, *headers])
