"""The editor's palette: the board's own colours, and those of the letters that it could take."""

from collections.abc import Iterator

from flowvision.drawing.colour_names import colour_names
from flowvision.drawing.shot import Shot
from flowvision.layout import Colour
from flowvision.palette import colours_for, ink_on, marks_for, with_spare_colours
from solver.look import colours_of
from solver.puzzle import LETTERS, Puzzle


def offered_colours(puzzle: Puzzle, shot: Shot | None) -> dict[str, Colour]:
    spare = [letter for letter in LETTERS if letter not in puzzle.dots]
    lettered = all(label in set(LETTERS) for label in puzzle.dots)
    labels = list(LETTERS) if lettered else [*puzzle.dots, *spare]
    if shot:
        colours = shot.colours_of(labels)
    elif recorded := colours_of(puzzle):
        colours = with_spare_colours(recorded, [*puzzle.dots, *spare])
    else:
        colours = colours_for(spare) | colours_for(puzzle.dots)
    return {label: colours[label] for label in labels}


def palette(puzzle: Puzzle, shot: Shot | None) -> Iterator[object]:
    colours, marks = offered_colours(puzzle, shot), marks_for(puzzle)
    # Those on the board are named among themselves, as advice names them.
    names = colour_names(colours) | colour_names({label: colours[label] for label in puzzle.dots})
    for label, colour in colours.items():
        yield {
            "label": label,
            "name": names[label],
            "mark": marks.get(label, label),
            "colour": css(colour),
            "ink": css(ink_on(colour)),
            "count": len(puzzle.dots.get(label, ())),
        }


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
