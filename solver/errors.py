"""Errors that a user can act on. Each carries its exit code and its `--json` status."""


class FlowError(Exception):
    """The base of every error that this project raises on purpose."""

    exit_code = 2
    status = "invalid"


class InvalidInput(FlowError):
    """Bad usage, a missing or damaged file, a broken format rule or a limit passed."""


class OutOfTime(FlowError):
    """The time limit passed before a verdict."""

    exit_code = 4
    status = "timeout"
