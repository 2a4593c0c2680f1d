"""A face as pixels to work on, and masks of those pixels as artwork again."""

from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from generator.art.face import Face, Raster, Vector
from generator.art.raster import Pixels, as_jpeg, as_png, from_jpeg, from_png, inside, on_white
from generator.art.silhouette import Mask
from generator.art.svg_to_pdf import PAGE_PT
from generator.basics.frozen import frozen
from generator.basics.geometry import to_xy
from generator.basics.pdfium import draw_pages

_PAD_PX = 12  # so that a shape that touches the artwork's edge has an edge too
_LONGEST_RADII = 4
_FINE = 2  # Masks are traced at this many times their size, for smooth curves.


@frozen(eq=False)
class FacePixels:
    face: Face
    pixels: Pixels  # RGBA, with a clear border
    radius: float  # of the face's enclosing circle, in pixels

    @classmethod
    def of(cls, face: Face, radius: float) -> "FacePixels":
        longest = max(face.box.width, face.box.height)
        radius *= min(1, _LONGEST_RADII / longest)
        if isinstance(face.art, Vector):
            [pixels] = draw_pages(face.art.pdf, radius * longest / PAGE_PT)
        else:
            size = [max(1, round(side * radius)) for side in (face.box.width, face.box.height)]
            shrinks = size[0] < face.art.width
            method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
            pixels = cv2.resize(decoded(face.art), size, interpolation=method)
        return cls(face, np.pad(pixels, ((_PAD_PX,) * 2, (_PAD_PX,) * 2, (0, 0))), radius)

    @property
    def art(self) -> Vector | Raster:
        return self.face.art

    @property
    def unpadded(self) -> Pixels:
        """Without the border."""
        return self.pixels[_PAD_PX:-_PAD_PX, _PAD_PX:-_PAD_PX]

    @cached_property
    def in_silhouette(self) -> Mask:
        """255 inside the silhouette."""
        box = self.face.box
        outline = (self.face.silhouette.outline - complex(box.x, box.y)) * self.radius
        corners = np.rint(to_xy(outline) + _PAD_PX - 0.5).astype(np.int32)
        return cv2.fillPoly(np.zeros_like(self.solid), [corners], (255,))

    @cached_property
    def rgb(self) -> Pixels:
        return on_white(self.pixels)

    @cached_property
    def solid(self) -> Mask:
        """255 where the artwork covers the card."""
        alpha = cv2.extractChannel(self.pixels, 3)
        return cv2.threshold(alpha, 0.4 * float(alpha.max()), 255, cv2.THRESH_BINARY)[1]

    def path(self, mask: Mask, colour: str) -> str:
        """An SVG element that fills the mask (0 to 255), in the artwork's units."""
        fine = cv2.resize(cv2.GaussianBlur(mask, (0, 0), 0.9), None, fx=_FINE, fy=_FINE)
        rings, _ = cv2.findContours(
            (fine > 120).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        corners = (cv2.approxPolyDP(ring, 0.9, True).ravel().tolist() for ring in rings)
        data = "".join(f"M{' '.join(map(str, ring))}Z" for ring in corners if len(ring) > 4)
        height, width = (_FINE * (side - 2 * _PAD_PX) for side in mask.shape)
        shift = 0.5 - _FINE * _PAD_PX
        scale = f"{self.art.width / width:.6g} {self.art.height / height:.6g}"
        return data and (
            f'<path transform="scale({scale}) translate({shift} {shift})" fill="{colour}" '
            f'fill-rule="evenodd" d="{data}"/>'
        )

    def painted(self, art: Vector | Raster, mask: Mask, colour: str) -> Vector | Raster:
        """`art`, which lies as these pixels do, with the mask painted over it."""
        if isinstance(art, Vector):
            return replace(art, markup=art.markup + self.path(mask, colour))
        pixels, inner = decoded(art), mask[_PAD_PX:-_PAD_PX, _PAD_PX:-_PAD_PX]
        share = cv2.resize(inner, (art.width, art.height))[..., None] / np.float32(255)
        paint = np.array(list(bytes.fromhex(colour[1:])), np.float32)
        pixels[..., :3] = pixels[..., :3] * (1 - share) + paint * share
        return encoded(art, pixels)


def decoded(art: Raster) -> Pixels:
    """RGBA, clear outside its clip."""
    if art.kind == "png":
        return from_png(art.data)
    pixels = cv2.cvtColor(from_jpeg(art.data), cv2.COLOR_RGB2RGBA)
    if art.clip:
        pixels[..., 3] = inside(pixels, art.clip)
    return pixels


def encoded(like: Raster, pixels: Pixels) -> Raster:
    """New pixels for a picture, in its own format."""
    if like.kind == "png":
        return replace(like, data=as_png(pixels), planes=None)
    rgb = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
    if not _is_grey(rgb):
        return as_jpeg(rgb, like.clip, like.border)
    data = cv2.imencode(".jpg", rgb[..., 0], [cv2.IMWRITE_JPEG_QUALITY, 87])[1].tobytes()
    return replace(like, data=data)


def _is_grey(pixels: Pixels) -> bool:
    return bool((pixels[..., 1:3] == pixels[..., :1]).all())


def is_photo(face: Face) -> bool:
    """Only photos and plates have a border drawn round them."""
    return isinstance(face.art, Raster) and face.art.border > 0 and not face.is_plate
