"""Signed distance fields: how far any point is from a silhouette, or from the card's edge."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.geometry import Points, polygon_area, to_xy
from generator.symbols.silhouette import Silhouette

CELLS = 64
REACH = 1.36  # the field spans ±REACH enclosing radii; beyond that its edge cells extend
FEW_PROBES, MANY_PROBES = 28, 112
_OVERSAMPLE = 4

_AXIS = (np.arange(CELLS) + 0.5) * (2 * REACH / CELLS) - REACH
_CENTRES = (_AXIS[None, :] + 1j * _AXIS[:, None]).ravel()

# A cell holds a straight line (normal x, normal y, offset, unused), so the distance of a point is
# normal · point + offset: far finer than the grid, for one look-up.
Field = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Solid:
    """A silhouette made ready for packing."""

    field: Field
    few_probes: NDArray[np.complex64]
    many_probes: NDArray[np.complex64]
    area: float
    centroid: complex
    extent: float  # its longest measure


_solids: WeakKeyDictionary[Silhouette, Solid] = WeakKeyDictionary()


def solid(silhouette: Silhouette) -> Solid:
    """Worked out once, and kept for as long as the silhouette is."""
    if silhouette not in _solids:
        _solids[silhouette] = _prepare(silhouette.outline)
    return _solids[silhouette]


def _prepare(outline: Points) -> Solid:
    following = np.roll(outline, -1)
    area = polygon_area(outline)
    centroid = ((outline + following) * (outline.conj() * following).imag).sum() / (6 * area)
    return Solid(
        field=_silhouette_field(outline),
        few_probes=_probes(outline, FEW_PROBES),
        many_probes=_probes(outline, MANY_PROBES),
        area=area,
        centroid=complex(centroid),
        extent=float(np.abs(outline[:, None] - outline).max()),
    )


def edge_lines(outline: Points) -> tuple[Points, NDArray[np.float64]]:
    """Inward normals and offsets of a convex clockwise polygon's edges."""
    edges = np.roll(outline, -1) - outline
    normals = 1j * edges / np.abs(edges)
    return normals, -(normals.conj() * outline).real


def card_field(outline: Points) -> Field:
    """The field of everything outside a convex outline that lies within the unit circle."""
    normals, offsets = edge_lines(outline)
    nearest = ((_CENTRES[:, None] * normals.conj()).real + offsets).argmin(axis=1)
    return _as_field(normals[nearest], offsets[nearest])


def _silhouette_field(outline: Points) -> Field:
    side = CELLS * _OVERSAMPLE
    per_unit = side / (2 * REACH)
    # Drawn four times finer and then averaged, because drawing alone fattens a shape.
    fine = np.zeros((side * 4, side * 4), np.uint8)
    corners = (to_xy(outline) + REACH) * per_unit * 4 - 0.5
    cv2.fillPoly(fine, [np.rint(corners * 16).astype(np.int32)], (255,), shift=4)
    inside = (cv2.resize(fine, (side, side), interpolation=cv2.INTER_LINEAR) > 127).view(np.uint8)
    inside[tuple(np.rint((corners[:, ::-1] - 1.5) / 4).astype(int).T)] = 1  # keeps needles' tips
    out = cv2.distanceTransform(1 - inside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    depth = cv2.distanceTransform(inside, cv2.DIST_L2, cv2.DIST_MASK_3)
    signed = (out - depth + inside - 0.3) / per_unit
    distance = cv2.resize(signed, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    down, across = np.gradient(distance)
    slopes = (across + 1j * down).ravel()
    normals = slopes / np.maximum(np.abs(slopes), 1e-9)
    return _as_field(normals, distance.ravel() - (normals.conj() * _CENTRES).real)


def _as_field(normals: Points, offsets: NDArray[np.float64]) -> Field:
    columns = normals.real, normals.imag, offsets, np.zeros_like(offsets)
    return np.stack(columns, axis=1).astype(np.float32)


def _probes(outline: Points, count: int) -> NDArray[np.complex64]:
    """Points along the outline that linger at corners, since corners touch first."""
    edges = np.roll(outline, -1) - outline
    turns = np.angle(edges / np.roll(edges, 1)).clip(min=0)
    steps = np.stack([turns * 10 / count, np.abs(edges)], axis=1).ravel()
    way = np.concatenate([[0], steps.cumsum()])
    stops = np.append(np.repeat(outline, 2), outline[0])
    marks = np.linspace(0, way[-1], count, endpoint=False)
    return np.asarray(np.interp(marks, way, stops), dtype=np.complex64)
