"""The start of `np-cli`. Its imports take long enough for someone to press Ctrl-C."""

import gc
import sys

from np_cli.commands.exit_status import INTERRUPTED


def main() -> None:
    gc.disable()  # imports make no garbage, only many objects to search for it
    try:
        from np_cli.main import main as run
        from np_core.system.start_methods import may_fork
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    gc.freeze()
    gc.enable()
    may_fork.set(True)
    run()
