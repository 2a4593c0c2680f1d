"""What a theme takes from a deck's own symbols: their colours, and motifs in tones of one."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from fonts import Family
from generator.art.face import Face, Raster, Symbol, Vector
from generator.art.inks.face_pixels import FacePixels, decoded, is_photo
from generator.art.masks import widened
from generator.art.raster import Pixels, shrunk
from generator.art.silhouette import Box, Mask
from generator.basics.geometry import Points
from generator.basics.prepared import prepared
from generator.render.pdf.typesetting import display_family
from generator.render.theme.motifs import RADIUS, Layer, Motif, Shading, paths_in
from generator.text.graphemes import clusters
from generator.text.shaping import UNITS_PER_EM, outline_bounds, path_data, shape

_Value = TypeVar("_Value")
_MOST = 13  # as many as stand around a title
_RADIUS_PX, _PHOTO_RADIUS_PX = 64, 80
# By hue, in steps of 30°: a ground that is rich and never muddy, and an accent that is bright.
_GROUNDS = (
    "#c62f3b", "#d9571c", "#f2a516", "#4c8a25", "#23803f", "#12805f",
    "#0d7f8c", "#1668b8", "#3543b5", "#6236b8", "#922f9e", "#bf2a6b",
)  # fmt: skip
_ACCENTS = (
    "#ff8f80", "#ffb454", "#ffd23f", "#c4e25a", "#8fdf82", "#7fe3bd",
    "#7fe0e6", "#8fcbff", "#aab4ff", "#c9adff", "#f0a6f0", "#ff9ec4",
)  # fmt: skip
_YELLOW, _BLUE = 2, 7
_SKIN_COUNTS = 0.12  # Skin, fur and wood are in most photos, and would make every deck orange.

_logos: WeakKeyDictionary[Raster, str | None] = WeakKeyDictionary()
_hues: WeakKeyDictionary[Face, np.ndarray] = WeakKeyDictionary()
_traced: WeakKeyDictionary[Vector | Raster, Motif] = WeakKeyDictionary()


def telling_faces(symbols: Sequence[Symbol]) -> list[Face]:
    """The first few stand for the deck, so that a preview need not draw the others."""
    return [symbol.faces[symbol.key_face].alone for symbol in symbols[:_MOST]]


def colours_of(faces: Sequence[Face]) -> tuple[str, str]:
    """A ground and an accent. People's own pictures count before those that top them up."""
    pictures = [face for face in faces if not face.em]
    for face in (pictures := [face for face in pictures if not face.art_id] or pictures):
        if face not in _hues:
            _hues[face] = _worked_out("hues", _hue_shares, face)
    shares = sum((_hues[face] for face in pictures), np.zeros(12)) / max(len(pictures), 1)
    first = int(shares.argmax()) if shares.max() > 0.004 else _BLUE
    if first <= _YELLOW:  # Warm grounds take only warm accents.
        return _GROUNDS[first], _GROUNDS[1] if first == _YELLOW else _ACCENTS[_YELLOW]
    others = shares * (np.abs((np.arange(12) - first + 6) % 12 - 6) > 2)
    second = int(others.argmax()) if others.max() > 0.5 * shares.max() > 0 else _YELLOW
    return _GROUNDS[first], _ACCENTS[second]


def colour_of_logo(picture: Raster) -> str | None:
    """Its chief colour, which is "" in black and white. None for a photo that was cut out."""
    if picture not in _logos:
        from generator.inputs.pictures.flat_art import is_flat

        rgb = decoded(picture)[..., :3].copy()
        _logos[picture] = _chief_colour(rgb) if picture.kind == "png" or is_flat(rgb) else None
    return _logos[picture]


