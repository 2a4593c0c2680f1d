"""A deck's theme: its colours in the deck's ink, its pattern, its display font and its words."""

from collections.abc import Mapping, Sequence
from colorsys import rgb_to_hls
from dataclasses import field, replace
from functools import lru_cache
from math import dist

import fonts
from fonts import Family
from generator.art.face import Face
from generator.art.inks.styles import InkStyle
from generator.basics.colours import (
    BLACK,
    WHITE,
    blend,
    contrast,
    from_hls,
    legible_on,
    lightness,
    readable_on,
)
from generator.basics.frozen import frozen
from generator.design import Design
from generator.options.back_designs import BACK_DESIGNS, BackDesign
from generator.render.theme.from_symbols import colour_of_logo, colours_of, telling_faces
from generator.render.theme.motifs import LINE_COLOUR
from generator.text.title_breaks import without_date

# Colours that a child can name, in the order in which they differ most.
_NAMED = (
    "#d62828", "#2b9348", "#f9c80e", "#1479d0", "#f77f00", "#f06eb0", "#12b5b0", "#7f4f24",
    "#5134d6", "#9bc53d", "#3a3f47",
)  # fmt: skip
_TOO_NEAR = 75  # in RGB
_CARD_MM = 85  # what the designs are drawn for


@frozen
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
    named: Mapping[str, str] = field(default_factory=dict)  # those that its motifs ask for


@frozen
class Theme:
    palette: Palette
    font: Family  # for headings and subtitles
    title_font: Family
    pattern: BackDesign
    title: str  # It may hold line breaks, which `draw_title` keeps.
    subtitle: str
    faces: Sequence[Face]  # for a pattern of the deck's own symbols
    scale: float  # of the pattern, which is 1 for the usual card
    is_as_before: bool = False  # Its backs must match those that 0.2 printed.


def theme_of(design: Design, copy: int = 1, pile: int | None = None) -> Theme:
    """Each set of a class has a colour of its own, and the second pile has a plain pattern."""
    spec, card = design.print_options, design.card_shape
    name, ground, accent = _chosen(design)
    pattern = BACK_DESIGNS[name]
    colour = _colours(ground, spec.copies)[copy - 1]
    title_font = (pattern.font, *fonts.BOLD) if pattern.font else fonts.DISPLAY
    font = (pattern.small_font, *fonts.BOLD) if pattern.small_font else title_font
    if pile == 2:  # It differs in pattern and in lightness, so grey shows it too.
        is_pale = not pattern.ground or lightness(colour) < 0.6
        palette = _tones(design.ink, _main(pattern, colour), is_pale)
        pattern = BACK_DESIGNS["dots" if name == "waves" else "waves"]
    elif pattern.ground:
        palette = _designed(design.ink, pattern, colour, accent)
    else:
        palette = _tones(design.ink, colour, is_pale=False)
    faces = telling_faces(design.symbols) if name == "symbols" else ()
    title, scale = design.deal_options.title or design.title, min(card.width, card.height)
    subtitle, printed = spec.subtitle or "", design.settled.edition_design.printed_title
    as_before = title == printed and not (subtitle or BACK_DESIGNS[name].ground)
    if not (subtitle or as_before):
        title, subtitle = without_date(title)
    return Theme(
        palette, font, title_font, pattern, title, subtitle, faces, scale / _CARD_MM, as_before
    )


def calmed(theme: Theme, share: float) -> Theme:
    """Its pattern faded so far into the ground, for what has symbols standing on it."""
    palette = theme.palette
    a, b, c = (blend(each, palette.ground, share) for each in palette.accents)
    named = {key: blend(each, palette.ground, share) for key, each in palette.named.items()}
    return replace(theme, palette=replace(palette, accents=(a, b, c), named=named))


def _chosen(design: Design) -> tuple[str, str, str]:
    """The design's name, its ground and, if the symbols give one, its first accent."""
    spec, edition = design.print_options, design.settled.edition_design
    picture = design.back_picture
    logo = colour_of_logo(picture) if picture and design.back_fit.ground else None
    name = spec.back_design
    if name == "auto":
        name = edition.name if logo is None else "company"
    pattern = BACK_DESIGNS[name]
    if spec.back_color:
        return name, spec.back_color, ""
    if logo and name == "company":
        return name, logo, ""
    takes_any_colour = name == "symbols" or not pattern.ground
    if edition.colour and (takes_any_colour or name == edition.name):
        return name, edition.colour, ""
    if takes_any_colour and edition.name == "symbols":
        return name, *colours_of(telling_faces(design.symbols))
    of_edition = BACK_DESIGNS[edition.name]
    return name, of_edition.main or of_edition.ground if takes_any_colour else pattern.ground, ""


