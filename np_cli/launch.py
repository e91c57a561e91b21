"""The start of `np-cli`. Its imports take long enough for someone to press Ctrl-C."""

import sys

from np_cli.commands.exit_status import INTERRUPTED


def main() -> None:
    try:
        from np_cli.main import main as run
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    run()
