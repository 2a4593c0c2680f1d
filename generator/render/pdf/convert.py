"""Convert a PDF: for a press, which takes no transparency; to plain greys; or to pictures."""

import io
import re
import zlib
from collections.abc import Iterator

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name

from generator.art.face import Face, Raster
from generator.art.inks.face_pixels import FacePixels, decoded
from generator.basics.pdfium import draw_pages
from generator.options.card_shape import polygon_path
from generator.render.pdf import operators as ops
from generator.render.pdf.artwork import new_form, new_image

_RADIUS_PX = 450  # 300 dpi for a symbol of 76 mm
_PROFILE_DATE = slice(24, 36)

_RGB = re.compile(rb"(?<![\w.])([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)\b")


def srgb_intent(pdf: pikepdf.Pdf) -> Dictionary:
    """It tells a press what the PDF's colours mean."""
    from PIL import ImageCms

    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[_PROFILE_DATE] = bytes([7, 208, 0, 1, 0, 1, *[0] * 6])  # The same deck, the same bytes.
    return Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="sRGB IEC61966-2.1",
        Info="sRGB IEC61966-2.1",
        DestOutputProfile=pdf.make_stream(bytes(profile), N=3),
    )


def opaque(pdf: pikepdf.Pdf, form: pikepdf.Object, face: Face, ground: str) -> pikepdf.Object:
    """The form itself, or else the face as a picture on the card's colour, within its outline."""
    if not _has_transparency(form):
        return form
    art = face.art
    pixels = decoded(art) if isinstance(art, Raster) else FacePixels.of(face, _RADIUS_PX).unpadded
    opacity, card = pixels[..., 3:].astype(np.uint16), np.array(list(bytes.fromhex(ground[1:])))
    flat = (pixels[..., :3] * opacity + card * (255 - opacity) + 127) // 255
    data = zlib.compress(flat.astype(np.uint8).tobytes(), 3)
    picture = new_image(pdf, flat.shape[1], flat.shape[0], data, Name.FlateDecode, Name.DeviceRGB)
    box, edge = face.box, ops.path(polygon_path(face.silhouette.outline))
    place = ops.numbers(box.width, 0, 0, -box.height, box.x, box.y + box.height)
    content = f"{edge} W n {place} cm /Picture Do".encode()
    flattened = new_form(
        pdf, content, [-1, -1, 1, 1], Dictionary(XObject=Dictionary(Picture=picture))
    )
    for key in form.keys() & {
        "/OnematchSymbol",
        "/OnematchFace",
        "/OnematchCapitals",
        "/OnematchWord",
    }:
        flattened[key] = form[key]
    return flattened


def _has_transparency(value: object) -> bool:
    if not isinstance(value, Dictionary | pikepdf.Stream):
        return False
    faded = any(float(value.get(key, 1)) < 1 for key in ("/ca", "/CA"))
    masked = value.get("/SMask", "/None") != "/None" or "/Group" in value
    return faded or masked or any(_has_transparency(each) for _, each in value.items())


def use_only_black(pdf: pikepdf.Pdf) -> None:
    """Restate its colours as plain greys, since a printer may mix an RGB grey from coloured inks.

    Pictures and gradients are grey already, though perhaps in three channels.
    """
    streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
    for stream in streams:
        if stream.get("/ColorSpace") == "/DeviceRGB" and stream.get("/Filter") == "/FlateDecode":
            stream.write(stream.read_bytes()[::3])
            stream.ColorSpace = pikepdf.Name.DeviceGray
    forms = [stream for stream in streams if stream.get("/Subtype") == "/Form"]
    for drawing in [*forms, *(page.Contents for page in pdf.pages)]:
        drawing.write(_RGB.sub(_as_grey, drawing.read_bytes()))


def _as_grey(found: re.Match[bytes]) -> bytes:
    red, green, blue = map(float, found.groups()[:3])
    return ops.number(0.299 * red + 0.587 * green + 0.114 * blue).encode() + b" " + found[4][1:]


def pages_as_png(pdf: bytes, dpi: float, credit: str, clear: bool = False) -> Iterator[bytes]:
    """One page is in memory at a time. Each picture carries the artwork's credit."""
    from PIL import Image
    from PIL.PngImagePlugin import PngInfo

    about = PngInfo()
    if credit:
        about.add_text("Copyright", credit)
    # A shade under, because PDFium rounds the size up.
    for pixels in draw_pages(pdf, scale=dpi / 72 * (1 - 1e-5), clear=clear):
        picture = Image.fromarray(pixels).convert("RGBA" if clear else "RGB")
        picture.save(out := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=2, pnginfo=about)
        yield out.getvalue()
