"""What the backs and the box will look like, and a sample of each design to choose from."""

import base64
from collections.abc import Callable, Sequence
from functools import cache

import cv2

from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.basics.geometry import PT_PER_MM
from generator.basics.pdfium import draw_pages
from generator.building import Stages
from generator.design import Design
from generator.i18n import using_language
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture import Reader
from generator.inputs.sources import Source
from generator.library.packs import bundled_packs
from generator.options import DeckSpec, Limits
from generator.options.card_shape import CardShape, rounded_box
from generator.options.settled import Settled, Size
from generator.previews.uploads import open_saved_once
from generator.render.backs import back_form
from generator.render.card_front import SetStyle
from generator.render.extras.cover import draw_cover
from generator.render.pdf.document import Canvas, Document
from generator.saved.reopen import back_picture_of, reopen
from generator.symbols.artwork import drawn_when_used
from generator.symbols.candidates import pack_candidates

_LOOK_PX, _SAMPLE_PX = 440, 150
_FOR_AUTO = "birthday", "wedding", "jungle", "spooky"  # a quarter of each


@frozen
class Look:
    """Pictures, as data addresses."""

    back: str
    box: str


def look(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    read: Reader,
    model_cache: ModelCache,
    version_before: Design | None = None,
) -> Look:
    """Drawn by the code that draws the PDF. Raises `InputError`."""
    opened = reopen(spec, sources, limits, open_saved_once, version_before)
    back, request = back_picture_of(opened, limits, model_cache)
    design = back.put_on(Stages(request, limits, read, is_preview=True).design()[0])
    pictures = back_and_box(design)
    return Look(*(f"data:image/webp;base64,{base64.b64encode(p).decode()}" for p in pictures))


def back_and_box(design: Design) -> tuple[bytes, bytes]:
    """A card's back and the front of the box, as WebP."""
    style = SetStyle.of(design.print_options, 1, design.pile(1))
    with using_language(design.print_options.language):
        face = _front_of_box(design)
        cover = _drawn(design, face, lambda page: draw_cover(page, design, face), _LOOK_PX)
        return _webp(_back(design, style, _LOOK_PX)), _webp(cover)


def _front_of_box(design: Design) -> CardShape:
    """Near enough: the true one has a little play around the cards."""
    card = design.card_shape
    if design.print_options.box == "tin":
        across = 2 * float(abs(card.outline).max())
        return CardShape("circle", across, across, across / 2)
    return CardShape("rectangle", card.width, card.height)


@cache
def design_sample(name: str) -> bytes:
    """A small WebP of a back in this design."""
    if name != "auto":
        return _webp(_sample(name))
    a, b, c, d = (_sample(each, title="") for each in _FOR_AUTO)
    half = _SAMPLE_PX // 2
    a[:half, half:], a[half:, :half], a[half:, half:] = (
        b[:half, half:],
        c[half:, :half],
        d[half:, half:],
    )
    return _webp(a)


def _sample(name: str, title: str = "Aa") -> Pixels:
    spec = DeckSpec(back_design=name)
    classic = bundled_packs()["classic"]
    symbols = drawn_when_used(pack_candidates(classic, None))
    design = Design(
        spec, Settled(title, Size.of_plane(2), edition_design=classic.design), tuple(symbols), ()
    )
    return _back(design, SetStyle(), _SAMPLE_PX)


def _back(design: Design, style: SetStyle, pixels: int) -> Pixels:
    def draw(page: Canvas) -> None:
        bleed = design.print_options.back_bleed_mm
        page.form("Back", back_form(page.document, design, bleed, style), 0)

    return _drawn(design, design.card_shape, draw, pixels)


def _drawn(design: Design, shape: CardShape, draw: Callable[[Canvas], None], pixels: int) -> Pixels:
    page = Document("", design.symbols, inking=design.inking).add_page(shape.width, shape.height)
    with page.moved(complex(shape.width, shape.height) / 2), page.clipped(shape.path):
        page.shape(rounded_box(shape.width, shape.height, 0), fill="#ffffff")
        draw(page)
    scale = (pixels - 0.01) / max(shape.width, shape.height) / PT_PER_MM
    [drawn] = draw_pages(page.document.finish(), scale)
    return drawn


def _webp(pixels: Pixels) -> bytes:
    bgra = cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGRA)
    return cv2.imencode(".webp", bgra, [cv2.IMWRITE_WEBP_QUALITY, 80])[1].tobytes()
