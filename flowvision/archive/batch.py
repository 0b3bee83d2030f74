"""A command's work on all its jobs, on as many cores as will help."""

import os
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import partial

from flowvision.archive.job import Job
from flowvision.archive.report import Report
from flowvision.archive.work import Work, first_origin, reports_on
from flowvision.inputs.progress import OnProgress

# A tiny board takes less time than its trip to a worker, so text travels in groups. With this many
# groups for each worker, one that holds a hard board keeps the others waiting only briefly.
GROUPS_PER_WORKER = 16
DIED = "its worker died; try it alone, or with fewer --jobs if memory is short"


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may be given fewer than the machine has
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_jobs(
    jobs: Sequence[Job], work: Work, workers: int, on_progress: OnProgress
) -> Generator[Iterable[Report], None, None]:
    """The reports of each job in turn. A job that runs here gives them as they come."""
    has_media = any(job.input.is_media for job in jobs)
    if len(jobs) == 1 or (workers == 1 and not has_media):  # only a decoder is likely to crash
        yield from (reports_on(job, work, on_progress) for job in jobs)
        return
    size = 1 if has_media else max(1, len(jobs) // (workers * GROUPS_PER_WORKER))
    groups = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    yield from _run_groups(groups, work, workers)


def _run_groups(
    groups: Sequence[Sequence[Job]], work: Work, workers: int
) -> Generator[list[Report], None, None]:
    from flowvision.archive.workers import map_in_workers  # one input needs no pool

    with closing(map_in_workers(partial(_run_group, work), groups, workers)) as results:
        for reports, group in zip(results, groups, strict=True):
            if reports is not None:
                yield from reports
            elif group[1:]:
                yield from _run_groups([[job] for job in group], work, workers)
            else:
                yield [Report(group[0].input.name, first_origin(group[0]), "invalid", DIED)]


def _run_group(work: Work, jobs: Sequence[Job]) -> list[list[Report]]:
    return [list(reports_on(job, work)) for job in jobs]
