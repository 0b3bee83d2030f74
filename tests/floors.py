"""Prints the lowest version of each dependency that pyproject.toml allows, as pip constraints."""

import re
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
    "project"
]


def floors():
    extras = PROJECT["optional-dependencies"]
    requirements = [*PROJECT["dependencies"], *extras["heic"], *extras["pdf"]]
    return dict(re.findall(r"(?m)^([\w-]+)>=([\w.]+)", "\n".join(requirements)))


if __name__ == "__main__":
    print("\n".join(f"{name}=={version}" for name, version in floors().items()))
