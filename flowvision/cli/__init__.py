"""The `flowvision` command. Each subcommand is a module, imported only when it runs."""

import atexit
import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module

INTERRUPTED = 130
TERMINATED = 128 + signal.SIGTERM  # as a shell reports it
# Our matrices are tiny: these libraries' threads cost more to start than they save.
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
GC_ALLOCATIONS = 100_000  # between collections; at Python's 700 they cost a cold start 25 ms
# Once it has freed a block this large, glibc reuses smaller ones instead of mapping fresh pages.
REUSED_BYTES = 30_000_000


def main() -> int:
    """Runs the command in `sys.argv`. It owns the whole process, and may end it."""
    for name in THREAD_LIMITS:
        os.environ.setdefault(name, "1")
    gc.set_threshold(GC_ALLOCATIONS)
    bytes(REUSED_BYTES)
    try:
        return _leaving(_run(sys.argv[1:]))
    except SystemExit as error:
        if error.code == TERMINATED:
            return _leaving(TERMINATED)
        raise
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("flowvision: interrupted", file=sys.stderr, flush=True)
        os._exit(INTERRUPTED)  # files and workers are cleared up; a decoder may still be running
    finally:
        gc.freeze()  # spares the exit a search for garbage among the libraries' objects


def _leaving(exit_code: int) -> int:
    """Ends the process here if it can, as Python takes 10 ms to unload NumPy and OpenCV."""
    from threading import active_count

    from flowvision.cli.threads import is_working

    if is_working():  # Python's own exit aborts if a thread is still inside a decoder
        os._exit(exit_code)  # both streams are flushed at every write
    if active_count() == 1:
        atexit._run_exitfuncs()
        with suppress(OSError, ValueError):  # stdout may be closed
            sys.stdout.flush()
        os._exit(exit_code)
    return exit_code


def _run(words: list[str]) -> int:
    from flowvision.cli import arguments, console
    from solver.errors import FlowError

    console.prepare()
    try:
        args = arguments.parse(words)
        if args.command != "serve":  # the server has handlers of its own
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
        return int(import_module(f"flowvision.cli.{args.command}").run(args))
    except console.ReaderGone:
        return 0
    except FlowError as error:
        console.tell(f"flowvision: {error}")
        return error.exit_code
    except Exception as error:
        console.tell(f"flowvision: {console.describe_bug(error)}")
        return FlowError.exit_code
