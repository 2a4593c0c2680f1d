"""Free an object from a plain background, and make sure that a pale one shows on paper."""

import cv2
import numpy as np

from generator.art.masks import as_mask, highest, holes_filled, lowest, parts, square
from generator.art.raster import Pixels, on_white, shrunk, visible_in
from generator.art.silhouette import VISIBLE_ALPHA

SAME_COLOUR = 10  # levels in any channel; above JPEG's noise on a flat ground
OFF_WHITE = 228  # in every channel
_OTHER_COLOUR = 28
_PALE = 222  # in every channel
_OUTLINE_GREY = 140


def has_transparency(pixels: Pixels) -> bool:
    return bool((pixels[::2, ::2, 3] <= VISIBLE_ALPHA).mean() > 0.01)


def has_content(pixels: Pixels) -> bool:
    alphas = pixels[::8, ::8, 3], pixels[..., 3]  # The first nearly always settles it.
    return any(alpha.max() > VISIBLE_ALPHA for alpha in alphas)


def trimmed(pixels: Pixels, longest: int) -> Pixels:
    left, top, width, height = cv2.boundingRect(visible_in(pixels))
    tight = pixels[top : top + height, left : left + width]
    smaller = shrunk(tight, longest)
    # Shrinking can fade a few scattered dots away altogether.
    return smaller if has_content(smaller) else tight


def plain_background(rgb: Pixels) -> Pixels | None:
    """The colour of the ground, if this is an object on a plain one."""
    frame = np.concatenate([rgb[0], rgb[:, -1], rgb[-1, ::-1], rgb[::-1, 0]]).astype(np.int16)
    colour = np.median(frame, axis=0)
    off = np.abs(frame - colour).max(axis=1)
    corners = np.abs(rgb[[0, 0, -1, -1], [0, -1, 0, -1]] - colour).max(axis=1) <= SAME_COLOUR
    plain = off <= SAME_COLOUR
    # Clip art is often cropped so tightly that it touches the frame. A sky or a wall is seldom
    # both pure white and in all four corners.
    needed = 0.6 if colour.min() >= 245 else 0.9
    if corners.all() and plain.mean() >= needed and off[plain].mean() <= 3:
        return np.asarray(colour.round(), np.uint8)
    return None


def photo_in_border(rgb: Pixels) -> tuple[float, float, float, float] | None:
    """Its edges in shares of the picture, if this is a photo with a plain border around it."""
    if (colour := plain_background(rgb)) is None:
        return None
    off = distance_from(colour, rgb) > _OTHER_COLOUR
    rows, columns = (np.flatnonzero(off.mean(axis=axis) > 0.3) for axis in (1, 0))
    if min(len(rows), len(columns)) < 20:
        return None
    top, bottom, left, right = rows[0] + 2, rows[-1] - 1, columns[0] + 2, columns[-1] - 1
    inside = off[top:bottom, left:right]
    sides = inside[0], inside[-1], inside[:, 0], inside[:, -1]
    if inside.size < 0.4 * off.size or min(side.mean() for side in sides) < 0.75:
        return None
    # A flag is a rectangle too, but a few colours fill it.
    sample = cv2.resize(rgb[top:bottom, left:right], (48, 48), interpolation=cv2.INTER_NEAREST)
    counts = np.unique((sample // 4).reshape(-1, 3), axis=0, return_counts=True)[1]
    if np.sort(counts)[-12:].sum() > 0.9 * counts.sum():
        return None
    height, width = off.shape
    return float(left / width), float(top / height), float(right / width), float(bottom / height)


def cut_from_plain(rgb: Pixels, colour: Pixels) -> Pixels | None:
    """Clear the ground that reaches the frame, so that the same colour inside the object stays."""
    distance = distance_from(colour, rgb)
    peak = int(distance.max())
    if peak <= SAME_COLOUR:
        return None
    solid = holes_filled(as_mask(distance > SAME_COLOUR))
    # JPEG leaves faint specks around an object. A real part has some contrast and some size.
    labels, areas, _ = parts(solid)
    distinct = np.bincount(labels[distance >= min(_OTHER_COLOUR, peak)], minlength=len(areas))
    real = (distinct > 0) & (areas >= min(max(4, areas[1:].max() / 3000), areas[1:].max()))
    real[0] = False
    solid = real.take(labels.astype(np.intp)).view(np.uint8)
    # At the edge a pixel is a mix of object and ground: there, opacity follows the difference.
    reach = square(2)
    strongest = cv2.dilate(distance, reach).clip(min=1)
    mixed = cv2.divide(distance, strongest, scale=255)
    alpha = np.where(cv2.erode(solid, reach), np.uint8(255), mixed * solid)
    ground = (255 - alpha[..., None]) / np.float32(255) * colour
    unmixed = (rgb - ground) * (np.float32(255) / alpha.clip(min=1))[..., None]
    return np.dstack([unmixed.clip(0, 255).astype(np.uint8), alpha])


def without_corners(rgb: Pixels) -> Pixels | None:
    """A round or rounded icon that fills its picture, if white or black lies in the corners."""
    corners = rgb[[0, 0, -1, -1], [0, -1, 0, -1]]
    colour = np.asarray(np.median(corners, axis=0), np.uint8)
    is_bare = colour.min() >= 245 or colour.max() <= 10
    if not is_bare or np.ptp(corners, axis=0).max() > _OTHER_COLOUR:
        return None
    if (cut := cut_from_plain(rgb, colour)) is None or not (icon := visible_in(cut)).any():
        return None
    hull = cv2.contourArea(cv2.convexHull(cv2.findNonZero(icon)))
    return cut if cv2.countNonZero(icon) > max(0.95 * hull, 0.75 * icon.size) else None


def distance_from(colour: Pixels, rgb: Pixels) -> Pixels:
    return highest(cv2.absdiff(rgb, np.full_like(rgb, colour)))


def fades_into_paper(pixels: Pixels) -> bool:
    """Whether much of the outer edge has nothing but near-white beside it."""
    step = max(1, max(pixels.shape[:2]) // 130)
    small = np.ascontiguousarray(pixels[::step, ::step])
    visible = np.pad(visible_in(small), 1)
    outlines, _ = cv2.findContours(visible, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not outlines:
        return False
    darkest = cv2.erode(lowest(on_white(small)), square(2))
    columns, rows = (np.concatenate(outlines)[:, 0] - 1).T
    return bool((darkest[rows, columns] >= _PALE).mean() > 0.4)


def outlined(pixels: Pixels) -> Pixels:
    """On a thin grey line that follows all its edges."""
    width = max(1, round(max(pixels.shape[:2]) / 110))
    padded = np.pad(pixels, ((width + 1,) * 2, (width + 1,) * 2, (0, 0)))
    outside = (padded[..., 3] <= max(VISIBLE_ALPHA, padded[..., 3].max() // 3)).view(np.uint8)
    away = cv2.distanceTransform(outside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    line = ((width + 1 - np.sqrt(np.rint(away * away))).clip(0, 1) * 255).astype(np.uint8)
    rgb = np.where(outside[..., None], np.uint8(_OUTLINE_GREY), on_white(padded))
    return np.dstack([rgb, line])
