"""The printable sheet of empty frames to draw in: its layout, and finding it in a photo or scan.

Its lengths are millimetres from the page's top left corner. It is found by the lattice of dots
between the frames.
"""

from itertools import combinations, product
from math import ceil

import cv2
import numpy as np

from generator.art.masks import Array, as_mask, fine_disc, highest, opened
from generator.basics.frozen import frozen
from generator.inputs.drawings.straight_lines import Segment

FRAME_MM = 55.0
PITCH_MM = 61.0
LINE_MM = 0.3
LINE_GREY = 0.62  # 0 is black. Lighter than a pencil, so that strokes over the line are kept
DOT_MM = 3.2
TOP_DOT_MM = 4.8  # the larger row shows which way is up
_SIDE_MARGIN_MM = 9.0
_END_MARGIN_MM = 17.0

_FEWEST_DOTS = 10
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_Lattice = dict[tuple[int, int], int]  # a dot's index, by its column and row


@frozen
class Frame:
    """A square with sharp corners, stroked and not filled."""

    left: float
    top: float
    side: float = FRAME_MM


@frozen
class Dot:
    """A solid black disc. The dots are how a photo of the sheet is known and measured."""

    x: float
    y: float
    diameter: float


@frozen
class FrameSheet:
    """Every page is the same, so the last may have frames to spare."""

    pages: int
    frames: tuple[Frame, ...]
    dots: tuple[Dot, ...]
    heading_baseline: float  # for text of up to 11 pt
    footer_baseline: float  # for text of up to 8 pt


