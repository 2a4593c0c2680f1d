"""The patterns of backs and box. Each is busy all over, so that no front shows through."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from generator.basics.geometry import Points
from generator.options.card_shape import rounded_box
from generator.render.pdf.document import Canvas
from generator.render.theme.theme import Theme

# Polygons within a square from -1 - 1j to 1 + 1j, each with the number of its tone.
_Shapes = Iterator[tuple[int, Points]]

_LINE_MM = 0.15


def paint_pattern(canvas: Canvas, theme: Theme, at: complex, size: complex) -> None:
    """Fills the rectangle of this size around `at` with the ground and the pattern."""
    ink, shapes = canvas.document.inking.ink, _shapes(theme.pattern)
    reach = max(size.real, size.imag) / 2
    with canvas.clipped(rounded_box(size.real, size.imag, 0), at):
        if ink.fills_backs:
            canvas.boxes([at - size / 2], size.real, size.imag, theme.palette.ground)
        for number, tone in enumerate(theme.palette.accents):
            polygons = [at + points * reach for of, points in shapes if of == number]
            canvas.polygons(polygons, tone, line=_LINE_MM * ink.is_line_art)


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
