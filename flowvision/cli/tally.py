"""The count of a batch's outcomes: its exit code and its summary."""

from collections import Counter
from collections.abc import Iterator

from flowvision.cli.outcome import EXIT_CODES, Ending, Outcome, Task
from solver.wording import counted

LISTED_FAILURES = 20  # in the summary: a screenful; each was also reported in its turn
FAILURES: dict[Ending, str] = {
    "unsolvable": "with no solution",
    "invalid": "invalid",
    "unreadable": "unreadable",
    "timeout": "out of time",
}


class Tally:
    def __init__(self) -> None:
        self.endings: Counter[Ending] = Counter()
        self.failures: list[str] = []

    def add(self, task: Task, outcome: Outcome) -> None:
        self.endings[outcome.ending] += 1
        if EXIT_CODES[outcome.ending] and len(self.failures) < LISTED_FAILURES:
            verdict = "doubtful" if outcome.ending == "doubtful" else "failed"
            self.failures.append(f"  {verdict}: {outcome.name(task)}: {outcome.message}")

    def exit_code(self) -> int:
        return max((EXIT_CODES[ending] for ending in self.endings), default=0)

    def summary(self, passed_over: int) -> Iterator[str]:
        endings = self.endings
        failed = sum(endings[ending] for ending in FAILURES)
        line = f"{endings['done']:,} done, "
        if endings["kept"]:
            line += f"{endings['kept']:,} kept as they were (see --force), "
        line += f"{endings['doubtful']:,} doubtful, {failed:,} failed"
        if failed:
            kinds = (f"{endings[kind]:,} {why}" for kind, why in FAILURES.items() if endings[kind])
            line += f" ({', '.join(kinds)})"
        if passed_over:
            line += f"; passed over {counted(passed_over, 'other file')}"
        yield line
        if not endings["done"]:  # the reasons stand right above, with no results between them
            return
        yield from self.failures
        if unlisted := failed + endings["doubtful"] - len(self.failures):
            yield f"  and {unlisted:,} more, reported above"
