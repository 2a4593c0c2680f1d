"""Where a sticker is cut from its photo: tightly around the subject, with every head inside."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.art.masks import FloatMap, fitted, resized, sigmoid
from generator.basics.frozen import frozen
from generator.inputs.photos.figures import main_heads
from generator.inputs.photos.heads import Head
from generator.inputs.photos.scene import Scene

# The sizes and places that are tried for a sticker: of everybody, and close on one person.
_SIDES, _PLACES = np.linspace(1, 1 / 3, 9), np.linspace(0, 1, 21)
_CLOSE_SIDES, _CLOSE_PLACES = np.geomspace(1, 1 / 6, 16), np.linspace(0, 1, 61)
_ROOM, _CLOSE_ROOM = 1.3, 0.9  # the radius that a head deserves, in heads
_NO_SUBJECT = 0.02  # Spread evenly, this much interest outweighs a stray blob.


@frozen
class StickerFrame:
    """It lies within the picture."""

    x: float  # its centre, in fractions of the picture
    y: float
    side: float  # as a fraction of the picture's shorter side
    holds_all: bool = True  # the heads


def sticker_frame(
    scene: Scene, heads: Sequence[Head] | None = None, least_side: float = 0
) -> StickerFrame:
    """The disc that best holds the heads, slicing none if it can, and then what stands out.

    Give one person's `heads` for a sticker of that person alone. Any other would be a blur if it
    were smaller than `least_side`.
    """
    rows, columns = scene.salience.shape
    sides, places = (_SIDES, _PLACES) if heads is None else (_CLOSE_SIDES, _CLOSE_PLACES)
    side, across, down = (one.ravel() for one in np.meshgrid(sides, places, places))
    radius = side * min(rows, columns) / 2
    centre = radius + across * (columns - 2 * radius) + 1j * (radius + down * (rows - 2 * radius))

    merit = -0.02 * np.hypot(across - 0.5, down - 0.5)
    if heads is None:
        heads, room = main_heads(scene), _ROOM
        merit += _interest(scene.salience, centre, radius) - 0.35 * side**2
        merit -= 100 * (min(least_side, 1) - side).clip(0)
    else:
        # Two stickers that both show both people would be a false match.
        room = _CLOSE_ROOM
        merit -= 0.5 * side
        for other in (one for one in scene.heads if one not in heads):
            away = np.abs(complex(other.x * columns, other.y * rows) - centre)
            merit -= ((radius - away) / (other.height * rows) + 0.4).clip(0, 1)
    holds_all = np.ones(len(side), bool)
    for head in heads:
        size = head.height * rows
        away = np.abs(complex(head.x * columns, head.y * rows) - centre)
        whole, sliced = away + 0.6 * size <= radius, np.abs(away - radius) < 0.6 * size
        holds_all &= away + 0.5 * size <= radius
        shown = ((radius - away) / size + 0.5).clip(0, 1.1)
        roomy = (radius / size).clip(0, room) - 0.5 * away / radius
        merit += (2 * whole + 4 * shown + roomy) / len(heads) - sliced * min(1, 4 / len(heads))
    best = merit.argmax()
    x, y = centre[best].real / columns, centre[best].imag / rows
    return StickerFrame(float(x), float(y), float(side[best]), bool(holds_all[best]))


def rectangle_frame(heads: Sequence[Head]) -> StickerFrame:
    """With the picture's own proportions."""
    left, top, right, bottom = zip(*(head.box(2 * _ROOM) for head in heads), strict=True)
    across, down = max(right) - min(left), max(bottom) - min(top)
    return StickerFrame(min(left) + across / 2, min(top) + down / 2, max(across, down))


def _interest(salience: FloatMap, centre: NDArray[Any], radius: NDArray[Any]) -> FloatMap:
    """The share of what stands out that each disc holds."""
    rows, columns = salience.shape
    chance = resized(sigmoid(salience), fitted((rows, columns), 24))
    y, x = (np.indices(chance.shape) + 0.5).reshape(2, -1)
    cells = x * columns / chance.shape[1] + 1j * y * rows / chance.shape[0]
    interest = chance.ravel() + _NO_SUBJECT
    inside = (1 - (np.abs(cells - centre[:, None]) / radius[:, None]) ** 4).clip(0)
    return np.asarray(inside @ interest / interest.sum(), np.float32)
