"""Symbols as bodies that swell under pressure and push each other apart.

A `World` is a card with its bodies. How near two of them are is looked up in distance fields, which
say how far any point is from a silhouette or from the card's edge. `native/settle.c` moves the
bodies, and declares the same records. Lengths are in `PackingRules.cell`, so that all cards behave
alike.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.art.silhouette import Silhouette
from generator.basics.frozen import frozen
from generator.basics.geometry import Points, edge_lines, polygon_area, to_xy
from generator.basics.prepared import prepared
from generator.layout import native
from generator.layout.pieces import PackingRules

_CELLS = 64
_REACH = 1.36  # the field spans this many enclosing radii each way; then its edge cells extend
FEW_PROBES, MORE_PROBES, MANY_PROBES = 20, 32, 96  # points on an outline, in blocks of four
_OVERSAMPLE = 3

_CELLS_PER_UNIT = _CELLS / (2 * _REACH)
_AXIS = np.arange(_CELLS) + 0.5
_CENTRES = _AXIS[None, :] + 1j * _AXIS[:, None]
_MIDDLE = _CELLS / 2 * (1 + 1j)

# [row, column]. A cell holds a straight line, so one look-up gives a distance far finer than the
# grid. Its two low bytes are the line's normal, and the rest is the distance of its top left
# corner, in 256ths of a cell.
_DistanceField = NDArray[np.int32]
_Probes = NDArray[np.float32]  # [block, x or y, 4]
Array = NDArray[Any]

NO_LEASH = 1e3
_BODIES_WORTH_A_THREAD = 200
_SPARE_MM = 0.03  # probes miss a little; this leaves the exact check less to mend

# An array of [trial, piece] holds many trial layouts, of which none reads another.
_BODY = np.dtype(
    [
        ("solid", "i4"),  # its place among the world's
        ("held", "i4"),  # it neither moves nor turns
        ("target", "f4"),  # radius, before `scale` and `stretch`
        ("may_shrink", "f4"),  # limits of `stretch`
        ("may_grow", "f4"),
        ("least", "f4"),  # limits of the radius
        ("most", "f4"),
        ("share", "f4"),  # of the card's pressure
        ("spring", "f4"),  # holds `stretch` near 0, in units of the pressure
        ("leash", "f4"),  # how far the centroid may go from the middle of the card
        ("most_turn", "f4"),  # limit of `angle`, either way
        ("centroid", "c8"),
        ("position", "c8"),
        ("angle", "f4"),
        ("stretch", "f4"),  # log of its own growth
        ("scale", "f4"),  # log of the whole card's growth
        ("radius", "f4"),  # what comes of all that
    ]
)
_PHASE = np.dtype("i4, i4, i4, 2f4, 2f4")


@frozen(eq=False)
class Solid:
    """A silhouette made ready for packing."""

    field: _DistanceField
    probes: dict[int, _Probes]  # by their number
    area: float
    centroid: complex
    extent: float  # its longest measure


@frozen
class Phase:
    """Steps during which pressure and stride ease from their first value to their second."""

    steps: int
    pressure: tuple[float, float]
    stride: tuple[float, float]
    refresh: int  # steps between searches for probes that are near a neighbour
    probes: int
    air: float = 0  # added to the gap


class World:
    """A card, and the solids that may lie on it."""

    def __init__(self, solids: Sequence[Solid], rules: PackingRules, cell: float) -> None:
        self.solids = list(dict.fromkeys(solids))
        self.card_radius = rules.radius / cell
        self.gap = (rules.gap + _SPARE_MM) / cell
        self.margin = (rules.margin + _SPARE_MM) / cell
        self._card = _card_field((rules.outline / rules.radius).astype(complex).tobytes())
        self._numbers = {each: number for number, each in enumerate(self.solids, 1)}
        self._addresses: dict[int, Array] = {}
        self._helper = ThreadPoolExecutor(1)  # Its thread starts when needed, and ends with this.

    def bodies(self, cards: Sequence[Sequence[Solid]], turns: Array) -> Array:
        """One trial for each card, with only the bodies' shapes and furthest turns filled in."""
        bodies = np.zeros((len(cards), len(cards[0])), _BODY)
        bodies["solid"] = [[self._numbers[each] for each in card] for card in cards]
        bodies["centroid"] = [[each.centroid for each in card] for card in cards]
        bodies["most_turn"] = np.where(turns < np.pi, turns, np.inf)
        bodies["leash"], bodies["spring"] = NO_LEASH, 1
        return bodies

    def settle(self, trials: Array, phase: Phase) -> Array:
        """Move the trials in place, and return a score for each: higher is a fuller card."""
        assert trials.flags.c_contiguous
        gap, margin = self.gap + phase.air, self.margin + 0.7 * phase.air
        world = np.array([self.card_radius, gap, margin], np.float32)
        counts = phase.steps, phase.refresh, phase.probes
        timing = np.array((*counts, phase.pressure, phase.stride), _PHASE)
        tables = self._tables(phase.probes)

        def settle_rows(rows: Array) -> Array:
            scores = np.empty(len(rows), np.float32)
            native.call("settle", rows, *rows.shape, tables, world, timing, scores)
            return scores

        rows = trials.reshape(-1, trials.shape[-1])
        if rows.size < _BODIES_WORTH_A_THREAD or os.cpu_count() == 1:
            return settle_rows(rows).reshape(trials.shape[:-1])
        first_half = self._helper.submit(settle_rows, rows[: len(rows) // 2])
        second_half = settle_rows(rows[len(rows) // 2 :])
        return np.concatenate([first_half.result(), second_half]).reshape(trials.shape[:-1])

    def _tables(self, probes: int) -> Array:
        """Where each solid's field and probes lie in memory. The card comes first."""
        if probes not in self._addresses:
            rows = [(self._card.ctypes.data, 0)]
            rows += [(s.field.ctypes.data, s.probes[probes].ctypes.data) for s in self.solids]
            self._addresses[probes] = np.array(rows, np.uintp)
        return self._addresses[probes]


_solids: WeakKeyDictionary[Silhouette, Solid] = WeakKeyDictionary()


def solid(silhouette: Silhouette) -> Solid:
    """Worked out once, and kept for as long as the silhouette is."""
    if silhouette not in _solids:
        make, key = partial(_prepare, silhouette.outline), silhouette.outline.tobytes()
        _solids[silhouette] = prepared("solid", key, make) if silhouette.is_bundled else make()
    return _solids[silhouette]


def _prepare(outline: Points) -> Solid:
    following = np.roll(outline, -1)
    area = polygon_area(outline)
    centroid = ((outline + following) * (outline.conj() * following).imag).sum() / (6 * area)
    return Solid(
        field=_silhouette_field(outline),
        probes={count: _probes(outline, count) for count in (FEW_PROBES, MORE_PROBES, MANY_PROBES)},
        area=area,
        centroid=complex(centroid),
        extent=float(np.abs(outline[:, None] - outline).max()),
    )


@lru_cache(maxsize=8)
def _card_field(outline: bytes) -> _DistanceField:
    """Of everything outside a convex outline in the unit circle. Bytes can be a cache's key."""
    normals, offsets = edge_lines(np.frombuffer(outline, complex))
    distances = to_xy(_CENTRES - _MIDDLE) @ to_xy(normals).T + offsets * _CELLS_PER_UNIT
    return _as_field(normals[distances.argmin(axis=2)], distances.min(axis=2))


def _silhouette_field(outline: Points) -> _DistanceField:
    side = _CELLS * _OVERSAMPLE
    corners = to_xy(outline * _CELLS_PER_UNIT + _MIDDLE) * _OVERSAMPLE - 0.5
    # Drawn four times finer and then sampled, because drawing alone fattens a shape.
    fine = np.zeros((side * 4, side * 4), np.uint8)
    cv2.fillPoly(fine, [np.rint(corners * 64 + 32).astype(np.int32)], (1,), shift=4)
    inside = fine[2::4, 2::4].copy()
    inside[tuple(np.rint(corners[:, ::-1]).astype(int).T)] = 1  # keeps needles' tips
    out = cv2.distanceTransform(1 - inside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    # OpenCV's rounding depends on its thread count, but the squares are whole numbers.
    out = np.sqrt(np.rint(out * out))
    depth = cv2.distanceTransform(inside, cv2.DIST_L1, 3)
    signed = (out - depth + inside - 0.3) / _OVERSAMPLE
    distances = cv2.resize(signed, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    down, across = np.gradient(distances)
    slopes = across + 1j * down
    return _as_field(slopes / np.maximum(np.abs(slopes), 1e-9), distances)


def _as_field(normals: Points, distances: NDArray[Any]) -> _DistanceField:
    across, down = np.rint([normals.real * 127, normals.imag * 127]).astype(np.int32)
    corners = np.rint((distances - (across + down) / 254) * 256).astype(np.int32)
    return np.ascontiguousarray(corners << 16 | (down + 128) << 8 | (across + 128))


def _probes(outline: Points, count: int) -> _Probes:
    """Points along the outline that linger at corners, since corners touch first."""
    edges = np.roll(outline, -1) - outline
    turns = np.angle(edges / np.roll(edges, 1)).clip(min=0)
    steps = np.stack([turns * 10 / count, np.abs(edges)], axis=1).ravel()
    way = np.concatenate([[0], steps.cumsum()])
    stops = np.append(np.repeat(outline, 2), outline[0])
    spots = np.linspace(0, way[-1], count, endpoint=False)
    blocks = to_xy(np.asarray(np.interp(spots, way, stops), complex)).reshape(-1, 4, 2)
    return np.ascontiguousarray(blocks.swapaxes(1, 2), np.float32)
