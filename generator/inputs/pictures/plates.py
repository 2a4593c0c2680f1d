"""A plate is a sticker of art on its ground, with an even margin and nothing cut off."""

from cmath import rect
from math import radians, sqrt

import cv2
import numpy as np

from generator.art.masks import Array
from generator.art.raster import Pixels, shrunk, spread_from
from generator.inputs.pictures.crop import PictureView, Window
from generator.inputs.pictures.picture_request import Resolution
from generator.inputs.pictures.treated import Treated, sticker_px

_MARGIN, _ROUND_MARGIN = 0.15, 0.07  # of the art's size

Box = tuple[float, float, float, float]  # left, top, right and bottom in pixels


def plate(
    view: PictureView,
    rgb: Pixels,
    art: Array | None,
    ground: Pixels | None,
    shape: str,
    resolution: Resolution,
    keeps_frame: bool = False,
) -> Treated:
    """`rgb` shows all of `view`, and the mask `art` what must be seen of it, if not just all.

    Where the margin goes beyond the picture, the colour `ground` or else the picture's edge goes
    on. A rectangle that `keeps_frame` is no smaller than the picture.
    """
    height, width = rgb.shape[:2]
    if art is None or not art.any():
        size = (min(width, height),) * 2 if shape == "round" else (width, height)
        box = _around(width / 2, height / 2, *size)
    elif shape == "round":
        (x, y), radius = cv2.minEnclosingCircle(cv2.convexHull(cv2.findNonZero(art)))
        side = (2 * radius + 1) * (1 + 2 * _ROUND_MARGIN)
        box = _around(x + 0.5, y + 0.5, side, side)
    else:
        left, top, across, down = cv2.boundingRect(art)
        margin = _MARGIN * sqrt(across * down)
        box = left - margin, top - margin, left + across + margin, top + down + margin
        if keeps_frame:
            box = min(box[0], 0), min(box[1], 0), max(box[2], width), max(box[3], height)
    left, top = round(box[0]), round(box[1])
    across, down = max(1, round(box[2] - box[0])), max(1, round(box[3] - box[1]))
    pixels = _extended(rgb, left, top, across, down, ground)
    window, zoom = view.window, view.window.width / width
    shift = complex(left + (across - width) / 2, top + (down - height) / 2)
    centre = window.center + shift * rect(zoom, -radians(window.angle_deg))
    shown = PictureView(view.original, Window(centre, across * zoom, down * zoom, window.angle_deg))
    pixels = shrunk(pixels, sticker_px(resolution, shape))
    return Treated(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), shown, shape)


def _around(x: float, y: float, across: float, down: float) -> Box:
    return x - across / 2, y - down / 2, x + across / 2, y + down / 2


def _extended(
    rgb: Pixels, left: int, top: int, across: int, down: int, ground: Pixels | None
) -> Pixels:
    part = rgb[max(top, 0) : top + down, max(left, 0) : left + across]
    above, before = max(-top, 0), max(-left, 0)
    pads = above, down - above - part.shape[0], before, across - before - part.shape[1]
    if ground is not None or not any(pads):
        colour = () if ground is None else ground.tolist()
        return cv2.copyMakeBorder(part, *pads, cv2.BORDER_CONSTANT, value=colour)
    known = cv2.copyMakeBorder(np.ones(part.shape[:2], np.uint8), *pads, cv2.BORDER_CONSTANT)
    return spread_from(cv2.copyMakeBorder(part, *pads, cv2.BORDER_CONSTANT), known)
