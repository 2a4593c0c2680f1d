"""The patterns of backs and box. Each is busy all over, so that no front shows through."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from generator.basics.colours import BLACK, WHITE, blend, lightness
from generator.basics.geometry import Points
from generator.options.card_shape import rounded_box
from generator.render.pdf.document import Canvas
from generator.render.theme.from_symbols import motifs_of
from generator.render.theme.motifs import LINE_MM, Motif, draw_motif, motif
from generator.render.theme.scatter import scatter
from generator.render.theme.theme import Palette, Theme

# Polygons within a square from -1 - 1j to 1 + 1j, each with the number of its tone.
_Shapes = Iterator[tuple[int, Points]]
_Coloured = tuple[Motif, dict[str, str]]

_MOTIF_MM, _TILE_MM = 7.0, 10.6  # a large motif's radius and a tile's side, on the usual card
_TILES = "tile_quarter", "tile_half", "tile_leaf", "tile_ring", "tile_corner", "tile_arcs"


def paint_pattern(
    canvas: Canvas, theme: Theme, at: complex, size: complex, clear: float = 0
) -> None:
    """Fills the rectangle of this size around `at` with the ground and the pattern.

    Motifs stand around a circle of radius `clear` in its middle, so that a plate there hides none.
    """
    ink, name = canvas.document.inking.ink, theme.pattern.pattern
    with canvas.clipped(rounded_box(size.real, size.imag, 0), at):
        if ink.fills_backs:
            canvas.boxes([at - size / 2], size.real, size.imag, theme.palette.ground)
        if name == "tiles":
            _paint_tiles(canvas, theme, at, size)
        elif not name:
            _paint_motifs(canvas, theme, at, size, clear)
        else:
            reach = max(size.real, size.imag) / 2
            for number, tone in enumerate(theme.palette.accents):
                polygons = [at + points * reach for of, points in _shapes(name) if of == number]
                canvas.polygons(polygons, tone, line=LINE_MM * ink.is_line_art)


def _paint_motifs(canvas: Canvas, theme: Theme, at: complex, size: complex, clear: float) -> None:
    pattern, palette = theme.pattern, theme.palette
    tiers = [
        [_coloured(palette, *each.split()) for each in tier]
        for tier in (pattern.large, pattern.medium, pattern.small)
    ]
    if theme.faces:
        tones = _tones_of_prints(palette)
        tones["highlight"] = blend(tones["shine"], palette.named["white"], 0.45)
        # A photo's outline alone is a mere blot.
        own, is_line_art = (
            motifs_of(theme.faces, theme.font),
            canvas.document.inking.ink.is_line_art,
        )
        tiers[0] = [(m, tones) for m in own if m.layers and not (m.shading and is_line_art)]
    tiers[0] = tiers[0] or tiers[1]
    unit = _MOTIF_MM * pattern.scale * theme.scale
    large, kinds = tuple(each for each, _ in tiers[0]), (len(tiers[1]), len(tiers[2]))
    for (tier, kind), places in scatter(
        size / unit, large, kinds, pattern.tilt, clear / unit
    ).items():
        placed = [(at + middle * unit, transform * unit) for middle, transform in places]
        draw_motif(canvas, *tiers[tier][kind], placed)


def _coloured(palette: Palette, name: str, *colours: str) -> _Coloured:
    first, second = palette.named[colours[0]], palette.named[colours[-1]]
    roles = {"1": first, "2": second, "shade": blend(first, BLACK, 0.14), "ground": palette.ground}
    return motif(name), {**palette.named, **roles}


def _tones_of_prints(palette: Palette) -> dict[str, str]:
    ground, named = palette.ground, palette.named
    if lightness(ground) > 0.6:
        darker, shine = named["darker"], blend(named["lighter"], WHITE, 0.6)
        shade = blend(darker, named["deep"], 0.6)
        return {"shade": shade, "1": darker, "shine": shine, "letter": blend(darker, shade, 0.5)}
    light = named["lighter"]
    shade, shine = blend(ground, BLACK, 0.4), blend(light, WHITE, 0.4)
    return {"shade": shade, "1": light, "shine": shine, "letter": blend(light, shine, 0.5)}


def _paint_tiles(canvas: Canvas, theme: Theme, at: complex, size: complex) -> None:
    """Plain geometry on a grid, in tones of the ground."""
    side, named, chance = _TILE_MM * theme.scale, theme.palette.named, np.random.default_rng(3)
    soft = blend(theme.palette.ground, named["lighter"], 0.45)
    bright = blend(named["lighter"], named["white"], 0.45)
    tones = soft, named["darker"], named["lighter"], soft, named["darker"], soft, bright
    rows, columns = (int(length / side / 2) + 1 for length in (size.imag, size.real))
    for row in range(-rows, rows):
        for column in range(-columns, columns):
            tile, turn = motif(_TILES[(column + 4 * row) % len(_TILES)]), chance.integers(4)
            middle = at + complex(column + 0.5, row + 0.5) * side
            colours = {"1": tones[(2 * column + 3 * row) % len(tones)]}
            draw_motif(canvas, tile, colours, [(middle, side / 2 * 1j ** int(turn))])


def _ring(count: int) -> Points:
    return np.asarray(np.exp(2j * np.pi * (np.arange(count) / count - 0.25)))


def _lattice(pitch: float) -> Iterator[tuple[int, int, complex]]:
    reach = int(1.25 / pitch) + 1
    for row in range(-reach, reach + 1):
        for column in range(-reach, reach + 1):
            point = complex(column + row % 2 / 2, row * 0.866) * pitch
            if max(abs(point.real), abs(point.imag)) < 1 + pitch:
                yield row, column, point


def _dots() -> _Shapes:
    for row, column, point in _lattice(0.2):
        tone = (column + 2 * (row % 2)) % 3
        yield tone, point + _ring(28) * (0.078, 0.055, 0.04)[tone]
        yield 0, point + 0.1 + 0.058j + _ring(10) * 0.016


def _stars() -> _Shapes:
    star = _ring(10) * np.tile([1, 0.48], 5)
    for row, column, point in _lattice(0.22):
        tone = (column + 2 * (row % 2)) % 3
        yield tone, point + star * (0.105, 0.085, 0.06)[tone] * np.exp(0.9j * (column + 2 * row))
        yield 1, point + 0.11 + 0.064j + _ring(10) * 0.014


def _waves() -> _Shapes:
    x = np.linspace(-1.05, 1.05, 170)
    for row in range(-11, 12):
        crest = x + 1j * (row / 10 + 0.035 * np.sin(x * 17))
        tone = (0, 1, 0, 2)[row % 4]
        yield tone, np.concatenate([crest, crest[::-1] + (0.055j, 0.045j, 0.02j)[tone]])


def _rays() -> _Shapes:
    for ray in range(24):
        turn = np.exp(2j * np.pi * ray / 24)
        yield 0, turn * np.array([0, 1.5 - 0.1j, 1.5 + 0.1j])
        for step in range(6):
            place = turn * np.exp(1j * np.pi / 24 * (step % 2)) * (0.62 + 0.14 * step)
            yield 2 - step % 2, place + _ring(16) * (0.024 + 0.005 * step)


_PATTERNS: dict[str, Callable[[], _Shapes]] = {
    "dots": _dots,
    "stars": _stars,
    "waves": _waves,
    "rays": _rays,
}


@cache
def _shapes(pattern: str) -> list[tuple[int, Points]]:
    return list(_PATTERNS[pattern]())
