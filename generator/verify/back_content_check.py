"""Check what a back shows: its words and its picture, where neither cut nor title spoils them."""

import io
import re
from collections.abc import Iterator

import numpy as np
import pikepdf
import shapely
import shapely.affinity

from generator.basics.frozen import frozen
from generator.basics.geometry import PT_PER_MM, Floats
from generator.basics.pdfium import letters_of
from generator.basics.reporting import Check
from generator.i18n import sentences, tr
from generator.options.print_options import SHARP_DPI
from generator.verify.expected import Expected
from generator.verify.read_pdf import apply, read_page
from generator.verify.report import outcome

_SHIFT_MM = 2.0  # how far off a home printer's second side may be


@frozen
class _Back:
    """In millimetres from the card's middle."""

    text: str
    letters: list[shapely.Polygon]
    picture: Floats | None  # its top left and bottom right
    pixels: tuple[int, int]


def check_back_content(pdf: bytes, expected: Expected) -> Iterator[Check]:
    """`pdf` is one that holds the backs."""
    backs, safe = _read_backs(pdf, bool(expected.asked.back_picture)), _safe_area(expected)
    faults = dict.fromkeys(fault for back in backs for fault in _faults(back, safe, expected))
    all_well = tr("Nothing that matters on the backs is lost if they print 2 mm off.")
    yield outcome("back_content", [((), fault) for fault in faults], all_well)
    if expected.asked.back_picture:
        yield _check_sharpness(backs, expected)


def _faults(back: _Back, safe: shapely.Polygon, expected: Expected) -> Iterator[str]:
    asked = expected.asked
    if not (asked.back_picture and asked.back_untitled):
        # Other scripts join and reorder their letters, so of those only some ink is asked for.
        words = f"{expected.title} {asked.subtitle or ''}"
        is_missing = set(re.findall("[A-Za-z0-9]", words)) - set(back.text)
        if is_missing or (re.search(r"\w", words) and not back.letters):
            yield tr("The backs lack the title or the subtitle.")
    if not shapely.contains(safe, back.letters).all():
        yield tr("Words on the backs are too near the cut.")
    if back.picture is None:
        return
    low, size = back.picture[0], back.picture[1] - back.picture[0]
    boxes = [low + np.reshape(head, (2, 2)) * size for head in expected.back_heads]
    heads = [_oval_in(*box) for box in boxes]
    if any(shapely.intersects(head, back.letters).any() for head in heads):
        yield tr("The title covers a face in the back picture.")
    whole = [shapely.box(*back.picture.ravel())] * expected.back_is_logo
    if not shapely.contains(safe, [*heads, *whole]).all():
        yield tr("The cut takes a part of the back picture that must show.")


def _oval_in(low: Floats, high: Floats) -> shapely.Polygon:
    """A little within the box, which was drawn generously."""
    oval = shapely.Point((low + high) / 2).buffer(0.47)
    return shapely.affinity.scale(oval, *(high - low))


def _safe_area(expected: Expected) -> shapely.Polygon:
    (width, height), asked = expected.card_mm, expected.asked
    if asked.shape == "hexagon":
        corners = height / 2 * np.exp(1j * np.pi * (np.arange(6) / 3 + 0.5))
        return shapely.Polygon(np.c_[corners.real, corners.imag]).buffer(-_SHIFT_MM)
    round_by = min(width / 2 if asked.shape == "circle" else asked.corner_mm, width / 2 - 0.01)
    x, y = width / 2 - round_by, max(height / 2 - round_by, 0.01)
    return shapely.box(-x, -y, x, y).buffer(round_by - _SHIFT_MM)


def _check_sharpness(backs: list[_Back], expected: Expected) -> Check:
    if not backs or backs[0].picture is None or any(back.picture is None for back in backs):
        return Check(
            "back_picture", "fail", tr("The backs do not show the picture that was brought.")
        )
    with_bleed = expected.card_with_bleed_mm(expected.asked.back_bleed_mm)
    printed_mm = np.minimum(backs[0].picture[1] - backs[0].picture[0], with_bleed)
    dpi = round(float((backs[0].pixels / printed_mm).min() * 25.4))
    sharpness = tr("The back picture prints at {dpi} dpi.", dpi=str(dpi))
    notes = [tr("Its outer edge is cut away.")] * bool((printed_mm > expected.card_mm).any())
    if dpi >= SHARP_DPI:
        return Check("back_picture", "pass", sentences(sharpness, *notes))
    width, height = (f"{side / 25.4 * SHARP_DPI + 0.5:.0f}" for side in printed_mm)
    advice = tr(
        "Under {dpi} dpi looks blurred: bring one of at least {width} × {height} pixels.",
        dpi=SHARP_DPI,
        width=width,
        height=height,
    )
    return Check("back_picture", "warn", sentences(sharpness, advice, *notes))


def _read_backs(pdf: bytes, has_picture: bool) -> list[_Back]:
    """Each distinct one, from a page of its own whose origin is the card's middle."""
    with pikepdf.open(io.BytesIO(pdf)) as document, pikepdf.new() as scratch:
        named = (each for page in document.pages for each in page.Resources.XObject.items())
        forms = {form.objgen: form for name, form in named if name.startswith("/Back")}
        pictures = []
        for form in map(scratch.copy_foreign, forms.values()):
            page = scratch.add_blank_page()
            page.MediaBox, page.Resources = [-1000, -1000, 1000, 1000], form.Resources
            upright = f"{PT_PER_MM:.7f} 0 0 {-PT_PER_MM:.7f} 0 0 cm ".encode()
            page.Contents = scratch.make_stream(upright + form.read_bytes())
            pictures.append(_picture_on(page) if has_picture else (None, (0, 0)))
        scratch.save(data := io.BytesIO(), compress_streams=False)
    return [
        _Back(
            "".join(letter for letter, _ in letters),
            [shapely.box(*np.multiply(box, (1, -1) * 2) / PT_PER_MM) for _, box in letters],
            *picture,
        )
        for letters, picture in zip(letters_of(data.getvalue()), pictures, strict=True)
    ]


def _picture_on(page: pikepdf.Page) -> tuple[Floats | None, tuple[int, int]]:
    printed = read_page(page, 0)
    for item in printed.tagged("Picture"):
        if item.form is not None and item.form_corners is not None:
            corners = apply(item.matrix, item.form_corners) - printed.width / 2
            image = item.form.Resources.XObject.Picture
            bounds = np.array([corners.min(axis=0), corners.max(axis=0)])
            return bounds, (int(image.Width), int(image.Height))
    return None, (0, 0)
