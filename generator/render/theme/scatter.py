"""Where a pattern's motifs go: the large ones evenly, and smaller ones in the gaps they leave."""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf, radians

import cv2
import numpy as np

from generator.basics.geometry import Points, to_xy
from generator.render.theme.motifs import Motif, Placing

# Lengths are in units of a large motif's radius.
_PITCH = 2.25  # between large motifs
_MEDIUM, _SMALL, _GAP = 0.36, 0.14, 0.11
_MEDIUM_PITCH = 1.3
_PX = 12  # to a unit, in the map of what is taken
_ROUNDS = 2


def scatter(
    size: complex, large: Sequence[Motif], kinds: tuple[int, int], tilt: float, clear: float
) -> dict[tuple[int, int], list[Placing]]:
    """Over a rectangle around the origin, but for a circle of radius `clear` in its middle.

    `kinds` counts the medium and the small motifs. Places are by tier, which is 0 for large, 1 for
    medium and 2 for small, and by kind. The same arguments give the same places.
    """
    return _scattered(size, tuple(each.points.tobytes() for each in large), kinds, tilt, clear)


@lru_cache(maxsize=16)  # Sets, piles and a shop's files all ask again. Bytes can be a key.
def _scattered(
    size: complex, large: tuple[bytes, ...], kinds: tuple[int, int], tilt: float, clear: float
) -> dict[tuple[int, int], list[Placing]]:
    chance, half = np.random.default_rng(1), size / 2 + 0.5 * (1 + 1j)
    free = np.full((round(2 * half.imag * _PX), round(2 * half.real * _PX)), 255, np.uint8)

    def pixels(points: Points) -> np.ndarray:
        return np.rint(to_xy((points + half) * _PX)).astype(np.int32)

    if clear:
        cv2.circle(free, pixels(np.zeros(1, complex))[0].tolist(), round(clear * _PX), (0,), -1)
    places: dict[tuple[int, int], list[Placing]] = defaultdict(list)
    side = 1
    near_medium, many = np.zeros_like(free), len(large)
    for number, at in _rings(abs(half), clear, many) if clear else _lattice(half, many, chance):
        if abs(at.real) < half.real + 0.4 and abs(at.imag) < half.imag + 0.4:
            lean = radians(tilt) * chance.uniform(0.3, 1) * (side := -side)
            places[0, number].append((at, turn := rect(1, lean)))
            outline = at + np.frombuffer(large[number], complex) * turn
            cv2.fillConvexPoly(free, cv2.convexHull(pixels(outline)), (0,))

    for _ in range(_ROUNDS):
        room = cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_5)
        is_peak = (room >= cv2.dilate(room, np.ones((5, 5)))) & (room > (_SMALL + 1.5 * _GAP) * _PX)
        peaks = np.argwhere(is_peak)[np.argsort(-room[is_peak], kind="stable")]
        claimed = np.zeros_like(free)
        for y, x in peaks.tolist():
            if claimed[y, x]:
                continue
            is_roomy = room[y, x] > (_MEDIUM + _GAP) * _PX and not near_medium[y, x]
            tier, radius = (1, _MEDIUM) if is_roomy else (2, _SMALL)
            lean = chance.uniform(-1, 1) * (radians(2 * tilt) if is_roomy else np.pi)
            at = complex(x, y) / _PX - half
            kind = _furthest_from(at, [places[tier, n] for n in range(kinds[tier - 1])])
            places[tier, kind].append((at, rect(radius, lean)))
            cv2.circle(free, (x, y), round(radius * _PX), (0,), -1)
            cv2.circle(claimed, (x, y), round((radius + _SMALL + 3 * _GAP) * _PX), (1,), -1)
            if is_roomy:
                cv2.circle(near_medium, (x, y), round(_MEDIUM_PITCH * _PX), (1,), -1)
    return {key: each for key, each in places.items() if each}


def _furthest_from(at: complex, kinds: Sequence[Sequence[Placing]]) -> int:
    """So that no two neighbours are alike."""
    nearest = [min([abs(at - other) for other, _ in each[-40:]], default=inf) for each in kinds]
    return nearest.index(max(nearest))


def _rings(reach: float, clear: float, kinds: int) -> Iterator[tuple[int, complex]]:
    """The first is a garland around the title, in which no motif is hidden."""
    for ring, radius in enumerate(np.arange(clear + 1.08, reach + 1, 0.92 * _PITCH).tolist()):
        many = round(2 * np.pi * radius / _PITCH)
        for step in range(many):
            meets_its_like = step == many - 1 and step % kinds == 0
            kind = (step + kinds // 2 * (ring + meets_its_like)) % kinds
            yield kind, complex(-1j * radius * np.exp(2j * np.pi * (step + ring / 2) / many))


def _lattice(
    half: complex, kinds: int, chance: np.random.Generator
) -> Iterator[tuple[int, complex]]:
    rows, columns = int(half.imag / _PITCH / 0.866) + 1, int(half.real / _PITCH) + 1
    for row in range(-rows, rows + 1):
        for column in range(-columns, columns + 1):
            at = complex(column + row % 2 / 2, 0.866 * row) * _PITCH
            # Its six neighbours are all of other kinds.
            number = (column - row // 2 + (3 if kinds > 4 else 2) * row) % kinds
            yield number, at + complex(*chance.uniform(-0.12, 0.12, 2))
