"""Colours in the words that a player would use. Light to import."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowvision.layout import Colour

# A colour takes the name of its nearest example. The last word of a name is its family.
EXAMPLES = {
    "red": "ff0000 e03c32 c81e1e f05050",
    "dark red": "a52a2a 800000 96143c",
    "orange": "ff8900 ff6a1e e6a032",
    "coral": "ff8069",
    "brown": "8b4b23 6e4632 aa6428 50281e",
    "tan": "bdb76b d7be7d a08c55 f0d2a0",
    "yellow": "eae000 ffff50 ffd21e f5f08c",
    "olive": "87870a 646e28",
    "light green": "00ff00 78f03c",
    "light olive": "a5c84b",
    "mint": "a5ffc3",
    "green": "008d00 28aa46 2ecc71 5aaa3c",
    "dark green": "0a5a14 3c6437",
    "turquoise": "1ec896 1abc9c",
    "teal": "008080 289696 3c7882",
    "cyan": "00ffff 3cd2dc 8cf5f0",
    "light blue": "7dbeff 32aff5 aac8f0",
    "blue": "0c29fe 2864ff 1e78d2 5a6ee6",
    "dark blue": "00008b 281ea0 464b9b",
    "purple": "800080 9132cd 7828ff 643296 a822a8 9b59b6",
    "mauve": "a56491",
    "light purple": "cd96ff a078e6",
    "magenta": "ff0ac9 ff00ff d228b4",
    "pink": "ff7cec ffa5b9 ffa0ff ff1480 f56496",
    "white": "ffffff e1e1e1",
    "grey": "9f9fbd a0a0a0 6e6e6e",
    "black": "000000 323232",
}
OTHER_WORDS = {
    "aqua": "cyan",
    "beige": "tan",
    "gray": "grey",
    "lime": "light green",
    "magenta": "pink",
    "maroon": "dark red",
    "navy": "dark blue",
    "pink": "magenta",
    "turquoise": "cyan",
    "violet": "purple",
}
DIMMEST_SCREEN = 150  # of 255: a board whose brightest dot is darker still is not merely dimmed
PLAINLY_LIGHTER = 0.04  # of Oklab's lightness, from 0 to 1: twice the least that can be seen
LIGHTNESS_WEIGHT = 0.6  # against hue and chroma, which decide more of what a colour is called

Lab = tuple[float, float, float]


def colour_names(colours: Mapping[str, Colour]) -> dict[str, str]:
    """A different name for each label. Colours that words cannot part get their label added."""
    gain = 255 / max(DIMMEST_SCREEN, *map(max, colours.values()), 0)
    labs = {label: _oklab(colour, gain) for label, colour in colours.items()}
    names = {label: _nearest_name(lab) for label, lab in labs.items()}
    families = defaultdict(list)
    for label in sorted(labs, key=labs.__getitem__):
        families[names[label].split()[-1]].append(label)
    for family, labels in families.items():
        if len(labels) == 1:
            names[labels[0]] = names[labels[0]].removeprefix("light ")
        elif len({names[label] for label in labels}) < len(labels):
            shades = _shades(family, [labs[label] for label in labels])
            marked = [f"{names[label]} {label}" for label in labels]
            names.update(zip(labels, shades or marked, strict=True))
    return names


def labels_called(words: str, names: Mapping[str, str]) -> list[str]:
    """The labels that a player may mean, by the closest way of matching that finds any."""
    if words in names:
        return [words]
    wanted = words.casefold().replace("-", " ").replace("_", " ").split()
    other = " ".join(OTHER_WORDS.get(word, word) for word in wanted).split()
    spelt = {label: name.casefold().split() for label, name in names.items()}
    matches = (
        [label for label in names if label.casefold() == words.casefold()],
        [label for label in names if "".join(spelt[label]) == "".join(wanted)],
        [label for label in names if wanted and set(wanted) <= set(spelt[label])],
        [label for label in names if spelt[label] == other],
        [label for label in names if other and set(other) <= set(spelt[label])],
    )
    return next(filter(None, matches), [])


def _shades(family: str, labs: list[Lab]) -> list[str]:
    """Names for one family's colours, darkest first. Empty if lightness cannot part them."""
    if len(labs) > 3 or any(two[0] - one[0] < PLAINLY_LIGHTER for one, two in pairwise(labs)):
        return []
    shades = [f"dark {family}", family, f"light {family}"]
    if family == "white":
        shades = ["dull white", "off white", family]
        return shades[-len(labs) :]
    if len(labs) == 2:  # the one more like the family's first example keeps the plain name
        usual = next(lab for name, lab in _examples() if name == family)
        return shades[1:] if _distance(labs[0], usual) < _distance(labs[1], usual) else shades[:2]
    return shades


def _nearest_name(lab: Lab) -> str:
    return min(_examples(), key=lambda example: _distance(example[1], lab))[0]


def _distance(one: Lab, other: Lab) -> float:
    return math.hypot(LIGHTNESS_WEIGHT * (one[0] - other[0]), one[1] - other[1], one[2] - other[2])


@cache
def _examples() -> list[tuple[str, Lab]]:
    coded = ((name, code) for name, codes in EXAMPLES.items() for code in codes.split())
    return [(name, _oklab(tuple(bytes.fromhex(code)))) for name, code in coded]


def _oklab(colour: tuple[int, ...], gain: float = 1.0) -> Lab:
    """Björn Ottosson's space, in which equal distances look about equally different."""
    red, green, blue = ((level * gain / 255) ** 2.2 for level in colour)
    long = math.cbrt(0.4122 * red + 0.5363 * green + 0.0515 * blue)
    medium = math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = math.cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )
