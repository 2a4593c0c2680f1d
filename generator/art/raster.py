"""Pictures in memory, and as the JPEG or PNG that is embedded in PDF and SVG.

Anyone can take a picture out of such a file, so artwork holds only the pixels that show.
"""

import struct
from typing import Any

import cv2
import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from generator.art.face import Raster
from generator.art.silhouette import VISIBLE_ALPHA, Mask
from generator.basics.geometry import Points, from_xy, to_xy

Pixels = NDArray[Any]  # rows of RGB or RGBA, 8 bits each

_PNG_RGBA, _PNG_FILTER_UP = 6, 2
# A PNG larger than this is a photograph, and every card's SVG would carry it.
_LARGEST_PNG_BYTES = 60_000


def shrunk(pixels: Pixels, longest: int) -> Pixels:
    height, width = pixels.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return pixels
    size = max(1, round(width * scale)), max(1, round(height * scale))
    method = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR  # as good there, and faster
    if pixels.ndim == 2 or pixels.shape[2] == 3:
        return cv2.resize(pixels, size, interpolation=method)
    # Weighted by opacity, or the colour of clear pixels would seep into the edge.
    weighted = cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA)
    smaller = cv2.resize(weighted, size, interpolation=method)
    return cv2.cvtColor(smaller, cv2.COLOR_mRGBA2RGBA)


def digest_of(pixels: Pixels) -> str:
    """Equal for equal pictures, and seldom for others."""
    return f"{pixels.shape} {isal_zlib.crc32(np.ascontiguousarray(pixels).data)}"


def visible_in(pixels: Pixels) -> Mask:
    """1 where a pixel shows, and 0 where it is clear."""
    return (cv2.extractChannel(pixels, 3) > VISIBLE_ALPHA).view(np.uint8)


def spread_from(rgb: Pixels, kept: Mask) -> Pixels:
    """Only the kept pixels stay. Their colours run on over the rest, ever more blurred.

    So no edge is left for JPEG or a viewer's resampling to turn into a fringe.
    """
    if not kept.any():
        return np.full_like(rgb, 255)
    opaque = cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA)
    # Colours weighted by the share that is kept, at half the size each time.
    levels = [cv2.pyrDown(cv2.copyTo(opaque, kept).astype(np.float32))]
    while max(levels[-1].shape[:2]) > 1:
        levels.append(cv2.pyrDown(levels[-1]))
    blurred = levels.pop()
    for level in reversed(levels):
        # What is coarser counts so little that it tells only where nothing finer is near.
        blurred = level + 0.1 * cv2.pyrUp(blurred, dstsize=level.shape[1::-1])
    weights = cv2.cvtColor(cv2.extractChannel(blurred, 3), cv2.COLOR_GRAY2RGB)
    colours = cv2.divide(cv2.cvtColor(blurred, cv2.COLOR_RGBA2RGB), weights + 1e-30, scale=255)
    return cv2.copyTo(rgb, kept, cv2.resize(cv2.convertScaleAbs(colours), rgb.shape[1::-1]))


def on_white(pixels: Pixels) -> Pixels:
    if cv2.extractChannel(pixels, 3).min() == 255:
        return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
    weighted = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), cv2.COLOR_RGBA2RGB)
    return cv2.add(weighted, cv2.cvtColor(255 - pixels[..., 3], cv2.COLOR_GRAY2RGB))


def as_jpeg(
    rgb: Pixels, clip: tuple[Points, ...] = (), border: float = 0, quality: int = 87
) -> Raster:
    if clip:
        rgb = spread_from(rgb, _shown(rgb, clip, border))
    settings = [cv2.IMWRITE_JPEG_QUALITY, quality]
    data = cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), settings)[1].tobytes()
    return Raster(data, "jpeg", rgb.shape[1], rgb.shape[0], clip, border)


def from_jpeg(data: bytes) -> Pixels:
    """Read a JPEG that this program made, as RGB."""
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    assert pixels is not None
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)


def inside(pixels: Pixels, clip: tuple[Points, ...]) -> Mask:
    """255 for those within the clip or on it, and 0 for the others."""
    rings = [np.rint(to_xy(ring) - 0.5).astype(np.int32) for ring in clip]
    return cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), rings, (255,))


def _shown(rgb: Pixels, clip: tuple[Points, ...], border: float) -> Mask:
    """Within the clip, and not wholly under its border."""
    depth = cv2.distanceTransform(np.pad(inside(rgb, clip), 1), cv2.DIST_L2, cv2.DIST_MASK_5)
    return (depth[1:-1, 1:-1] > max(0, border - 1)).view(np.uint8)


def pdf_planes(pixels: Pixels) -> tuple[bytes, bytes]:
    """The colours and the opacity, each deflated."""
    colours = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
    return isal_zlib.compress(colours.data), isal_zlib.compress(cv2.extractChannel(pixels, 3).data)


def as_png(pixels: Pixels) -> bytes:
    """Written here because ISA-L deflates ten times faster than the image libraries' zlib."""
    height, width = pixels.shape[:2]
    flat = pixels.reshape(height, -1)
    rows = np.full((height, 1 + 4 * width), _PNG_FILTER_UP, np.uint8)
    rows[0, 1:] = flat[0]
    np.subtract(flat[1:], flat[:-1], out=rows[1:, 1:])
    header = struct.pack(">IIBBBBB", width, height, 8, _PNG_RGBA, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + isal_zlib.compress(rows.data), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


def from_png(data: bytes) -> Pixels:
    """Read an RGBA PNG that this program made."""
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    assert pixels is not None
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA)


def with_transparency(pixels: Pixels) -> Raster:
    """Flat art as a PNG; a photograph as a JPEG on white, clipped to its outline."""
    visible = visible_in(pixels)
    # Clear pixels may hide anything, such as the part of a photo that its owner erased. They
    # take their neighbours' colour, because PDF viewers blend it into the edge.
    kept = cv2.bitwise_and(pixels, pixels, mask=visible)
    spread = cv2.dilate(kept, np.ones((5, 5), np.uint8))
    spread[..., 3] = 0
    clean = cv2.copyTo(kept, visible, spread)
    data = as_png(clean)
    if len(data) <= _LARGEST_PNG_BYTES * max(1, max(pixels.shape[:2]) / 500):
        return Raster(data, "png", pixels.shape[1], pixels.shape[0], planes=pdf_planes(clean))
    doubled = cv2.resize(visible * 255, None, fx=2, fy=2, interpolation=cv2.INTER_LINEAR)
    rings, _ = cv2.findContours(
        (doubled > 127).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    if len(rings) > 300:
        rings, _ = cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    clip = (from_xy(cv2.approxPolyDP(ring, 1.0, True)) / 2 + (0.25 + 0.25j) for ring in rings)
    return as_jpeg(on_white(clean), tuple(ring for ring in clip if len(ring) > 2))
