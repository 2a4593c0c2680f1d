"""A photo inside a thin border: round, a rounded rectangle, or the outline of its subject."""

import cv2
import numpy as np

from generator.art.face import Raster
from generator.art.raster import Pixels, as_jpeg, spread_from
from generator.art.silhouette import TRACE_PX, Mask
from generator.basics.geometry import Points, from_xy, to_xy
from generator.options.card_shape import CardShape

_BORDER = 0.008  # of the longer side; one for all, so that they look like one family
_CORNER = 0.12  # of the shorter side


def sticker(rgb: Pixels, is_round: bool) -> tuple[Raster, Mask]:
    """The artwork, and its opacity. For a round one, `rgb` is square."""
    height, width = rgb.shape[:2]
    edge = _edge(width, height, is_round) * max(width, height) / TRACE_PX
    art = as_jpeg(rgb, (edge.round(3),), _BORDER * max(width, height))
    return art, sticker_mask(width, height, is_round)


def is_sticker(art: Raster) -> bool:
    """Whether its clip is one that `sticker` gives."""
    zoom = max(art.width, art.height) / TRACE_PX
    edges = (_edge(art.width, art.height, is_round) * zoom for is_round in (True, False))
    return len(art.clip) == 1 and any(
        edge.shape == art.clip[0].shape and np.allclose(edge, art.clip[0], atol=1) for edge in edges
    )


def sticker_mask(width: int, height: int, is_round: bool) -> Mask:
    zoom = TRACE_PX / max(width, height)
    mask = np.zeros((max(1, round(height * zoom)), max(1, round(width * zoom))), np.uint8)
    corners = np.rint(to_xy(_edge(width, height, is_round)) - 0.5).astype(np.int32)
    return cv2.fillConvexPoly(mask, corners, (255,))


def _edge(width: int, height: int, is_round: bool) -> Points:
    """At the size at which outlines are traced."""
    zoom = TRACE_PX / max(width, height)
    corner = min(width, height) * (0.5 if is_round else _CORNER)
    edge = CardShape("", width * zoom, height * zoom, corner * zoom).outline
    return edge[:: 2 if is_round else 1] + complex(width, height) * zoom / 2


def cut_photo(pixels: Pixels) -> Raster:
    """A photo's subject inside a drawn line, which is sharp at any size and on any card."""
    alpha, longest = cv2.extractChannel(pixels, 3), max(pixels.shape[:2])
    fine = max(2, 1500 // longest)
    large = cv2.resize(alpha, None, fx=fine, fy=fine, interpolation=cv2.INTER_LINEAR)
    inside = cv2.GaussianBlur(large, (0, 0), 0.8 * fine) > min(127, alpha.max() // 3)
    rings, _ = cv2.findContours(inside.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    clip = (from_xy(cv2.approxPolyDP(ring, 1.0, True)) + (0.5 + 0.5j) for ring in rings)
    outline = tuple((ring / fine).round(2) for ring in clip if len(ring) > 2)
    # The outline passes over pinholes, where the background must not come back.
    rgb = spread_from(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), (alpha > 0).view(np.uint8))
    return as_jpeg(rgb, outline, _BORDER * longest)
