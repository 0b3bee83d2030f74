"""The ratios that we hold ourselves to. A benchmark returns its own, and the run ends with all."""

from typing import NamedTuple


class Target(NamedTuple):
    what: str
    measured: float
    most: float | None  # None for a figure that is only given beside another

    def row(self) -> list[str]:
        missed = self.most is not None and self.measured > self.most
        most = "" if self.most is None else f"{self.most:g}"
        return [self.what, f"{self.measured:.3g}", most + ", missed" * missed]
