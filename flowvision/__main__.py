"""`python -m flowvision`, for when the command is not on PATH."""

import os
import sys

if __name__ == "__main__":  # spawned workers import this module again
    # `-m` puts the working folder first, where a user's `solver.py` would stand in for ours.
    home = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120 - pathlib may be shadowed too
    if not sys.flags.safe_path and sys.path[0] == os.getcwd() != home:  # noqa: PTH109
        del sys.path[0]

    from flowvision.cli import main

    sys.exit(main())