def frame_sheet(width_mm: float, height_mm: float, count: int) -> FrameSheet:
    columns = int((width_mm - 2 * _SIDE_MARGIN_MM) // PITCH_MM)
    rows = int((height_mm - 2 * _END_MARGIN_MM) // PITCH_MM)
    if min(columns, rows) < 2 or columns * rows < 6:
        raise ValueError("The paper is too small for a sheet of frames.")
    left, top = (width_mm - columns * PITCH_MM) / 2, (height_mm - rows * PITCH_MM) / 2
    inset = (PITCH_MM - FRAME_MM) / 2
    frames = (
        Frame(left + column * PITCH_MM + inset, top + row * PITCH_MM + inset)
        for row in range(rows)
        for column in range(columns)
    )
    dots = (
        Dot(left + column * PITCH_MM, top + row * PITCH_MM, DOT_MM if row else TOP_DOT_MM)
        for row in range(rows + 1)
        for column in range(columns + 1)
    )
    pages = max(1, ceil(count / (columns * rows)))
    return FrameSheet(pages, tuple(frames), tuple(dots), top - 6, height_mm - top + 8)


@frozen(eq=False)
class FrameGrid:
    dots: Array  # x and y, by row and column of the upright sheet
    quarter_turns: int  # anticlockwise, to stand the picture upright

    @property
    def px_per_mm(self) -> float:
        return float(np.linalg.norm(np.diff(self.dots, axis=0), axis=2).mean() / PITCH_MM)

    def squares(self, side_mm: float) -> list[Array]:
        """The corners of a square of this size about each frame's middle, in reading order."""
        corners = 0.5 + (_UNIT_SQUARE - 0.5) * side_mm / PITCH_MM
        squares = []
        for row, column in np.ndindex(self.dots.shape[0] - 1, self.dots.shape[1] - 1):
            cell = self.dots[row + _UNIT_SQUARE[:, 1], column + _UNIT_SQUARE[:, 0]]
            squares.append(_project(corners, cv2.findHomography(_UNIT_SQUARE, cell)[0]))
        return squares

    def lines(self) -> list[Segment]:
        return [
            Segment(corners[[side - 1, side]], 1.3 * self.px_per_mm + 1)
            for corners in self.squares(FRAME_MM)
            for side in range(4)
        ]


def find_frames(tint: Array) -> FrameGrid | None:
    points, sizes = _round_spots(tint)
    if len(points) < _FEWEST_DOTS:
        return None
    central = np.argsort(np.linalg.norm(points - np.median(points, axis=0), axis=1))
    for seed in central[:25]:
        away = np.linalg.norm(points - points[seed], axis=1)
        in_step = np.abs(np.log(away.clip(1) / sizes[seed] * DOT_MM / PITCH_MM)) < 0.4
        alike = np.abs(np.log(sizes / sizes[seed])) < 0.25
        for first, second in combinations(np.flatnonzero(in_step & alike)[:10], 2):
            turn = complex(*(points[second] - points[seed])) / complex(
                *(points[first] - points[seed])
            )
            if abs(turn.real) > 0.3 or not 0.72 < abs(turn) < 1.4:
                continue
            right, down = (first, second) if turn.imag > 0 else (second, first)
            lattice = _grown({(0, 0): seed, (1, 0): right, (0, 1): down}, points, sizes)
            if grid := _grid(lattice, points, sizes):
                return grid
    return None


def _round_spots(tint: Array) -> tuple[Array, Array]:
    """Their centres and diameters."""
    black = opened(as_mask(highest(tint) < 150), fine_disc(1))
    _, _, stats, centres = cv2.connectedComponentsWithStats(black)
    width, height, area = stats[:, 2:].T
    longer, shorter = np.maximum(width, height), np.minimum(width, height)
    is_round = (longer < 1.6 * shorter) & (area > 0.62 * width * height)
    chosen = is_round & (shorter >= 4) & (longer < max(tint.shape) / 30)
    return centres[chosen], np.sqrt(area[chosen] * 4 / np.pi)


def _project(points: Array, mapping: Array) -> Array:
    return cv2.perspectiveTransform(points[None].astype(float), mapping).reshape(-1, 2)


def _mapping(lattice: _Lattice, points: Array) -> Array:
    places, seen = np.array(list(lattice), float), points[list(lattice.values())]
    if len(lattice) >= 8 and (mapping := cv2.findHomography(places, seen)[0]) is not None:
        return mapping
    affine = np.linalg.lstsq(np.c_[places, np.ones(len(places))], seen)[0].T
    return np.vstack([affine, (0, 0, 1)])


def _grown(lattice: _Lattice, points: Array, sizes: Array) -> _Lattice:
    seed, right = lattice[0, 0], lattice[1, 0]
    tolerance = 0.11 * np.linalg.norm(points[right] - points[seed])
    fits = (sizes > 0.62 * sizes[seed]) & (sizes < 2.1 * sizes[seed])
    for _ in range(8):
        beside = {(x + dx, y + dy) for x, y in lattice for dx, dy in product((-1, 0, 1), repeat=2)}
        places = sorted(beside - set(lattice))
        expected = _project(np.array(places), _mapping(lattice, points))
        off = np.where(fits, np.linalg.norm(expected[:, None] - points, axis=2), np.inf)
        found = {
            place: int(row.argmin())
            for place, row in zip(places, off, strict=True)
            if row.min() < tolerance
        }
        if not found:
            break
        lattice = lattice | found
    return lattice


def _grid(lattice: _Lattice, points: Array, sizes: Array) -> FrameGrid | None:
    # A stray spot, such as a letter of the heading, must not add a row.
    columns, rows = ([place[axis] for place in lattice] for axis in (0, 1))
    lattice = {
        (x, y): dot for (x, y), dot in lattice.items() if min(columns.count(x), rows.count(y)) > 1
    }
    if len(lattice) < _FEWEST_DOTS:
        return None
    places, found = np.array(list(lattice)), list(lattice.values())
    low, span = places.min(axis=0), np.ptp(places, axis=0) + 1
    if span.min() < 3 or len(lattice) < 0.7 * span.prod():
        return None
    mapping = _mapping(lattice, points)
    around = [_project(place + _UNIT_SQUARE - 0.5, mapping) for place in places]
    pitch = np.sqrt([cv2.contourArea(corners.astype(np.float32)) for corners in around])
    if np.median(np.linalg.norm(_project(places, mapping) - points[found], axis=1) / pitch) > 0.025:
        return None
    every = np.stack(np.meshgrid(np.arange(span[0]), np.arange(span[1])), axis=2) + low
    dots = _project(every.reshape(-1, 2), mapping).reshape(every.shape)
    x, y = (places - low).T
    dots[y, x] = points[found]  # The paper may bend, so what was seen is better than the fit.
    size = np.zeros(every.shape[:2])
    size[y, x] = sizes[found] / pitch / np.median(sizes[found] / pitch)
    tops = [np.rot90(size, turns)[0] for turns in range(4)]
    larger = [(top > (1 + TOP_DOT_MM / DOT_MM) / 2).sum() / max(1, (top > 0).sum()) for top in tops]
    if max(larger) < 0.6 and span.max() > 5:
        return None  # spotted paper or cloth
    if max(larger) < 0.6:  # The top row is out of the picture: take that to be upright.
        larger = [np.diff(np.rot90(dots, turns)[..., 1], axis=0).mean() for turns in range(4)]
    dots = np.rot90(dots, int(np.argmax(larger)))
    dx, dy = (dots[:, -1] - dots[:, 0]).mean(axis=0)
    return FrameGrid(dots, round(np.arctan2(dy, dx) / (np.pi / 2)) % 4)
