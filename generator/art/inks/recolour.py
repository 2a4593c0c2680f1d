"""Change the colours of a piece of artwork, and leave its shape alone."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np

from generator.art.face import Raster, Vector
from generator.art.inks.face_pixels import FacePixels, decoded, encoded
from generator.art.masks import rim
from generator.art.raster import Pixels
from generator.basics.colours import BLACK, WHITE, blend, lightness

Tone = Callable[[Pixels], Pixels]  # RGB to RGB, from 0 to 1

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_COLOUR = re.compile(r"""((?:fill|stroke|color)(?:=["']|: ?)(?:url\([^)]*\) *)?)([^"';<>]*)""")

_KEYLINE = 0.032  # in radii: half of an emoji's outline, and all of a line that stands alone
_CLEARLY_LIGHTER = 50
_HAIRLINE_ALPHA = 50


def grey(rgb: Pixels) -> Pixels:
    """Vivid colours go darker, or yellow would vanish; dark ones lighter, so that lines show."""
    red, green, blue = np.moveaxis(rgb, -1, 0)
    vivid = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    value = (rgb @ _LUMA - 0.12 * vivid).clip(0, 1) ** 0.7
    return np.stack([value] * 3, axis=-1)


def pale_grey(rgb: Pixels) -> Pixels:
    return np.asarray(0.15 + 0.85 * grey(rgb) ** 0.8)


def lighter(rgb: Pixels) -> Pixels:
    """Black stays black, because it draws the lines."""
    share = 0.3 * (5 * rgb.max(axis=-1, keepdims=True)).clip(max=1)
    return np.asarray(rgb + (1 - rgb) * share)


def halved(rgb: Pixels) -> Pixels:
    """Black too, for where it is a ground."""
    return np.asarray(0.5 + 0.5 * rgb)


def toned(art: Vector | Raster, tone: Tone) -> Vector | Raster:
    if isinstance(art, Raster):
        return toned_picture(art, tone)
    return recoloured(art, partial(toned_colour, tone))


def toned_colour(tone: Tone, colour: str) -> str:
    rgb = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)
    return "#" + _applied(tone, rgb).tobytes().hex()


def toned_picture(art: Raster, tone: Tone) -> Raster:
    pixels = decoded(art)
    pixels[..., :3] = _applied(tone, pixels[..., :3])
    return encoded(art, pixels)


def _applied(tone: Tone, rgb: Pixels) -> Pixels:
    return np.asarray(np.rint(255 * tone(rgb / np.float32(255))), np.uint8)


def recoloured(art: Vector, change: Callable[[str], str]) -> Vector:
    """`change` takes and gives "#rrggbb". The same drawing comes back if it changes nothing."""
    from tinycss2.color3 import parse_color  # type: ignore[import-untyped, unused-ignore]

    @cache
    def written(value: str) -> str:
        colour = parse_color(value)
        if not isinstance(colour, tuple) or not colour[3]:
            return value
        old = "#" + bytes(round(255 * min(max(part, 0), 1)) for part in colour[:3]).hex()
        if (new := change(old)) == old:
            return value
        red, green, blue = bytes.fromhex(new[1:])
        return new if colour[3] == 1 else f"rgba({red},{green},{blue},{colour[3]:.3f})"

    markup = _COLOUR.sub(lambda found: found[1] + written(found[2]), art.markup)
    if (unstated := written(BLACK)) != BLACK:
        markup = f'<g fill="{unstated}">{markup}</g>'
    return art if markup == art.markup else replace(art, markup=markup)


def with_keyline(picture: FacePixels, ground: str) -> Vector | Raster:
    """With a pale edge for black lines that a dark card would swallow.

    It lies inside the artwork's own edge, so the symbol takes no more room than before.
    """
    shade = cv2.cvtColor(picture.pixels, cv2.COLOR_RGBA2GRAY)
    lost = cv2.inRange(shade, (0,), (255 * lightness(ground) + _CLEARLY_LIGHTER,))
    covered = cv2.inRange(cv2.extractChannel(picture.pixels, 3), (_HAIRLINE_ALPHA,), (255,))
    edge = rim(covered, _KEYLINE * picture.radius)
    if cv2.countNonZero(edge & lost) < 0.03 * cv2.countNonZero(edge):
        return picture.art
    return picture.painted(picture.art, edge & lost, blend(ground, WHITE, 0.9))