def _main(pattern: BackDesign, ground: str) -> str:
    return pattern.main if pattern.main and ground == pattern.ground else ground


@lru_cache(maxsize=64)
def _designed(ink: InkStyle, pattern: BackDesign, ground: str, accent: str) -> Palette:
    main, is_pale = _main(pattern, ground), lightness(ground) > 0.6
    named = dict(pattern.colours)
    if accent:
        named[next(iter(named))] = accent
    named |= {
        "white": WHITE,
        "lighter": blend(ground, WHITE, 0.55) if is_pale else _brighter(ground),
        "darker": blend(ground, BLACK, 0.12 if is_pale else 0.25),
        "deep": readable_on(WHITE, blend(main, BLACK, 0.6 if lightness(main) > 0.6 else 0.3)),
    }
    _, plate, rim, text = (named.get(each, each) for each in pattern.plate.split())
    if ground != pattern.ground:  # What would vanish on another ground takes a tone of it.
        tone = blend(ground, BLACK, 0.3) if is_pale else blend(ground, WHITE, 0.6)
        lost = [
            k
            for k, v in named.items()
            if k not in ("lighter", "darker", "deep") and _alike(v, ground)
        ]
        named |= dict.fromkeys(lost, tone)
        rim = tone if _alike(rim, ground) else rim
    dark = readable_on(WHITE, main)
    on_ground = dark if contrast(dark, ground) >= 4.5 and is_pale else legible_on(ground)
    if not ink.fills_backs:
        named = {key: _on_paper(each, main) for key, each in named.items()}
        named |= {"white": _tint(main, 0.12), "deep": _tint(main, 0.36)}
        named |= {"lighter": _tint(main, 0.16), "darker": _tint(main, 0.115)}
        rim, text = ink.title_colours or (
            _tint(main if lightness(rim) > 0.9 else rim, 0.15 + 0.3 * (lightness(rim) < 0.7)),
            dark,
        )
        ground, plate, on_ground = WHITE, WHITE, text
    a, b, c, *_ = (LINE_COLOUR,) * 3 if ink.is_line_art else named.values()
    tint = WHITE if ink.is_line_art else blend(main, WHITE, 0.9)
    text = readable_on(plate, text)
    return Palette(ground, on_ground, (a, b, c), plate, text, rim, main, dark, tint, named)


def _brighter(colour: str) -> str:
    """White alone would make it greyish."""
    hue, level, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    return blend(from_hls(hue, level + 0.15 * (1 - level), saturation), WHITE, 0.17)


def _on_paper(colour: str, main: str) -> str:
    """Dark stays darker than light, so that a motif keeps its details."""
    return _tint(main if lightness(colour) > 0.9 else colour, 0.38 - 0.3 * lightness(colour))


def _alike(colour: str, other: str) -> bool:
    apart = dist(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))
    if lightness(other) > 0.6:  # Pastels show on one another.
        return apart < 0.45 * _TOO_NEAR
    return apart < _TOO_NEAR * (1.3 if contrast(colour, other) < 1.35 else 0.7)


def _tint(colour: str, darkness: float) -> str:
    """For bare paper: as deep for a pale colour as for a dark one."""
    base = blend(colour, BLACK, max(0, lightness(colour) - 0.75))
    return blend(WHITE, base, min(1, darkness / (1 - lightness(base))))


def _tones(ink: InkStyle, colour: str, is_pale: bool) -> Palette:
    """For the plain patterns."""
    deep = blend(colour, BLACK, 0.5 if lightness(colour) < 0.6 else 0.7)
    dark = blend(colour, BLACK, 0.5) if lightness(colour) > 0.5 else colour
    tint = WHITE if ink.is_line_art else blend(colour, WHITE, 0.9)
    if not ink.fills_backs:
        a, b, c = (LINE_COLOUR if ink.is_line_art else _tint(colour, d) for d in (0.24, 0.15, 0.33))
        rim, text = ink.title_colours or (colour, colour if lightness(colour) < 0.6 else deep)
        return Palette(WHITE, text, (a, b, c), WHITE, text, rim, colour, dark, tint)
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
