"""A card's outline, around its centre."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from generator.basics.frozen import frozen
from generator.basics.geometry import Points
from generator.options.card_options import CardOptions, in_millimetres

LABEL_SIZE_MM, _LABEL_INSET_MM = 2.4, 1.5
_ARC_HANDLE = 0.551784  # a quarter circle as a Bézier curve, to 0.02% of the radius

# A start point, then lines (one point) and curves (three points); closed.
Path = list[tuple[complex, ...]]


@frozen
class CardShape:
    kind: str
    width: float
    height: float
    corner: float = 0

    @classmethod
    def of(cls, spec: CardOptions) -> "CardShape":
        width = spec.size_mm
        if spec.shape == "circle":
            return cls("circle", width, width, width / 2)
        if spec.shape == "hexagon":
            return cls("hexagon", width, width * 2 / 3**0.5)
        if spec.shape == "square":
            return cls("square", width, width, spec.corner_mm)
        return cls("rectangle", width, spec.rectangle_height_mm, spec.corner_mm)

    @cached_property
    def path(self) -> Path:
        if self.kind == "hexagon":
            corners = self.height / 2 * np.exp(1j * np.pi * (np.arange(6) / 3 - 0.5))
            return [(complex(corner),) for corner in corners]
        return rounded_box(self.width, self.height, self.corner)

    @cached_property
    def outline(self) -> Points:
        """A convex clockwise polygon on or just inside the path."""
        points = [self.path[0][0]]
        t = np.linspace(0, 1, 49 if self.corner > 10 else 9)[1:]
        for before, step in pairwise(self.path):
            if len(step) == 1:
                points.append(step[0])
            else:
                a, (b, c, d) = before[-1], step
                curve = (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
                points += curve.tolist()
        ring = np.array(points)
        return ring.compress(np.abs(ring - np.roll(ring, -1)) > 1e-6)

    @property
    def label_place(self) -> tuple[complex, complex]:
        """The middle of the small print's baseline, and its turn. A hexagon has no flat foot."""
        if self.kind == "hexagon":
            return self.width / 2 - _LABEL_INSET_MM, -1j
        return 1j * (self.height / 2 - _LABEL_INSET_MM), 1

    def grown(self, by: float) -> "CardShape":
        width = self.width + 2 * by
        height = (
            self.height * width / self.width if self.kind == "hexagon" else self.height + 2 * by
        )
        return CardShape(self.kind, width, height, max(self.corner + by, 0) if self.corner else 0)

    @property
    def measures(self) -> str:
        return in_millimetres(self.width, self.height if self.kind == "rectangle" else None)

    def __str__(self) -> str:
        return self.measures


def polygon_path(points: Points) -> Path:
    return [(point,) for point in points.tolist()]


def circle(diameter: float) -> Path:
    return rounded_box(diameter, diameter, diameter / 2)


def rounded_box(width: float, height: float, corner: float) -> Path:
    path: Path = []
    for x, y, towards in ((1, -1, -1j), (1, 1, 1), (-1, 1, 1j), (-1, -1, -1)):
        centre = complex(x * (width / 2 - corner), y * (height / 2 - corner))
        start, end = corner * towards, corner * towards * 1j
        if not path or abs(path[-1][-1] - centre - start) > 1e-9:
            path.append((centre + start,))
        if corner:
            handles = start + _ARC_HANDLE * end, end + _ARC_HANDLE * start
            path.append((centre + handles[0], centre + handles[1], centre + end))
    return path
