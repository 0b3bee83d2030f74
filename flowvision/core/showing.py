"""What the player asks to see."""

from dataclasses import dataclass

from solver.errors import InvalidInput


@dataclass(frozen=True)
class Showing:
    """At most one of `ways`; with none, the whole solution."""

    mistakes: bool = False
    step: int = 0  # which one, from 1, with the earlier ones drawn
    hint: int | None = None  # how many pipes to add
    pipes: tuple[str, ...] = ()  # each a colour, a label, or the cell of a dot
    letters: bool = False
    steps: bool = False  # every step from here to the end

    def __post_init__(self) -> None:
        if len(self.ways) > 1:
            raise InvalidInput(f"choose one way of showing, not {' and '.join(self.ways)}")
        for name, count in ("step", self.step), ("hint", self.hint):
            if count is not None and (not hasattr(count, "__index__") or count < 0):
                raise InvalidInput(f"{name} is a whole number, 0 or more")
        if not all(isinstance(pipe, str) for pipe in self.pipes):
            raise InvalidInput("pipe is a colour or a label, as text")

    @property
    def ways(self) -> list[str]:
        asked = {
            "mistakes": self.mistakes,
            "step": self.step,
            "steps": self.steps,
            "hint": self.hint is not None,
            "pipe": self.pipes,
        }
        return [way for way in asked if asked[way]]


EVERYTHING = Showing()
