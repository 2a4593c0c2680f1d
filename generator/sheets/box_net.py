"""The net of a tuck box, and its split over as few sheets as will hold it.

        tuck
        top    flap           flap
glue    back   side   front   side
               flap   bottom  flap
                      tuck
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import ceil

import numpy as np
import shapely

from generator.basics.frozen import frozen
from generator.basics.geometry import Points, to_xy
from generator.options.card_shape import CardShape

_PLAY_MM = 1.0  # on each side, since nobody cuts perfectly
STACK_SWELL = 1.08  # cards never lie perfectly flat
_LEAST_DEPTH_MM = 9.0
_TUCK_PLAY_MM = 0.8

OVERLAP_MM = 10.0
_HANDY_MM2 = 2500  # a smaller part is fiddly to glue on

_Spans = tuple[float, list[float]]  # a window's length, and where each one starts


@frozen(eq=False)
class Panel:
    name: str
    corners: Points  # clockwise; the first two are the fold that it hangs from

    @property
    def center(self) -> complex:
        return complex(self.corners.mean())


@frozen
class Net:
    """`width`, `height` and `depth` are the box's, from fold to fold."""

    width: float
    height: float
    depth: float
    panels: tuple[Panel, ...]

    def named(self, name: str) -> list[Panel]:
        return [panel for panel in self.panels if panel.name == name]

    @cached_property
    def outline(self) -> shapely.Polygon:
        panels = [shapely.Polygon(to_xy(panel.corners)) for panel in self.panels]
        return shapely.Polygon(shapely.get_coordinates(shapely.union_all(panels, grid_size=1e-4)))

    @property
    def size(self) -> complex:
        corners = np.concatenate([panel.corners for panel in self.panels])
        return complex(corners.real.max(), corners.imag.max())


def box_net(card: CardShape, cards: int, card_thickness: float, wall: float) -> Net:
    width, height = (side + 2 * (_PLAY_MM + wall) for side in (card.width, card.height))
    # The tucks and the glue tab lie inside, beside the cards.
    depth = max(_LEAST_DEPTH_MM, cards * card_thickness * STACK_SWELL + 4 * wall + _PLAY_MM)
    glue, tuck, flap = min(12.0, depth - 1), min(16.0, height / 3), min(depth, width / 3, 20.0)
    top = tuck + depth
    down = 1j * height
    back, side, front, last, end = (
        complex(x, top) for x in np.cumsum([glue, width, depth, width, depth])
    )
    lid, base = -1j * depth, down + 1j * depth
    panels = [
        _hanging("glue", back, back + down, glue, 4),
        _hanging("back", back + down, back, width),
        _hanging("side", side + down, side, depth),
        _hanging("front", front + down, front, width),
        _hanging("side", last + down, last, depth),
        _hanging("lid", side, back, depth),
        _tuck(side + lid, back + lid, tuck),
        _hanging("lid", front + down, last + down, depth),
        _tuck(front + base, last + base, tuck),
    ]
    for left, right in ((side, front), (last, end)):
        panels.append(_hanging("flap", right, left, flap, depth / 5))
        panels.append(_hanging("flap", left + down, right + down, flap, depth / 5))
    return Net(width, height, depth, tuple(panels))


def _hanging(name: str, start: complex, end: complex, length: float, taper: float = 0) -> Panel:
    along = (end - start) / abs(end - start)
    out = 1j * along * length
    return Panel(
        name, np.array([start, end, end + out - along * taper, start + out + along * taper])
    )


def _tuck(start: complex, end: complex, length: float) -> Panel:
    """With round corners, which slide in easily."""
    width, radius = abs(end - start), min(0.7 * length, 10.0)
    arc = radius * np.exp(1j * np.linspace(0, np.pi / 2, 9))
    near = complex(width - radius - _TUCK_PLAY_MM, length - radius) + arc
    corners = np.concatenate([[0, width], near, width - near[::-1].conj()])
    return Panel("tuck", start + corners * (end - start) / width)


@frozen
class Tiling:
    """Each sheet shows a `window` of the net. Neighbouring windows overlap, to be glued."""

    room: tuple[float, float]  # which of those offered it takes
    window: complex
    corners: tuple[complex, ...]
    least_part_mm2: float


def tile(net: Net, rooms: Sequence[tuple[float, float]]) -> Tiling:
    """`rooms` are what a sheet can hold, each way round."""
    tilings = (
        _tiling(net, room, across, down)
        for room in rooms
        for across, down in product(
            _splits(net.size.real + 2, room[0]), _splits(net.size.imag + 2, room[1])
        )
    )
    # A fiddly part is worse than one more sheet. Of equals, the most even split wins.
    return min(tilings, key=lambda t: (len(t.corners) + 1.5 * _fiddliness(t), -t.least_part_mm2))


def _fiddliness(tiling: Tiling) -> float:
    return max(0, 1 - tiling.least_part_mm2 / _HANDY_MM2)


def _splits(length: float, room: float) -> list[_Spans]:
    """Equal parts first, then full windows that slide along as far as they can."""
    count = ceil((length - OVERLAP_MM) / (room - OVERLAP_MM))
    step = (length - OVERLAP_MM) / count
    splits = [(step + OVERLAP_MM, [index * step - 1 for index in range(count)])]
    step = room - OVERLAP_MM
    spare = min(count * step + OVERLAP_MM - length, step - 2 * OVERLAP_MM)
    for share in (0, 0.25, 0.5, 0.75, 1) if count > 1 else ():
        splits.append((room, [index * step - 1 - share * spare for index in range(count)]))
    return splits


def _tiling(net: Net, room: tuple[float, float], across: _Spans, down: _Spans) -> Tiling:
    (width, xs), (height, ys) = across, down
    areas = {}
    for y, x in product(ys, xs):
        # What shows once the part's strips are glued under its neighbours.
        left, top = x + OVERLAP_MM * (x > 0), y + OVERLAP_MM * (y > 0)
        if area := shapely.box(left, top, x + width, y + height).intersection(net.outline).area:
            areas[complex(x, y)] = area
    return Tiling(room, complex(width, height), tuple(areas), min(areas.values()))
