"""A deck's theme: its colours in the deck's ink, its pattern, its display font and its words."""

from dataclasses import dataclass
from functools import lru_cache
from math import dist

import fonts
from fonts import Family
from generator.basics.colours import BLACK, WHITE, blend, from_hls, legible_on, lightness
from generator.design import Design

# Colours that a child can name, in the order in which they differ most.
_NAMED = (
    "#d62828", "#2b9348", "#f9c80e", "#1479d0", "#f77f00", "#f06eb0", "#12b5b0", "#7f4f24",
    "#5134d6", "#9bc53d", "#3a3f47",
)  # fmt: skip
_TOO_NEAR = 75  # in RGB


@dataclass(frozen=True)
class Palette:
    """Every colour is already as the deck's ink wants it."""

    ground: str  # of backs and box. It is white where the ink fills nothing.
    on_ground: str  # for text straight on the ground
    accents: tuple[str, str, str]  # the pattern's colours, which show on the ground
    plate: str  # what a title stands on, over the pattern
    on_plate: str
    rim: str  # around the plate, or a picture
    main: str  # the set's own colour in any ink, for frames. It may be pale.
    dark: str  # for headings and lines on white
    tint: str  # a pale ground for dark text


@dataclass(frozen=True)
class Theme:
    palette: Palette
    font: Family  # for titles and headings
    pattern: str
    title: str  # It may hold line breaks, which `draw_title` keeps.
    subtitle: str


def theme_of(design: Design, copy: int = 1, pile: int | None = None) -> Theme:
    """Each set of a class has a colour of its own, and the second pile is pale."""
    spec = design.print_options
    colour = _colours(spec.back_color, spec.copies)[copy - 1]
    pattern: str = spec.back_design
    if pile == 2:  # It differs in pattern and in lightness, so grey shows it too.
        pattern = "dots" if pattern == "waves" else "waves"
    palette = _palette(design, colour, pile == 2)
    return Theme(palette, fonts.DISPLAY, pattern, design.title, spec.subtitle or "")


def _palette(design: Design, colour: str, is_pale: bool) -> Palette:
    ink, deep = design.ink, blend(colour, BLACK, 0.5 if lightness(colour) < 0.6 else 0.7)
    dark = blend(colour, BLACK, 0.5) if lightness(colour) > 0.5 else colour
    tint = WHITE if ink.is_line_art else blend(colour, WHITE, 0.9)
    if not ink.fills_backs:  # Tints on bare paper, as deep for a pale colour as for a dark one.
        base = blend(colour, BLACK, max(0, lightness(colour) - 0.75))
        depth = 1 / (1 - lightness(base))
        a, b, c = (blend(WHITE, base, min(1, each * depth)) for each in (0.24, 0.15, 0.33))
        rim, text = ink.title_colours or (colour, colour if lightness(colour) < 0.6 else deep)
        accents = ("#999999",) * 3 if ink.is_line_art else (a, b, c)
        return Palette(WHITE, text, accents, WHITE, text, rim, colour, dark, tint)
    if is_pale:
        accents = blend(colour, WHITE, 0.4), blend(colour, WHITE, 0.6), blend(colour, BLACK, 0.15)
        ground = blend(colour, WHITE, 0.8)
        return Palette(ground, deep, accents, WHITE, deep, deep, colour, dark, tint)
    away, rim = BLACK if lightness(colour) > 0.8 else WHITE, blend(colour, WHITE, 0.85)
    accents = blend(colour, BLACK, 0.28), blend(colour, away, 0.35), blend(colour, away, 0.8)
    text = legible_on(colour)
    return Palette(colour, text, accents, deep, legible_on(deep), rim, colour, dark, tint)


@lru_cache(maxsize=8)
def _colours(first: str, count: int) -> list[str]:
    own = bytes.fromhex(first[1:])
    colours = [first, *(c for c in _NAMED if dist(bytes.fromhex(c[1:]), own) > _TOO_NEAR)]
    for step in range(len(colours), count):  # The golden angle never comes back to a hue.
        colours.append(from_hls(step * 0.382 % 1, (0.28, 0.72, 0.5)[step % 3], 0.55))
    return colours
