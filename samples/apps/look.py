"""How another app's board may differ from the game's, and a seeded choice among those ways."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, get_args

from flowvision.layout import Colour
from flowvision.palette import is_light, mix
from samples.apps.fonts import FACES, Font
from samples.apps.palettes import DARK_PAPERS, LIGHT_PAPERS, LINE_HUES, PALETTES
from samples.look import GREY, WHITE

Lines = Literal["solid", "dashed", "dotted", "gaps", "outlined", "none"]
Dot = Literal["disc", "shaded", "hollow", "oval", "square", "rounded", "diamond", "cell", "none"]
Text = Literal["none", "digits", "from zero", "two digits", "capitals", "small", "two letters"]
Furniture = Literal["none", "phone", "window", "page", "ruler"]
Wear = Literal["none", "jpeg", "noise", "blur", "photo"]


@dataclass(frozen=True)
class AppLook:
    """Lengths are in cells, unless they say otherwise. The defaults are plain dots on white."""

    cell: float = 56  # pixels down
    aspect: float = 1.0  # a cell's width over its height
    paper: Colour = WHITE  # around the board, and in the gaps between tiles
    floor: Colour = WHITE
    chequer: float = 0.0  # the share of ink in every second cell
    shade: float = 0.0  # the share by which all darkens towards the bottom
    mottle: float = 0.0  # the depth of soft blotches, as of paper or wood, as a share of white
    lines: Lines = "solid"
    line: Colour = GREY
    line_width: float = 0.025  # or the gap's; never under a pixel
    border: float = 0.0  # the width of a line of ink around the board
    rounding: float = 0.0  # of a tile's corners, up to 0.5

    dot: Dot = "disc"
    dot_size: float = 0.7
    rim: bool = False  # an outline of ink around each dot
    shadow: bool = False  # under each dot
    palette: str | None = "game"  # None for marks without colour
    text: Text = "none"
    font: Font = Font()  # noqa: RUF009 (it is frozen)
    text_size: float = 0.45  # a capital's height
    text_rise: float = 0.0  # above the middle
    text_edge: bool = False  # white lettering with a dark edge, on a coloured mark

    pipe_width: float = 0.33
    tint: float = 0.0  # the share of a pipe's colour in its cells
    halo: bool = False  # a finger rests at the last pipe's end
    lines_on_top: bool = False  # the grid is drawn over the pipes

    pointer: bool = False  # a mouse's arrow lies on the board
    furniture: Furniture = "none"
    wear: Wear = "none"
    seed: int = 0  # for the order of colours and numbers, the furniture and the wear

    @property
    def ink(self) -> Colour:
        return (16, 16, 20) if is_light(self.floor) else (240, 240, 240)

    def __str__(self) -> str:
        """What a failing case is likeliest to turn on."""
        marks = f"{self.dot} {self.dot_size:.2f}" + " rim" * self.rim + f" {self.palette or 'ink'}"
        text = "" if self.text == "none" else f", {self.text} {self.text_size:.2f} {self.font}"
        lines = f"{self.lines} {self.line_width:.2f}" + " chequer" * bool(self.chequer)
        trimmings = ("mottle", "shadow", "text_edge", "lines_on_top", "pointer", "halo")
        return (
            f"dots {marks}{text}; lines {lines}{' border' * bool(self.border)}; "
            f"{'light' if is_light(self.floor) else 'dark'} {self.cell:.0f} px x{self.aspect:.2f}; "
            f"furniture {self.furniture}; wear {self.wear}"
        ) + "".join(f", {name}" for name in trimmings if getattr(self, name))


def random_look(seed: int, faces: Sequence[str] = FACES) -> AppLook:
    """Any look that a person reads with ease. `faces` may add the paths of font files."""
    random = Random(seed)
    family = random.choice(("dots", "dots", "labelled dots", "ink"))
    light = random.random() < (0.85 if family == "ink" else 0.45)
    paper = random.choice(LIGHT_PAPERS if light else DARK_PAPERS)
    look = AppLook(
        cell=math.exp(random.uniform(math.log(30), math.log(100))),
        aspect=random.choice((1, 1, 1, 1, random.uniform(0.75, 1.4))),
        paper=paper,
        floor=paper,
        shade=random.choice((0, 0, 0, random.uniform(0.05, 0.2))),
        pipe_width=random.uniform(0.06, 0.14) if family == "ink" else random.uniform(0.18, 0.42),
        tint=0 if family == "ink" else random.choice((0, random.uniform(0.15, 0.5))),
        halo=family != "ink" and random.random() < 0.3,
        furniture=random.choice(get_args(Furniture)),
        wear=random.choice(("none", "none", "none", "jpeg", *get_args(Wear)[1:])),
        seed=seed,
    )
    look = _with_lines(_with_trimmings(look), random, printed=family == "ink")
    if family == "dots":
        return _with_dots(look, random)
    font = Font(random.choice(faces), random.choice(("", "", "", "bold", "bold", *Font.CUTS[2:])))
    texts: tuple[Text, ...] = ("digits", "digits", "digits", "capitals", *get_args(Text)[1:])
    look = replace(look, font=font, text=random.choice(texts))
    return _with_text(look, random, coloured=family != "ink")


def _with_trimmings(look: AppLook) -> AppLook:
    random = Random(f"trimmings {look.seed}")
    return replace(
        look,
        mottle=random.uniform(0.02, 0.06) if random.random() < 0.12 else 0,
        shadow=random.random() < 0.15,
        text_edge=random.random() < 0.2,
        lines_on_top=random.random() < 0.25,
        pointer=random.random() < 0.08,
    )


def _with_lines(look: AppLook, random: Random, printed: bool) -> AppLook:
    kinds: tuple[Lines, ...] = ("gaps", *get_args(Lines))
    lines = "solid" if random.random() < (0.6 if printed else 0.4) else random.choice(kinds)
    rounding = random.choice((0, random.uniform(0.08, 0.3)))
    floor = mix(look.paper, look.ink, random.uniform(0.09, 0.22))
    if lines == "gaps":
        # Light tiles on a darker ground are as common as the reverse.
        paper, floor = random.sample((look.paper, floor), 2)
        gap = random.choice((random.uniform(0.04, 0.12), random.uniform(0.04, 0.3)))
        return replace(
            look, lines=lines, paper=paper, floor=floor, line_width=gap, rounding=rounding
        )
    if not printed and random.random() < 0.4:
        look = replace(look, floor=floor)
    hue = look.ink if printed or random.random() < 0.7 else random.choice(LINE_HUES)
    return replace(
        look,
        lines=lines,
        line=mix(look.floor, hue, random.uniform(0.2 if lines == "solid" else 0.45, 1)),
        line_width=random.choice((0.01, 0.02, 0.03, random.uniform(0.03, 0.07))),
        rounding=rounding,
        chequer=random.uniform(0.07, 0.16) if lines == "none" or random.random() < 0.07 else 0,
        border=random.uniform(0.04, 0.1) if random.random() < (0.7 if printed else 0.25) else 0,
    )


def _with_dots(look: AppLook, random: Random) -> AppLook:
    dot: Dot = random.choice(("disc", "disc", "disc", "shaded", *get_args(Dot)[:-1]))
    tile = 1 - look.line_width
    size = tile * random.choice((random.uniform(0.55, 0.9), random.uniform(0.35, 0.95)))
    return replace(
        look,
        dot=dot,
        dot_size=size,
        rim=dot != "hollow" and random.random() < 0.15,
        palette=random.choice(list(PALETTES)),
        pipe_width=min(look.pipe_width, 0.55 * size),
    )


def _with_text(look: AppLook, random: Random, coloured: bool) -> AppLook:
    dots: tuple[Dot, ...] = ("disc", "disc", "cell", "cell", "rounded", "shaded", "hollow", "none")
    dot = random.choice(dots if coloured else ("none",) * 7 + ("hollow", "hollow", "disc", "cell"))
    tile = 1 - look.line_width
    size = tile if dot in ("cell", "none") else tile * random.uniform(0.7, 0.92)
    return replace(
        look,
        dot=dot,
        dot_size=size,
        palette=random.choice(list(PALETTES)) if coloured else None,
        text_size=max(size * random.uniform(0.3, 0.58), 9 / look.cell),
        text_rise=random.choice((0, 0, random.uniform(-0.04, 0.14))) if dot == "none" else 0,
    )
