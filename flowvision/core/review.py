"""The verdict on the pipes that a player has drawn, and its sentences."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from flowvision.board import Board
from flowvision.doubts import name_cells
from flowvision.drawing.scene import LabelledPipe
from solver.coaching import Judgement, Step
from solver.coaching.sentences import capital
from solver.puzzle import Paths
from solver.wording import natural_order


@dataclass(frozen=True)
class JudgedPipe:
    """A pipe that the player has drawn, whole or in part."""

    label: str
    nodes: tuple[int, ...]  # from a dot on
    wrong_at: int | None  # the first node that no solution continues to


class Review(NamedTuple):
    board: Board
    solution: Paths  # one that keeps as much of the player's pipes as can stay
    pipes: tuple[JudgedPipe, ...] = ()
    unclear: tuple[LabelledPipe, ...] = ()  # best guesses, on which nothing is said
    judgement: Judgement | None = None  # of `pipes`; None where nothing called for one

    @property
    def staying(self) -> tuple[LabelledPipe, ...]:
        """The pipes that are part of `solution`, as they are."""
        both = zip(self.pipes, self.judgement.kept if self.judgement else (), strict=True)
        return tuple((pipe.label, kept) for pipe, kept in both if kept == pipe.nodes)

    @property
    def going(self) -> list[JudgedPipe]:
        """The other pipes: wrong ones, and any that have to give way."""
        staying = self.staying
        return [pipe for pipe in self.pipes if (pipe.label, pipe.nodes) not in staying]

    @property
    def lacking(self) -> list[str]:
        """The pairs still to be joined. Longest first: a stuck player has found the short ones."""
        drawn = edges_of(nodes for _, nodes in self.staying)
        paths, unclear = self.solution, {label for label, _ in self.unclear}
        labels = [label for label in paths if not edges_of([paths[label]]) <= drawn]
        return sorted(labels, key=lambda label: (label in unclear, -len(paths[label]), label))

    def verdict(self, names: Mapping[str, str], mistakes: Iterable[Step]) -> str:
        """Which pipes are wrong and where, and how many are right."""
        marks = self._on_marks()
        if not self.pipes and not self.unclear:
            return marks[0] if marks else "No pipes are drawn yet, so there are no mistakes."
        if not self.lacking and not self.going:
            return "The level is finished, with no mistakes."
        sentences = [
            *(step.reason for step in mistakes),
            *self._clash(names),
            *self.on_unclear(names),
        ]
        return " ".join([*sentences, *self._praise(names, others=bool(sentences)), *marks])

    def _on_marks(self) -> list[str]:
        """Cells that are not plainly empty may hold a pipe that was not read."""
        marked = sorted(self.board.reading.marked) if self.board.reading else []
        if not marked or self.unclear:
            return []
        cells = name_cells(self.board.puzzle, marked)
        return [f"What is drawn at {cells} could not be read as a pipe, so it was not checked."]

    def on_unclear(self, names: Mapping[str, str], drawing_on: bool = False) -> list[str]:
        """A step or a hint is `drawing_on`: it may take an unclear pipe's cells, or draw it."""
        unclear = [names[label] for label in dict(self.unclear)]
        if not unclear:
            return []
        verb, pronoun = ("are", "them") if unclear[1:] else ("is", "it")
        outcome = (
            f"and {verb} taken as not drawn"
            if drawing_on
            else f"so there is no advice on {pronoun}"
        )
        return [f"{capital(listed(unclear))} {verb} unclear in the picture, {outcome}."]

    def _clashing(self) -> list[str]:
        numbers = self.judgement.clash if self.judgement else ()
        return list(dict.fromkeys(self.pipes[number].label for number in numbers))

    def _clash(self, names: Mapping[str, str]) -> list[str]:
        clashing = [names[label] for label in self._clashing()]
        if not clashing:
            return []
        subject = capital(listed(clashing)) if clashing[1:] else f"The two ends of {clashing[0]}"
        together = "all" if clashing[2:] else "both"
        return [f"{subject} are each possible, but cannot {together} stay."]

    def _praise(self, names: Mapping[str, str], others: bool) -> list[str]:
        named = {pipe.label for pipe in self.pipes if pipe.wrong_at is not None}
        named.update(self._clashing(), dict(self.unclear))
        right = list({pipe.label for pipe in self.pipes} - named)
        if not right:
            return []
        word = "possible" if self._clashing() else "right"  # there may be a second clash
        if len(right) == 1:
            name = names[right[0]]
            pipe = name if name.startswith(("pipe ", "pair ")) else f"{name} pipe"
            return [f"Your {pipe} is {word}."]
        return [f"Your {'other ' * others}{len(right)} pipes are {word}."]


def review_of(board: Board, solution: Paths, judgement: Judgement | None) -> Review:
    """`judgement` is that of the board's `clear_pipes`."""
    unclear = tuple((pipe.label, pipe.nodes) for pipe in board.pipes if not pipe.clear)
    if judgement is None:
        return Review(board, solution, unclear=unclear)
    both = zip(clear_pipes(board), judgement.wrong_at, strict=True)
    pipes = tuple(JudgedPipe(label, nodes, wrong_at) for (label, nodes), wrong_at in both)
    return Review(board, judgement.paths if pipes else solution, pipes, unclear, judgement)


def clear_pipes(board: Board) -> list[LabelledPipe]:
    return [(pipe.label, pipe.nodes) for pipe in board.pipes if pipe.clear]


def edges_of(pipes: Iterable[tuple[int, ...]]) -> set[frozenset[int]]:
    return {frozenset(step) for nodes in pipes for step in pairwise(nodes)}


def listed(words: list[str]) -> str:
    *first, last = sorted(words, key=natural_order)
    return f"{', '.join(first)} and {last}" if first else last
