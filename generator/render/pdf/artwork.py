"""A face's artwork as a form XObject, in the silhouette's units with y down."""

import io
import zlib
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
import pikepdf
from isal import isal_zlib
from pikepdf import Dictionary, Name

from generator.art.face import BORDER_COLOUR, Face, Raster, Vector
from generator.art.raster import from_png, pdf_planes
from generator.art.silhouette import Box
from generator.basics.prepared import prepared
from generator.render.pdf import operators as ops
from generator.render.pdf.hairpins import with_round_hairpins

_MOST_KEPT_BYTES = 30_000
_PlainPage = tuple[bytes, bytes, float, float]


def art_form(pdf: pikepdf.Pdf, art: Vector | Raster, box: Box) -> pikepdf.Object:
    if isinstance(art, Vector):
        return _vector_form(pdf, art, box)
    clip = " ".join(map(ops.polygon, art.clip))
    content = f"q {art.width} 0 0 {-art.height} 0 {art.height} cm /Picture Do Q"
    if clip:
        content = f"{clip} W* n {content}"
    if art.border:  # The clip hides the line's outer half.
        content += f" {ops.colour(BORDER_COLOUR)} RG {ops.number(2 * art.border)} w 1 j {clip} S"
    resources = Dictionary(XObject=Dictionary(Picture=_image(pdf, art)))
    form = new_form(pdf, content.encode(), [0, 0, art.width, art.height], resources)
    form.Matrix = [box.width / art.width, 0, 0, box.height / art.height, box.x, box.y]
    return form


def joined_form(
    pdf: pikepdf.Pdf, face: Face, parts: Sequence[tuple[str, pikepdf.Object]]
) -> pikepdf.Object:
    """`parts` are the names and forms of its picture and its words."""
    content = " ".join(
        f"q {part.radius} 0 0 {part.radius} {part.center.real:f} {part.center.imag:f} cm "
        f"/{name} Do Q"
        for part, (name, _) in zip(face.parts, parts, strict=True)
    )
    resources = Dictionary(XObject=Dictionary({f"/{name}": form for name, form in parts}))
    form = new_form(pdf, content.encode(), [-1, -1, 1, 1], resources)
    form.OnematchJoined = True
    return form


def _vector_form(pdf: pikepdf.Pdf, art: Vector, box: Box) -> pikepdf.Object:
    if len(art.pdf) < _MOST_KEPT_BYTES and (parts := _kept_page(art.pdf, art.is_bundled)):
        deflated, resources, width, height = parts
        form = _deflated_form(pdf, deflated, [0, 0, width, height], pikepdf.Object.parse(resources))
    else:
        with pikepdf.open(io.BytesIO(art.pdf)) as source:
            page = source.pages[0]
            width, height = float(page.mediabox[2]), float(page.mediabox[3])
            copied = pdf.copy_foreign(source.make_indirect(page.Resources))
            form = new_form(pdf, with_round_hairpins(page), [0, 0, width, height], copied)
    form.Matrix = [box.width / width, 0, 0, -box.height / height, box.x, box.y + box.height]
    return form


@lru_cache(maxsize=600)
def _kept_page(data: bytes, is_bundled: bool) -> _PlainPage | None:
    return prepared("page", data, partial(_plain_page, data)) if is_bundled else _plain_page(data)


def _plain_page(data: bytes) -> _PlainPage | None:
    """Its deflated content, its resources and its size, unless it needs other objects too."""
    with pikepdf.open(io.BytesIO(data)) as source:
        page = source.pages[0]
        if b" R" in (resources := page.Resources.unparse(resolved=True)):
            return None
        deflated = zlib.compress(with_round_hairpins(page))
        return deflated, resources, float(page.mediabox[2]), float(page.mediabox[3])


def new_form(
    pdf: pikepdf.Pdf, content: bytes, box: list[float], resources: pikepdf.Object
) -> pikepdf.Object:
    # pikepdf would take several times as long to deflate a pattern, and save only a tenth.
    return _deflated_form(pdf, isal_zlib.compress(content), box, resources)


def _deflated_form(
    pdf: pikepdf.Pdf, deflated: bytes, box: list[float], resources: pikepdf.Object
) -> pikepdf.Object:
    entries = {"Type": Name.XObject, "Subtype": Name.Form, "Filter": Name.FlateDecode}
    return pdf.make_stream(deflated, BBox=box, Resources=resources, **entries)


def new_image(
    pdf: pikepdf.Pdf, width: int, height: int, data: bytes, codec: Name, space: Name
) -> pikepdf.Object:
    return pdf.make_stream(
        data,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=width,
        Height=height,
        BitsPerComponent=8,
        ColorSpace=space,
        Filter=codec,
    )


def _image(pdf: pikepdf.Pdf, art: Raster) -> pikepdf.Object:
    stream = partial(new_image, pdf, art.width, art.height)

    if art.kind == "jpeg":
        from PIL import Image

        with Image.open(io.BytesIO(art.data), formats=["JPEG"]) as header:
            space = Name.DeviceGray if header.mode == "L" else Name.DeviceRGB
        return stream(art.data, Name.DCTDecode, space)
    pixels = None if art.planes else from_png(art.data)
    colours, opacity = art.planes or pdf_planes(np.asarray(pixels))
    picture = stream(colours, Name.FlateDecode, Name.DeviceRGB)
    if pixels is None or pixels[..., 3].min() < 255:  # A press takes no transparency.
        picture.SMask = stream(opacity, Name.FlateDecode, Name.DeviceGray)
    return picture
