"""Find pictures that players would take for one another."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from generator.art.raster import Pixels, on_white
from generator.basics.frozen import frozen

SIDE = 40
_NEIGHBOURS = 3  # compared closely, after a rough look at all
_SHIFT = 5  # a burst of shots moves by up to this many of the SIDE pixels
_LEAST_CORRELATION = 0.86
_MOST_COLOUR_DRIFT = 16
_MOST_CHANGED_SHARE = 0.06
_MOST_LOCAL_CHANGE = 22

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)
# From linear sRGB, relative to white.
_TO_XYZ = np.array([[0.434, 0.2127, 0.0178], [0.3762, 0.7152, 0.1095], [0.1898, 0.0721, 0.8727]])


@frozen(eq=False)
class Likeness:
    """A thumbnail in Lab colour. A photo fills it; a cut-out sits in it on white."""

    lab: Pixels
    is_photo: bool

    @cached_property
    def detail(self) -> Pixels:
        """Without most of the broad shading: sky above grass is no likeness."""
        values = self.lab.astype(np.float32)
        return np.asarray(values - 0.85 * cv2.GaussianBlur(values, (0, 0), 5))


def likeness(pixels: Pixels, is_photo: bool) -> Likeness:
    step = max(1, max(pixels.shape[:2]) // (3 * SIDE))
    rgb = on_white(np.ascontiguousarray(pixels[::step, ::step]))
    if not is_photo:
        # Framed by what is clearly not white, which a JPEG's faint fringe does not move.
        shape = cv2.inRange(rgb, (225,) * 3, (255,) * 3) == 0
        left, top, width, height = cv2.boundingRect(shape.view(np.uint8))
        rgb = rgb[top : top + height, left : left + width] if width else rgb
        down, across = max(rgb.shape[:2]) - np.array(rgb.shape[:2])
        pads = (down // 2, down - down // 2), (across // 2, across - across // 2), (0, 0)
        rgb = np.pad(rgb, pads, constant_values=255)
    small = cv2.resize(rgb, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    blurred = cv2.GaussianBlur(small, (0, 0), 1.0 if is_photo else 0.8)
    return Likeness(_lab(blurred), is_photo)


def _lab(rgb: Pixels) -> Pixels:
    """As OpenCV's 8-bit Lab, which spends longer building its tables than all our pictures take."""
    xyz = _LINEAR[rgb] @ _TO_XYZ
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).transpose(2, 0, 1)
    lab = np.dstack([(116 * y - 16) * 2.55, 500 * (x - y) + 128, 200 * (y - z) + 128])
    return np.asarray(lab.round().clip(0, 255), np.uint8)


def look_alikes(pictures: Sequence[Likeness]) -> list[tuple[int, int]]:
    """Pairs of indices. Symbols turn on the cards, so a turned or mirrored copy counts."""
    if len(pictures) < 2:
        return []
    rough = np.array([cv2.resize(p.lab, (8, 8), interpolation=cv2.INTER_AREA) for p in pictures])
    flat = rough.reshape(len(rough), -1).astype(np.float64)
    squares = (flat**2).sum(axis=1)
    distances = np.array(
        [
            squares[:, None] + squares - 2 * flat @ _turned(rough, way).reshape(flat.shape).T
            for way in range(8)
        ]
    )
    nearest = distances.min(axis=0) + np.diag(np.full(len(flat), np.inf))
    candidates = {
        (min(a, b), max(a, b))
        for a in range(len(flat))
        for b in np.argsort(nearest[a], kind="stable")[: min(_NEIGHBOURS, len(flat) - 1)].tolist()
    }
    return [
        (a, b)
        for a, b in sorted(candidates)
        for ways in [{0, *np.argsort(distances[:, a, b], kind="stable")[:1].tolist()}]
        if any(_alike(pictures[a], pictures[b], way) for way in ways)
    ]


def _turned(images: Pixels, way: int) -> Pixels:
    return np.ascontiguousarray(
        np.rot90(images[..., ::-1, :] if way > 3 else images, way, (-3, -2))
    )


def _alike(first: Likeness, second: Likeness, way: int) -> bool:
    a, b = first.lab, _turned(second.lab, way)
    if not (first.is_photo and second.is_photo):
        # Two round things on white always correlate, so count the pixels that really differ.
        covered = (np.abs(np.minimum(a, b)[..., 0].astype(int) - 255) > 6).sum()
        changed = (cv2.absdiff(a, b).reshape(-1, 3) > (30, 14, 14)).any(axis=1).sum()
        return bool(changed <= _MOST_CHANGED_SHARE * covered)
    drift = np.abs(a.mean(axis=(0, 1)) - b.mean(axis=(0, 1))) * (0.5, 1.5, 1.5)
    if drift.max() > _MOST_COLOUR_DRIFT:
        return False
    if min(a.std(axis=(0, 1)).max(), b.std(axis=(0, 1)).max()) < 2:  # nothing to correlate
        return bool(cv2.absdiff(a, b).max() < 8)
    one, other = first.detail, _turned(second.detail, way)
    if max(_correlation(one, other), _correlation(other, one)) < _LEAST_CORRELATION:
        return False
    return _largest_difference(a, b) <= _MOST_LOCAL_CHANGE


def _largest_difference(first: Pixels, second: Pixels) -> float:
    """At any one spot, once they are aligned. Two people before one wall differ only there."""
    a, b = (cv2.GaussianBlur(lab.astype(np.float32), (0, 0), 0.5) for lab in (first, second))
    one, other = cv2.extractChannel(a, 0), cv2.extractChannel(b, 0)
    warp, patience = np.eye(2, 3, dtype=np.float32), (cv2.TERM_CRITERIA_COUNT, 30, 0)
    everywhere = np.ones(one.shape, np.uint8)
    try:
        cv2.findTransformECC(one, other, warp, cv2.MOTION_AFFINE, patience, everywhere, 1)
    except cv2.error:  # They cannot be aligned.
        return np.inf
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    b = cv2.warpAffine(b, warp, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    a, b = (lab[_SHIFT:-_SHIFT, _SHIFT:-_SHIFT] for lab in (a, b))
    a, b = a - a.mean(axis=(0, 1)), b - b.mean(axis=(0, 1))
    relit = b * (a * b).sum() / max((b * b).sum(), 1)
    return float(cv2.blur(np.linalg.norm(a - relit, axis=2), (3, 3)).max())


def _correlation(whole: Pixels, other: Pixels) -> float:
    """The best over small shifts and zooms."""
    best = 0.0
    for side in (SIDE - 2 * _SHIFT, SIDE - 2 * _SHIFT - 3):
        part = cv2.resize(other[_SHIFT:-_SHIFT, _SHIFT:-_SHIFT], (side, side))
        best = max(best, float(cv2.matchTemplate(whole, part, cv2.TM_CCOEFF_NORMED).max()))
    return best
