"""Draw each embedded symbol by itself, to learn what it really covers."""

import io
from collections.abc import Container, Hashable, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

import cv2
import numpy as np
import pikepdf
import shapely
from isal import isal_zlib
from numpy.typing import NDArray
from pikepdf import Dictionary

from generator.basics.frozen import frozen
from generator.basics.geometry import Floats, from_xy
from generator.basics.pdfium import draw_pages
from generator.basics.prepared import keep, recall
from generator.verify.read_pdf import form_bounds

_SIDE_PX = 360
_VISIBLE_ALPHA = 64


@frozen
class Coverage:
    """In the coordinates in which the form is placed. Holes count as covered."""

    shape: shapely.Geometry
    hull: Floats
    convex: shapely.Geometry  # the hull, or for a blank form its origin
    extent: float  # its longest measure
    pixel: float  # the size of the pixels that it was measured in
    fingerprint: Hashable
    darkness: float  # of its whole box, from 0 for bare paper to 1 for black
    box_area: float


def measure_coverage(
    forms: Sequence[pikepdf.Object], bundled: Container[tuple[int, int]] = ()
) -> list[Coverage]:
    """A form that this process has drawn before, byte for byte, is not drawn again.

    Nor is one that any process has drawn, if its symbol and face are among the `bundled`.
    """
    digests = list(map(_form_digest, forms))
    places = list(map(_cache_slot, digests))
    lasting = {n for n, form in enumerate(forms) if not places[n] and _shown_by(form) in bundled}
    for index in lasting:
        places[index][:] = recall("coverage", digests[index])
    new = [index for index, place in enumerate(places) if not place]
    for index, coverage in zip(new, _measured([forms[index] for index in new]), strict=True):
        places[index][:] = [coverage]
        if index in lasting:
            keep("coverage", digests[index], coverage)
    return [place[0] for place in places]


def _shown_by(form: Any) -> tuple[int, int]:
    return form.get("/OnematchSymbol", -1), form.get("/OnematchFace", -1)


@lru_cache(maxsize=600)
def _cache_slot(_digest: bytes) -> list[Coverage]:
    """A place for one form's coverage, which is empty at first."""
    return []


def _measured(forms: Sequence[pikepdf.Object]) -> list[Coverage]:
    if not forms:
        return []
    scratch = pikepdf.new()
    frames = []
    for form in forms:
        corners = form_bounds(form)
        low = corners.min(axis=0)
        scale = _SIDE_PX / max(float(np.ptp(corners, axis=0).max()), 1e-9)
        width, height = np.ceil(np.ptp(corners, axis=0) * scale).clip(3).tolist()
        page = scratch.add_blank_page(page_size=(width, height))
        page.Resources = Dictionary(XObject=Dictionary(Symbol=scratch.copy_foreign(form)))
        # Flipped, so that pixel rows run the way of y.
        x, y = -low[0] * scale, height + low[1] * scale
        content = f"{scale:.6f} 0 0 {-scale:.6f} {x:.6f} {y:.6f} cm /Symbol Do"
        page.Contents = scratch.make_stream(content.encode())
        frames.append((low, scale))
    data = io.BytesIO()
    scratch.save(data, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    coverages = []
    for pixels, (low, scale) in zip(draw_pages(data.getvalue(), smooth=False), frames, strict=True):
        mask = (pixels[..., 3] > _VISIBLE_ALPHA).view(np.uint8)
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        parts = [cv2.approxPolyDP(contour, 0.75, True).reshape(-1, 2) for contour in contours]
        polygons = [_part((part + 0.5) / scale + low) for part in parts]
        shape = polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons)
        hull = shapely.get_coordinates(convex := shape.convex_hull)
        coverages.append(
            Coverage(
                shape,
                hull,
                convex if len(hull) > 3 else shapely.Point(0, 0),
                float(np.abs(from_xy(hull)[:, None] - from_xy(hull)).max(initial=0)),
                1 / scale,
                (isal_zlib.crc32(pixels.data), isal_zlib.adler32(pixels.data)),
                _darkness(pixels),
                mask.size / scale**2,
            )
        )
    return coverages


def _darkness(pixels: NDArray[Any]) -> float:
    dark = cv2.bitwise_not(cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY))
    return (
        float(cv2.mean(cv2.multiply(dark, cv2.extractChannel(pixels, 3), scale=1 / 255))[0]) / 255
    )


def _part(points: Floats) -> shapely.Polygon:
    """A speck of one or two pixels becomes a polygon with no area."""
    return shapely.Polygon(points if len(points) > 2 else np.resize(points, (3, 2)))


def _form_digest(form: pikepdf.Object) -> bytes:
    """The same for forms that draw the same, in any files. Our own tags draw nothing."""
    sha = sha256()
    met: dict[tuple[int, int], int] = {}

    def add(value: Any) -> None:
        if not isinstance(value, pikepdf.Object):
            sha.update(f"{value!r} ".encode())
            return
        if value.is_indirect:
            if value.objgen in met:
                sha.update(b"again %d " % met[value.objgen])
                return
            met[value.objgen] = len(met)
        if isinstance(value, pikepdf.Stream):
            sha.update(b"stream" + sha256(value.read_raw_bytes()).digest())
            value = value.stream_dict
        elif b" R" not in (text := value.unparse(resolved=True)):  # It refers to nothing.
            sha.update(text + b" ")
            return
        if isinstance(value, pikepdf.Dictionary):
            entries = {key: each for key, each in value.items() if not key.startswith("/Onematch")}
            sha.update(repr(list(entries)).encode())
            parts = list(entries.values())
        elif isinstance(value, pikepdf.Array):
            sha.update(b"array %d " % len(parts := list(value)))
        else:
            sha.update(value.unparse(resolved=True) + b" ")
            return
        for part in parts:
            add(part)

    add(form)
    return sha.digest()
