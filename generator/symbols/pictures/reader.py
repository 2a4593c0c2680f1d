"""From a picture file to a face."""

from dataclasses import dataclass

import cv2

from generator.limits import Limits
from generator.symbols.model import Face, picture_radius
from generator.symbols.pictures.decode import decode
from generator.symbols.pictures.encode import shrunk, with_transparency
from generator.symbols.pictures.sticker import sticker
from generator.symbols.silhouette import VISIBLE_ALPHA, trace
from generator.symbols.sources import Source, Unreadable


@dataclass(frozen=True)
class Resolution:
    """The pixels that 300 dpi needs across a symbol at its largest."""

    longest: int
    disc: int


def read_picture(source: Source, resolution: Resolution, limits: Limits) -> Face:
    pixels = decode(source.read(), resolution.longest, limits.max_pixels)
    visible = cv2.threshold(pixels[..., 3], VISIBLE_ALPHA, 255, cv2.THRESH_BINARY)[1]
    left, top, width, height = cv2.boundingRect(visible)
    if not width:
        raise Unreadable("is blank: all of it is transparent. Use another picture.")
    if cv2.countNonZero(visible) < 0.99 * visible.size:
        pixels = shrunk(pixels[top : top + height, left : left + width], resolution.longest)
        art, alpha = with_transparency(pixels), pixels[..., 3]
    else:
        art, alpha = sticker(pixels, resolution.disc)
    silhouette, box = trace(alpha)
    return Face(source.stem, art, box, silhouette, picture_radius(silhouette))
