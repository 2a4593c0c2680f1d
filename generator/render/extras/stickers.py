"""Upright symbols with a white edge, so that they show on any ground, and rows of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf

import numpy as np
import shapely

from generator.basics.colours import BLACK, WHITE, blend, lightness
from generator.basics.frozen import frozen
from generator.basics.geometry import Points, from_xy, to_xy
from generator.design import Design, Placement, Shown
from generator.options.card_shape import CardShape
from generator.render.pdf.document import Canvas
from generator.render.theme.theme import Theme

_EDGE = 0.085  # of the radius of a symbol's enclosing circle
_APART = 1.04  # the room that a sticker takes in a row, by its width


@frozen
class Sticker:
    """Its measures are in its symbol's units, in which the enclosing circle has radius 1."""

    shown: Shown
    edge: Points
    usual_radius: float  # at which it looks as large as the others
    tallest: float = inf  # in millimetres, so that a word does not outshout the title
    alone: bool = False  # without the words under it

    @classmethod
    def of(cls, design: Design, shown: Shown, alone: bool = False) -> "Sticker":
        face = design.symbols[shown.symbol].faces[shown.face]
        face = face.alone if alone else face
        outline = face.silhouette.outline
        if face.em:  # A label, since the edge of lettering is ragged.
            width, height = float(np.ptp(outline.real)), float(np.ptp(outline.imag))
            middle = complex(outline.real.min() + width / 2, outline.imag.min() + height / 2)
            pad = 0.3 * min(face.em, height)
            label = CardShape("rectangle", width + 2.6 * pad, height + 2 * pad, 1.5 * pad)
            card = design.card_shape
            tallest = (
                0.14 * (card.width * card.height) ** 0.5
                if face.is_word or width > 1.5 * height
                else inf
            )
            return cls(shown, label.outline + middle, face.natural_radius, tallest, alone)
        edge = _edge_around(outline.astype(complex).tobytes())
        return cls(shown, edge, face.natural_radius, alone=alone)

    @property
    def is_word(self) -> bool:
        return self.tallest < inf

    @cached_property
    def size(self) -> complex:
        return complex(np.ptp(self.edge.real), np.ptp(self.edge.imag))

    @cached_property
    def middle(self) -> complex:
        return complex(self.edge.real.min(), self.edge.imag.min()) + self.size / 2

    def within(self, room: complex, at: complex = 0) -> "Stuck":
        return Stuck(self, at, min(room.real / self.size.real, room.imag / self.size.imag))


@lru_cache(maxsize=256)
def _edge_around(outline: bytes) -> Points:
    """Grown and then shrunk again, which bridges narrow gaps as scissors would."""
    shape = shapely.Polygon(to_xy(np.frombuffer(outline, complex))).simplify(0.015)
    grown = shapely.Polygon(shape.buffer(3 * _EDGE, quad_segs=5).exterior)
    parts = shapely.get_parts(grown.buffer(-2 * _EDGE, quad_segs=5).simplify(0.004))
    return from_xy(shapely.get_coordinates(max(parts, key=lambda part: part.area)))


@frozen
class Stuck:
    """A sticker in its place. `at` is the middle of the box around it."""

    sticker: Sticker
    at: complex
    radius: float

    @property
    def size(self) -> complex:
        return self.sticker.size * self.radius

    @property
    def edge(self) -> Points:
        return self.at + (self.sticker.edge - self.sticker.middle) * self.radius

    def draw(self, canvas: Canvas, on: Theme | None = None) -> None:
        """On a theme's ground, or else on white."""
        edge = self.edge
        if on and canvas.document.inking.ink.fills_backs:
            is_dark = lightness(on.palette.ground) < 0.7
            shadow = blend(on.palette.ground, BLACK, 0.3 if is_dark else 0.14)
            canvas.polygons([edge + 0.025 * self.size.imag * (0.5 + 1j)], shadow)
        if on:
            canvas.polygons([edge], WHITE)
        centre = self.at - self.sticker.middle * self.radius
        placement = Placement(*self.sticker.shown, centre, 2 * self.radius, 0)
        canvas.symbol(placement, alone=self.sticker.alone)


def in_a_row(
    stickers: Sequence[Sticker], at: complex, room: complex, lead: float = 1
) -> list[Stuck]:
    """As large as fits, evenly apart. The first is in the middle, `lead` times as large."""
    order = [*reversed(range(1, len(stickers), 2)), *range(0, len(stickers), 2)]
    if len(stickers) % 2 == 0 or stickers[0].is_word:  # They read from the left.
        order, lead = sorted(order), 1
    row = [stickers[index] for index in order]
    shares = np.array([1 if index == 0 else 1 / lead for index in order])
    widths = _APART * np.array([each.size.real for each in row])
    heights = np.minimum(shares**0.6 * room.imag, [each.tallest for each in row])
    most = heights / [each.size.imag for each in row]
    usual = shares * [each.usual_radius for each in row]
    # Those that reach the row's height stop growing, and leave their room to the others.
    scale = room.real / (widths @ usual)
    for _ in range(3):
        scale *= room.real / (widths @ np.minimum(scale * usual, most))
    radii = np.minimum(min(scale, 1.25 * (most / usual).min()) * usual, most)
    gap = (room.real - widths @ radii) / len(row)
    taken = widths * radii + (min(gap, 0.15 * room.imag) if row[0].is_word else gap)
    places = at - taken.sum() / 2 + taken.cumsum() - taken / 2
    return [Stuck(*each) for each in zip(row, places.tolist(), radii.tolist(), strict=True)]


def in_rows(
    stickers: Sequence[Sticker], at: complex, room: complex, lead: float, hangs: bool = False
) -> list[Stuck]:
    """In as many rows as let them be largest. The longer ones are below, unless it `hangs`."""

    def arranged(count: int) -> list[Stuck]:
        rows = np.array_split(np.arange(len(stickers)), count)[:: 1 if hangs else -1]
        height, stuck, first = room.imag / count, [], 0
        for number, row in enumerate(rows):
            middle = at + 1j * height * (number - (count - 1) / 2)
            own = complex(room.real, height / (1.14 if count > 1 else 1))
            stuck += in_a_row(stickers[first : first + len(row)], middle, own, lead)
            first += len(row)
        return stuck

    counts = range(1, len(stickers) + 1)
    return max(map(arranged, counts), key=least_size, default=[])


def least_size(stuck: Sequence[Stuck]) -> float:
    return min(each.radius / each.sticker.usual_radius for each in stuck)


def inside_circle(stuck: Stuck, radius: float, towards: complex) -> Stuck:
    """Drawn in towards this point, until it lies within this radius of the origin."""
    while np.abs(stuck.edge).max() > radius and stuck.radius > 0.5:
        stuck = replace(stuck, at=towards + 0.97 * (stuck.at - towards), radius=0.97 * stuck.radius)
    return stuck
