"""Check gaps and margins exactly, on the whole outlines, and mend them where they fall short.

How wide they are is an option: see `gap_mm` and `margin_mm` in options/card_options.py.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from generator.art.silhouette import Silhouette
from generator.basics.geometry import Floats, Points, to_xy
from generator.design import CardLayout, Placement
from generator.layout import native
from generator.layout.pieces import PackingRules

_SAFETY_MM = 0.005  # covers the rounding of numbers in the files
_PASSES = 25
_SHORTFALL = np.dtype([("own", "i4"), ("other", "i4"), ("way", "c16")])


def make_legal(
    layout: CardLayout, silhouettes: Sequence[Silhouette], rules: PackingRules
) -> CardLayout | None:
    """Nudge and shrink what offends. None if pieces are tangled beyond that."""
    lengths = [len(each.outline) + 1 for each in silhouettes]
    starts = np.cumsum([0, *lengths], dtype=np.int32)
    rings = np.concatenate([part for s in silhouettes for part in (s.outline, s.outline[:1])])
    # Rounded as the files will state them, so that what is checked is what is printed.
    centers = np.array([p.center for p in layout], complex).round(3)
    diameters = np.array([p.diameter for p in layout], float).round(3)
    angles = [round(p.angle_deg % 360, 2) % 360 for p in layout]
    turned, least = rings * np.exp(1j * np.radians(angles)).repeat(lengths), 0.8 * diameters
    for nudges in range(1, _PASSES + 1):
        corners = centers.repeat(lengths) + turned * (diameters / 2).repeat(lengths)
        moves, shrinks = _off_the_edge(corners, starts, rules)
        for own, other, way in too_near(corners, starts, rules.gap + _SAFETY_MM):
            if not way:
                return None
            share = max(rules.gap + _SAFETY_MM - abs(way), 1e-4) / 3
            for piece, away in (own, -way), (other, way):
                moves[piece] += away / abs(way) * share
                shrinks[piece] = max(shrinks[piece], share)
        if not shrinks.any():
            poses = zip(layout, centers.tolist(), diameters.tolist(), angles, strict=True)
            return tuple(Placement(placed.symbol, placed.face, *pose) for placed, *pose in poses)
        centers = (centers + moves).round(3)
        diameters = (diameters - 2 * (shrinks + 0.005 * nudges * (shrinks > 0))).round(3)
        if (diameters < least).any():
            return None
    return None


def too_near(
    corners: Points, starts: NDArray[np.int32], within: float
) -> list[tuple[int, int, complex]]:
    """Pairs of closed rings, and the shortest way from one to the other: 0 if they overlap."""
    rings = len(starts) - 1
    found = np.empty(rings * (rings - 1) // 2, _SHORTFALL)
    count = native.call("too_near", corners, starts, rings, np.array(within, float), found)
    return list(found[:count].tolist())


def _off_the_edge(
    corners: Points, starts: NDArray[np.int32], rules: PackingRules
) -> tuple[Points, Floats]:
    """How far each piece must move, and shrink, to keep the margin."""
    normals, offsets = rules.walls
    moves, shrinks = np.zeros(len(starts) - 1, complex), np.zeros(len(starts) - 1)
    least = rules.margin + _SAFETY_MM
    outer = np.flatnonzero(np.abs(corners) > offsets.min() - least)
    if not len(outer):
        return moves, shrinks
    room = to_xy(corners[outer]) @ to_xy(normals).T + offsets
    for row in np.flatnonzero(room.min(axis=1) < least).tolist():
        piece, wall = starts.searchsorted(outer[row], "right") - 1, room[row].argmin()
        if (share := (least - room[row, wall]) / 2) > shrinks[piece]:
            moves[piece], shrinks[piece] = normals[wall] * share, share
    return moves, shrinks
