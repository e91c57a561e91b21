"""The start of `np-cli`. Its imports take long enough for someone to press Ctrl-C."""

import gc
import io
import sys

from np_cli.commands.exit_status import INTERRUPTED

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000  # imports make many objects, and no garbage


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    if sys.platform == "win32":  # a pipe would get messages in the code page, beside results in UTF-8
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        from np_cli.main import main as run
        from np_core.system.start_methods import may_fork

        may_fork.set(True)
        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # or leaving would search all objects once more
