"""A photo as a round sticker with a thin border."""

import cv2
import numpy as np

from generator.geometry import to_xy
from generator.symbols.model import Raster
from generator.symbols.pictures.decode import Pixels
from generator.symbols.pictures.encode import as_jpeg, on_white, shrunk
from generator.symbols.silhouette import TRACE_PX, Mask

_BORDER = 0.014  # of the width


def sticker(pixels: Pixels, side_px: int) -> tuple[Raster, Mask]:
    height, width = pixels.shape[:2]
    side = min(height, width)
    top, left = (height - side) // 2, (width - side) // 2
    rgb = shrunk(on_white(pixels[top : top + side, left : left + side]), side_px)
    side = len(rgb)
    edge = side / 2 * (1 + 1j + np.exp(2j * np.pi * np.arange(128) / 128))
    mask = np.zeros((TRACE_PX, TRACE_PX), np.uint8)
    cv2.fillConvexPoly(mask, np.rint(to_xy(edge) * TRACE_PX / side - 0.5).astype(np.int32), (255,))
    return as_jpeg(rgb, (edge.round(3),), _BORDER * side), mask
