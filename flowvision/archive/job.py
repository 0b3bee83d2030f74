"""An input, with where its outputs go and which board files of earlier runs lie there."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.boardfile import recorded_digest
from flowvision.archive.files import identity
from flowvision.archive.gather import Gathered
from flowvision.archive.input import PICTURE_SUFFIXES, Input
from flowvision.board import Board, Failure, Origin
from flowvision.inputs import open_boards
from flowvision.inputs.progress import OnProgress
from flowvision.inputs.text import text_boards
from flowvision.reading.options import ReadOptions
from flowvision.sources import MAX_BYTES, content_of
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
    elsewhere: tuple[Path, ...] = ()  # files from this picture, under other names or beside it
    part: slice | None = None  # of the boards of a large text file
    namesakes: tuple["Job", ...] = ()

    def output(self, origin: Origin, ending: str, tag: str = "") -> Path:
        if origin.alone:
            return naming.with_ending(self.base, tag + ending)
        return naming.with_ending(self.base_for_numbers, f"{tag}-{origin.number}{ending}")

    @property
    def starts(self) -> tuple[str, ...]:
        """What the names of its outputs may start with, in this run or an earlier one."""
        item = self.input
        return self.base.name, self.base_for_numbers.name, item.stem, Path(item.name).name

    def is_named_after(self, path: Path) -> bool:
        return not naming.numbers(path.name).keys().isdisjoint(self.starts)

    def number_in(self, path: Path) -> int | None:
        """Which of the input's boards a file is named for; None if its name has no number."""
        numbers = naming.numbers(path.name)
        return next((numbers[start] for start in self.starts if start in numbers), None)

    def is_numbered_for(self, path: Path, origin: Origin) -> bool:
        return self.number_in(path) == (None if origin.alone else origin.number)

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
    outputs_in, by_digest_in = cache(_outputs_by_start), cache(_files_by_digest)

    def from_picture(item: Input, folder: Path) -> set[Path]:
        """Found by what they record, as the picture or they may have been renamed."""
        places = {folder, item.path.parent if item.path else folder}
        indexes = [by_digest_in(place) for place in places if item.is_media]
        with suppress(OSError, InvalidInput):  # its worker will say what is wrong
            if any(indexes) and (not item.path or item.path.stat().st_size <= MAX_BYTES):
                return {path for index in indexes for path in index.get(item.digest, ())}
        return set()

    def is_own_output(item: Input) -> bool:
        return (
            not (folder or item.is_media) and item.path is not None and item.path.suffix == suffix
        )

    def job(item: Input, base: Path, base_for_numbers: Path) -> Job:
        named = Job(item, options, base, base_for_numbers)
        earlier = {path for start in named.starts for path in outputs_in(base.parent)[start]}
        itself = identity(item.name)  # a namesake is an input only in its own job
        inputs = (
            at for at in earlier if (file := identity(at)) in gathered.protected or file == itself
        )
        own_names = ((each, base.with_name(Path(each.name).name)) for each in item.namesakes)
        return replace(
            named,
            earlier=tuple(sorted(earlier)),
            protected=frozenset(inputs),
            elsewhere=tuple(sorted(from_picture(item, base.parent) - earlier)),
            namesakes=tuple(job(each, name, name) for each, name in own_names),
        )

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
            for start in naming.numbers(name):
                outputs[start].append(folder / name)
    return outputs


def _files_by_digest(folder: Path) -> dict[str, list[Path]]:
    """The board files there that are from a picture, by that picture's digest."""
    files = defaultdict(list)
    with suppress(OSError):
        for path in folder.iterdir():
            if path.suffix in naming.BOARD_SUFFIXES and (digest := recorded_digest(path)):
                files[digest].append(path)
    return dict(files)
