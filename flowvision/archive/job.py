"""An input, with where its outputs go and which board files of earlier runs lie there."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.files import identity
from flowvision.archive.gather import Gathered
from flowvision.archive.input import PICTURE_SUFFIXES, Input
from flowvision.board import Board, Failure, Origin
from flowvision.inputs import open_boards
from flowvision.inputs.progress import OnProgress
from flowvision.inputs.text import text_boards
from flowvision.reading.options import ReadOptions
from flowvision.sources import content_of
from solver import formats
from solver.errors import InvalidInput

LARGE_TEXT_BYTES = 4_000  # some 50 levels; fewer are done before a worker has started


@dataclass(frozen=True)
class Job:
    input: Input
    options: ReadOptions
    base: Path  # the path of its outputs, without their endings
    base_for_numbers: Path  # the same for several boards, to be followed by `-1`, `-2`...
    earlier: tuple[Path, ...] = ()  # files that are named as its outputs may be
    protected: frozenset[Path] = frozenset()  # those of them that are inputs too
    part: slice | None = None  # of the boards of a large text file
    namesakes: tuple["Job", ...] = ()

    def output(self, origin: Origin, ending: str, tag: str = "") -> Path:
        if origin.alone:
            return naming.with_ending(self.base, tag + ending)
        return naming.with_ending(self.base_for_numbers, f"{tag}-{origin.number}{ending}")

    def boards(self, on_progress: OnProgress) -> Iterator[Board | Failure]:
        content = self.input.content()
        if self.part:
            return text_boards(content_of(content), self.options, part=self.part)
        return open_boards(content, self.options, on_progress)


def plan(
    gathered: Gathered, options: ReadOptions, folder: Path | None, suffix: str | None = None
) -> list[Job]:
    """A job for each input. Outputs go in `folder`, or else beside their inputs.

    `suffix` is that of the outputs, if they are board files.
    """
    outputs_in = cache(_outputs_by_start)

    def is_own_output(item: Input) -> bool:
        return (
            not (folder or item.is_media) and item.path is not None and item.path.suffix == suffix
        )

    def job(item: Input, base: Path, base_for_numbers: Path) -> Job:
        starts = {base.name, base_for_numbers.name, item.stem, Path(item.name).name}
        earlier = sorted({path for start in starts for path in outputs_in(base.parent)[start]})
        inputs = frozenset(path for path in earlier if identity(path) in gathered.protected)
        own_names = ((each, base.with_name(Path(each.name).name)) for each in item.namesakes)
        namesakes = tuple(job(each, name, name) for each, name in own_names)
        return Job(item, options, base, base_for_numbers, tuple(earlier), inputs, None, namesakes)

    # `convert *` finds a.png beside its a.flow. They are not two inputs that want one name.
    others = [item for item in gathered.inputs if not is_own_output(item)]
    bases = naming.bases(others, folder)
    jobs = map(job, others, bases, naming.bases_for_numbers(others, bases))

    def in_place(item: Input) -> Job:
        base = Path(item.name).with_suffix("")
        return job(item, base, base)

    return [in_place(item) if is_own_output(item) else next(jobs) for item in gathered.inputs]


def apart_from_twin(job: Job) -> Job:
    """Beside a.png, an a.flow from an earlier run is not that of a.jpg, even to replace."""
    path = job.input.path
    if not (path and job.input.is_media and job.base.name == path.stem and job.earlier):
        return job
    suffixes = (*PICTURE_SUFFIXES, *map(str.upper, PICTURE_SUFFIXES))
    twins = {identity(path.with_suffix(suffix)) for suffix in suffixes} - {None, identity(path)}
    return replace(job, base=job.base.with_name(path.name)) if twins else job


def in_parts(job: Job, count: int) -> list[Job]:
    """A large text file as up to `count` jobs, so that workers can share it."""
    boards = 1
    with suppress(InvalidInput):  # its worker will say what is wrong
        content = b"" if job.input.is_media or job.namesakes else job.input.content()
        if isinstance(content, bytes) and len(content) > LARGE_TEXT_BYTES:
            boards = len(formats.split(content))
    step = -(-boards // count)
    parts = [replace(job, part=slice(start, start + step)) for start in range(0, boards, step)]
    return parts if parts[1:] else [job]


def _outputs_by_start(folder: Path) -> dict[str, list[Path]]:
    """The files there that may be ours, by the stem or name of the input that each may be from."""
    outputs = defaultdict(list)
    with suppress(OSError):  # there is no such folder yet
        for name in os.listdir(folder):  # noqa: PTH208
            for start in parsed.numbers if (parsed := naming.parse(name)) else ():
                outputs[start].append(folder / name)
    return outputs
