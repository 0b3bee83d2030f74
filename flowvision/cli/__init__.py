"""The `flowvision` command: arguments in, words out. Each subcommand is a module with `run`."""

import os
import signal
import sys
from importlib import import_module

from flowvision.archive.work import describe_bug
from flowvision.cli import arguments, console
from solver.errors import FlowError

INTERRUPTED, TERMINATED = 128 + signal.SIGINT, 128 + signal.SIGTERM  # as a shell reports them
# Our matrices are tiny: these libraries' threads cost more to start than they save.
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def main(words: list[str] | None = None) -> int:
    """Runs the command in `words`, or else in `sys.argv`, and returns its exit code."""
    for name in THREAD_LIMITS:
        os.environ.setdefault(name, "1")
    console.prepare()
    try:
        args = arguments.parse(sys.argv[1:] if words is None else words)
        if args.command != "serve":  # the server has handlers of its own
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
        # Only now, so that no command waits for the libraries of another.
        return int(import_module(f"flowvision.cli.{args.command}").run(args))
    except KeyboardInterrupt:
        console.tell("flowvision: interrupted")
        return INTERRUPTED
    except console.StdoutClosed:
        return 0
    except FlowError as error:
        console.tell(f"flowvision: {error}")
        return error.exit_code
    except Exception as error:
        console.tell(f"flowvision: {describe_bug(error)}")
        return FlowError.exit_code