def _chief_colour(rgb: Pixels) -> str:
    small = shrunk(rgb, 96).reshape(-1, 3)
    vivid = small[np.ptp(small, axis=1) > 40]
    if len(vivid) < 0.01 * len(small):
        return ""
    bins = (vivid // 48) @ np.array([36, 6, 1])
    commonest = vivid[bins == np.bincount(bins).argmax()]
    return "#" + np.median(commonest, axis=0).astype(np.uint8).tobytes().hex()


def _worked_out(kind: str, make: Callable[[Face], _Value], face: Face) -> _Value:
    if not (face.is_bundled and isinstance(face.art, Vector)):
        return make(face)
    return prepared(kind, f"{face.box} {face.art.document}".encode(), lambda: make(face))


def _hue_shares(face: Face) -> np.ndarray:
    pixels = FacePixels.of(face, _RADIUS_PX / 2).pixels
    hsv = cv2.cvtColor(pixels[..., :3][pixels[..., 3] > 128][None], cv2.COLOR_RGB2HSV)
    if hsv is None:
        return np.zeros(12)
    hue, saturation, value = hsv[0].T / np.array([[0.5], [255], [255]])
    weight = (saturation * value) ** 1.5 * (saturation > 0.15)
    weight[(hue < 48) & (saturation * value < 0.62)] *= _SKIN_COUNTS
    steps = np.rint(hue / 30).astype(int) % 12
    return np.bincount(steps, weight, 12) / len(hue)


def motifs_of(faces: Sequence[Face], family: Family) -> list[Motif]:
    """Pictures in tones of one colour, which nobody takes for a front. Words give a letter."""
    letters = dict.fromkeys(_initial(face.name) for face in faces if face.em)
    for face in faces:
        if not face.em and face.art not in _traced:
            _traced[face.art] = _worked_out("motif", _print_of, face)
    pictures = [_traced[face.art] for face in faces if not face.em]
    return [*pictures, *(_letter(each, family) for each in letters)]


def _initial(text: str) -> str:
    """Of its longest word, which is seldom an article."""
    word = max(text.split(), key=len, default="?")
    first = next((each for each in clusters(word) if each[0].isalnum()), "?")
    return first.upper() if len(first.upper()) == len(first) else first


@lru_cache(maxsize=64)
def _letter(letter: str, family: Family) -> Motif:
    line = shape(letter, display_family(letter, family))
    left, top, right, bottom = outline_bounds(line)
    size = 1.75 * RADIUS / UNITS_PER_EM / max(abs(complex(right - left, bottom - top)), 0.8)
    paths = paths_in(path_data(line, -complex(left + right, top + bottom) / 2))
    return Motif(
        [
            Layer.drawn(
                "letter", [[tuple(p * size for p in step) for step in each] for each in paths]
            )
        ]
    )


def _print_of(face: Face) -> Motif:
    """A drawing is traced. A face in flat tones would be a mask, so pixels keep their shades."""
    is_drawn = isinstance(face.art, Vector)
    picture = FacePixels.of(face, _RADIUS_PX if is_drawn else _PHOTO_RADIUS_PX)
    grey, solid = cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2GRAY), picture.solid
    pad = (picture.pixels.shape[0] - picture.unpadded.shape[0]) / 2
    scale = RADIUS / picture.radius
    origin = complex(face.box.x, face.box.y) * picture.radius - pad * (1 + 1j)
    if is_drawn:
        inner = cv2.bitwise_and(solid, _over(grey, 60))
        if cv2.countNonZero(inner) > 0.92 * cv2.countNonZero(solid):  # It has no lines of its own.
            edges = widened(cv2.Canny(picture.rgb, 60, 120), 2)
            inner = cv2.subtract(cv2.min(inner, cv2.erode(solid, np.ones((5, 5)))), edges)
        masks = {"shade": solid, "1": inner, "shine": cv2.min(inner, _over(grey, 190))}
    else:  # A pale edge lifts a pencil drawing off the ground.
        masks = {"shine": cv2.dilate(solid, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)))}
    traced = (
        Layer.traced(role, list(_outlines(mask, origin, scale))) for role, mask in masks.items()
    )
    layers = [layer for layer in traced if layer.points]
    if is_drawn or not layers or not solid.any():
        return Motif(layers)
    low, high = np.percentile(grey[solid > 0], (2, 97)) if is_photo(face) else (0, 255)
    shades = ((grey - low) / max(high - low, 60)).clip(0, 1) ** (0.8 if is_photo(face) else 1.2)
    box = Box(*(scale * side for side in (origin.real, origin.imag, *grey.shape[::-1])))
    return Motif(layers, Shading(shades.astype(np.float32), box))


def _over(grey: Pixels, least: float) -> Mask:
    return cv2.threshold(grey, float(least), 255, cv2.THRESH_BINARY)[1]


def _outlines(mask: Mask, origin: complex, scale: float) -> Iterable[Points]:
    fine = cv2.resize(cv2.GaussianBlur(mask, (0, 0), 0.9), None, fx=2, fy=2)
    rings, _ = cv2.findContours((fine > 127).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for ring in rings:
        if cv2.contourArea(ring) > 40:
            corners = cv2.approxPolyDP(ring, 1.0, True).astype(float).view(complex).ravel()
            yield np.round((corners / 2 + origin) * scale)
