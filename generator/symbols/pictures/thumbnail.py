"""A picture with lighter artwork, for the screen. Its outline, and so its layout, is unchanged."""

from dataclasses import replace

import cv2
import numpy as np

from generator.symbols.model import Raster
from generator.symbols.pictures.encode import as_jpeg, from_png, shrunk, with_transparency
from generator.symbols.pictures.reader import Picture

_SCREEN_PX = 260


def for_the_screen(picture: Picture) -> Picture:
    art = picture.face.art
    if not isinstance(art, Raster) or max(art.width, art.height) <= _SCREEN_PX:
        return picture
    if art.kind == "png":
        small = with_transparency(shrunk(from_png(art.data), _SCREEN_PX))
    else:
        decoded = cv2.imdecode(np.frombuffer(art.data, np.uint8), cv2.IMREAD_COLOR_RGB)
        assert decoded is not None
        rgb = shrunk(decoded, _SCREEN_PX)
        scale = rgb.shape[1] / art.width
        small = as_jpeg(rgb, tuple(ring * scale for ring in art.clip), art.border * scale)
    return replace(picture, face=replace(picture.face, art=small))
