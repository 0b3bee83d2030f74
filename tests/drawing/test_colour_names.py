from random import Random

import pytest

from flowvision.drawing.colour_names import colour_names, labels_called
from flowvision.palette import LETTER_COLOURS

GAME = {
    "red": (255, 0, 0),
    "green": (0, 141, 0),
    "blue": (12, 41, 254),
    "yellow": (234, 224, 0),
    "orange": (251, 137, 0),
    "cyan": (0, 255, 255),
    "magenta": (255, 10, 201),
    "dark red": (165, 42, 42),
    "purple": (128, 0, 128),
    "white": (255, 255, 255),
    "grey": (159, 159, 189),
    "light green": (0, 255, 0),
    "tan": (189, 183, 107),
    "dark blue": (0, 0, 139),
    "teal": (0, 128, 128),
    "pink": (255, 124, 236),
}


@pytest.mark.parametrize("brightness", [1, 0.67])
def test_the_games_sixteen_colours_even_on_a_dimmed_screen(brightness):
    colours = {name: tuple(round(brightness * level) for level in GAME[name]) for name in GAME}
    assert colour_names(colours) == {name: name for name in GAME}


def test_our_own_colours_need_no_label_to_part_them():
    assert all(name.islower() for name in colour_names(LETTER_COLOURS).values())


def test_close_colours_are_parted_by_shade_or_else_by_label():
    blue = {"Z": (0, 0, 255)}
    shades = colour_names({"A": (255, 137, 0), "B": (220, 100, 0), **blue})
    assert shades == {"A": "orange", "B": "dark orange", "Z": "blue"}
    assert colour_names({"A": (255, 0, 0), "B": (253, 0, 0)}) == {"A": "red A", "B": "red B"}
    assert colour_names({"A": (0, 255, 0)}) == {"A": "green"}


def test_names_always_differ():
    random = Random(1)
    for count in range(40):
        names = colour_names({str(at): tuple(random.randbytes(3)) for at in range(count)})
        assert len(set(names.values())) == count


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("red", "A"),
        ("Dark-Red", "B"),
        ("darkred", "B"),
        ("maroon", "B"),
        ("b", "B"),
        ("blue", "CD"),
        ("pink", "E"),
        ("gray", "F"),
        ("green", ""),
        (" ", ""),
    ],
)
def test_what_a_player_may_mean(words, labels):
    names = ["red", "dark red", "light blue", "dark blue", "magenta", "grey"]
    assert labels_called(words, dict(zip("ABCDEF", names, strict=True))) == list(labels)


def test_a_pale_pink_is_not_purple_nor_a_deep_brown_black():
    colours = {"A": (253, 163, 253), "B": (78, 38, 29), "C": (255, 0, 0)}
    assert colour_names(colours) == {"A": "pink", "B": "brown", "C": "red"}
