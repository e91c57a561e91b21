"""`np-lsp`: the language server, over standard input and output."""

import argparse
import gc
import logging
import multiprocessing
import os
import signal
import sys
from importlib.metadata import version
from typing import BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException


def _claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keeps the protocol to ourselves: a stray print, even a child process's, goes to standard error."""
    requests = os.fdopen(os.dup(0), "rb")
    responses = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, responses


def _is_unexpected(record: logging.LogRecord) -> bool:
    """A refusal that was sent to the editor needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="np-lsp", description="Shows whom C or C++ code points to, and why."
    )
    parser.add_argument("--version", action="version", version=f"np-lsp {version('normalize-and-predict')}")
    parser.add_argument(
        "--stdio", action="store_true", help="the only transport; some editors pass this flag"
    )
    parser.parse_args()
    logging.basicConfig(level=logging.WARNING)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
    # `leave` lets loky's tracker process free the workers' locks, which it would call a leak.
    sys.warnoptions.append("ignore:resource_tracker")
    # Our matrices are small, and NumPy's idle threads would spin on a core that the worker needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from np_lsp.server import Server  # NumPy reads that variable when it is imported

    server = Server()
    gc.freeze()  # or a full collection walks all that is imported, in the middle of an edit

    def leave(*_: object) -> None:
        # Threads that wait on workers or on git would hold up an ordinary exit.
        server.scratch.cleanup()
        for worker in multiprocessing.active_children():
            worker.terminate()
        sys.stderr.flush()
        os._exit(0 if server.is_shut_down else 1)

    # pygls would close the stream first, and then let the jobs that are still running write to it.
    server.feature(types.EXIT)(leave)
    signal.signal(signal.SIGTERM, leave)
    server.start_io(*_claim_streams())
    leave()
