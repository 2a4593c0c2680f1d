"""Which ground shows a piece of art. Art is RGBA, and a ground is "#rrggbb"."""

from collections.abc import Sequence

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    holes_filled,
    lowest,
    opened,
    outlines,
    parts,
    rim,
    share,
    square,
)
from generator.art.raster import Pixels, on_white, shrunk
from generator.basics.colours import WHITE, contrast, lightness
from generator.inputs.pictures.clip_art import distance_from

_SIDE_PX = 480
_PLATES = "#1f2430", "#6f7f96"  # the second for art that has black beside its white
_SHOWS = 1.8  # the least contrast, as WCAG counts it
_LITTLE = 0.1  # of the art's outline
_PALE = 205  # in every channel
_OTHER_TONE, _NEAR_TONE = 28, 80  # levels away from the ground, in any channel
_DEEPER = 0.7


def ground_that_shows(art: Pixels, grounds: Sequence[str] = (WHITE, *_PLATES)) -> str:
    """The first of these on which nearly all of the art stands out, or else the best of them."""
    lost = [max(lost_on(ground, art), _LITTLE) for ground in grounds]
    return grounds[lost.index(min(lost))]


def lost_on(ground: str, art: Pixels) -> float:
    """The share of the art's outline that is hard to see on this ground."""
    small = shrunk(art, _SIDE_PX)
    solid = _solid(small)
    # The outermost pixels may be mixed with a ground that was cut away, so look just within.
    within = cv2.erode(solid, square(1))
    band = rim(within, square(1), along_frame=True) | (solid - cv2.dilate(within, square(1)))
    colours, counts = np.unique(small[band > 0, :3] // 16 * 17, axis=0, return_counts=True)
    is_lost = [contrast(ground, as_hex(colour)) < _SHOWS for colour in colours]
    return float(counts[is_lost].sum() / counts.sum()) if len(counts) else 0


def plate_for_white_art(art: Pixels) -> str | None:
    """The ground that art on transparency needs, if whole letters or shapes of it are white.

    A white thing with shading, or a mere disc or square, is better served by a line round it.
    """
    small = shrunk(art, _SIDE_PX)
    solid, tone = _solid(small), lowest(on_white(small))
    edge = rim(solid, square(2), along_frame=True)
    labels, areas, _ = parts(solid)

    def pale_share(mask: Array) -> Array:
        of = labels[mask > 0]
        pale = np.bincount(of, tone[mask > 0] >= _PALE, len(areas))
        return np.asarray(pale / np.bincount(of, minlength=len(areas)).clip(1))

    if share(as_mask(tone >= _PALE), edge) < _LITTLE:
        return None
    is_white = (pale_share(solid) > 0.9) & (pale_share(edge) > 0.9)
    white = as_mask(is_white).take(labels)
    if share(white, edge) < _LITTLE:
        return None
    if share(white, solid) < 0.15 and share(as_mask(tone >= _PALE), edge & ~white) > 0.2:
        return None  # flakes around a snowman
    if is_white.sum() == 1:
        is_shaded = cv2.meanStdDev(tone, mask=white)[1].max() > 5
        hull = cv2.contourArea(cv2.convexHull(cv2.findNonZero(white)))
        if is_shaded or cv2.countNonZero(white) > 0.98 * hull:
            return None
    return ground_that_shows(art, _PLATES)


def needs_its_ground(art: Pixels, rgb: Pixels, ground: Pixels, may_outline: bool) -> bool:
    """Whether art that was cut from `rgb` would keep blots in its holes, or fade on paper.

    With `may_outline`, art of one piece may fade, since a line round it will show it.
    """
    solid = holes_filled(_solid(art))
    blots = cv2.erode(cv2.inRange(rgb, ground - 16.0, ground + 16.0) & solid, square(1))
    if cv2.countNonZero(blots) > 0.002 * cv2.countNonZero(solid):
        return True
    if may_outline and len(outlines(solid)) == 1:
        return False
    return lost_on(WHITE, art) > _LITTLE + lost_on(as_hex(ground), art)


def with_clear_contrast(rgb: Pixels, ground: Pixels) -> tuple[Pixels, Pixels]:
    """Flat art and its ground, which is darker if a part is so near it as to be lost at 15 mm."""
    distance, level = distance_from(ground, rgb), lightness(as_hex(ground))
    ink = cv2.erode(as_mask(distance > _OTHER_TONE), square(1))
    is_lighter = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) > 255 * level
    near = opened(ink & as_mask((distance < _NEAR_TONE) & is_lighter), square(2))
    if share(near, ink) < _LITTLE or level > 0.5:
        return rgb, ground
    darker = (ground * _DEEPER).astype(np.uint8)
    bare = ((_OTHER_TONE + 12 - distance.astype(np.float32)) / _OTHER_TONE).clip(0, 1)
    return cv2.blendLinear(np.full_like(rgb, darker), rgb, bare, 1 - bare), darker


def on_ground(art: Pixels, ground: str) -> Pixels:
    """RGB."""
    opacity = cv2.extractChannel(art, 3) / np.float32(255)
    rgb = cv2.cvtColor(art, cv2.COLOR_RGBA2RGB)
    return cv2.blendLinear(rgb, np.full_like(rgb, as_rgb(ground)), opacity, 1 - opacity)


def as_hex(colour: Pixels) -> str:
    return "#" + bytes(colour.tolist()).hex()


def as_rgb(colour: str) -> Pixels:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)


def _solid(art: Pixels) -> Array:
    alpha = cv2.extractChannel(art, 3)
    return as_mask(alpha > alpha.max() // 2)
