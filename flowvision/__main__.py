"""`python -m flowvision`, for when the command is not on PATH."""

import sys

from flowvision.cli import main

if __name__ == "__main__":  # spawned workers import this module again
    sys.exit(main())
