"""Join a picture and the words under it into one face, for `faces=together`."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import shapely

from generator.art.face import Face, Part
from generator.art.silhouette import TRACE_PX, Box, trace
from generator.basics.geometry import Points, to_xy

# The least font size in print: 9 points, with capitals over 2.2 mm tall.
LEAST_EM_MM = 3.2
# Where a card is crowded, a word may grow this large beside its picture, in natural radii.
_SMALLEST_EM, _LARGEST_EM = 0.38, 0.8
_LEAST_RADIUS_CELLS = 0.32  # of a picture in a card's smallest place
_SHORT_EM, _LONG_EM, _LONG_SHARE = 3.5, 9.0, 0.8  # Long words are set smaller beside their picture.
_LINE_EM = 3  # A line's height costs as much room as this many times its length.
_FINE_SCRIPTS = 1.15
_FOOT = 0.3  # of a picture's height
_BELOW_EM = 0.15  # from a picture's lowest point to the middle of its word, at least
_TUCKED_EM = 0.03  # of a word's padding, which is meant for strangers
_STEPS = 16


def joined(top: Face, words: Sequence[Face], cell_mm: float) -> Face:
    """`cell_mm` is the side of one symbol's share of a card. It goes by outlines alone."""
    words = list(map(_as_read, words))
    em = _word_size(words, cell_mm)
    parts = [Part(top, 0, top.natural_radius)]
    for word in words:
        parts.append(_under(parts, word, em))

    outlines = [part.outline for part in parts]
    low, size = _bounds(np.concatenate(outlines))
    zoom = TRACE_PX / max(size.real, size.imag)
    mask = np.zeros((int(size.imag * zoom) + 2, int(size.real * zoom) + 2), np.uint8)
    for outline in outlines:
        corners = np.rint(to_xy((outline - low) * zoom) * 16).astype(np.int32)
        cv2.fillPoly(mask, [corners], (255,), shift=4)
    silhouette, frame = trace(mask)

    pixel = frame.width / mask.shape[1]
    scale = pixel * zoom
    origin = complex(frame.x, frame.y) + (0.5 + 0.5j) * pixel - low * scale
    parts = [
        Part(p.face, complex(np.round(origin + p.center * scale, 5)), round(p.radius * scale, 5))
        for p in parts
    ]
    covered = sum(part.face.silhouette.covered_area * part.radius**2 for part in parts)
    return replace(
        top,
        box=_box_of(parts[0]),
        silhouette=replace(silhouette, covered_area=round(covered, 6)),
        natural_radius=1 / scale,
        em=top.em * parts[0].radius,
        credit="; ".join(dict.fromkeys(filter(None, (part.face.credit for part in parts)))),
        parts=tuple(parts),
    )


def least_radius_mm(face: Face) -> float:
    """At which its words can still be read. It is 0 for a face with none under it."""
    return LEAST_EM_MM / face.word_em if face.parts else 0


def _as_read(word: Face) -> Face:
    """Arabic, Chinese and the like need a larger font, so theirs counts as a smaller one."""
    is_fine = any(letter.isalpha() and _is_fine(letter) for letter in word.name)
    return replace(word, em=word.em / _FINE_SCRIPTS) if is_fine else word


def _is_fine(letter: str) -> bool:
    return not unicodedata.name(letter, "").startswith(("LATIN", "GREEK", "CYRILLIC"))


def _word_size(words: Sequence[Face], cell_mm: float) -> float:
    """In natural radii: what is just readable under a picture in a card's smallest place."""
    sizes = [_bounds(word.silhouette.outline)[1] / word.em for word in words]
    length = max(max(size.real for size in sizes), _LINE_EM * sum(size.imag for size in sizes))
    share = np.interp(length, (_SHORT_EM, _LONG_EM), (1, _LONG_SHARE))
    readable = LEAST_EM_MM / (_LEAST_RADIUS_CELLS * cell_mm)
    return float(np.clip(readable, _SMALLEST_EM, _LARGEST_EM) * share)


def _under(above: Sequence[Part], word: Face, em: float) -> Part:
    """As high as it can go, so that it is nearer to its own picture than to any other."""
    shapes = shapely.union_all([shapely.Polygon(to_xy(p.outline)).buffer(0) for p in above])
    left, top, right, bottom = shapely.bounds(shapes)
    # A leaning picture, such as a carrot, has its word nearer to its foot.
    foot = shapes.intersection(shapely.box(left, bottom - _FOOT * (bottom - top), right, bottom))
    middle = ((left + right) / 2 + foot.centroid.x) / 2
    radius = em / word.em
    low, size = _bounds(outline := word.silhouette.outline * radius)
    # Any higher, beside a long leg or a stalk, it would no longer read as being underneath.
    heights = np.linspace(bottom, bottom - size.imag / 2 + _BELOW_EM * em, _STEPS)
    places = middle - size.real / 2 + 1j * heights - low
    tried = [shapely.Polygon(to_xy(outline + place)) for place in places[1:]]
    touches = np.append(shapely.intersects(tried, shapes), True)
    return Part(word, complex(places[touches.argmax()] - 1j * _TUCKED_EM * em), radius)


def _bounds(points: Points) -> tuple[complex, complex]:
    """The top left corner, and the size."""
    low = complex(points.real.min(), points.imag.min())
    return low, complex(points.real.max(), points.imag.max()) - low


def _box_of(part: Part) -> Box:
    box, at, radius = part.face.box, part.center, part.radius
    sides = at.real + box.x * radius, at.imag + box.y * radius
    return Box(*(round(side, 5) for side in (*sides, box.width * radius, box.height * radius)))
