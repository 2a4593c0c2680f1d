"""How much ink the sheets take, and whether any of it is coloured."""

from collections.abc import Mapping

import cv2
import numpy as np
import shapely

from generator.basics.colours import WHITE, lightness
from generator.basics.pdfium import draw_pages
from generator.basics.reporting import Check
from generator.i18n import tr
from generator.verify.read_cards import PrintedDeck
from generator.verify.read_pdf import Drawn, PrintedPage

_PX_PER_PT = 0.5
_LEAST_TINT = 6  # of 255, between two channels of a pixel


def ink_percent(deck: PrintedDeck) -> float:
    """The share of the pages that solid black would cover with as much toner. Text is left out."""
    fills = (item.fill for page in deck.pages for item in page.drawn if _is_ground(item))
    ground = 1 - lightness(next(fills, WHITE))  # Symbols take its place.
    symbols = (printed for card in deck.cards for printed in card.symbols)
    black_mm2 = float(sum(each.black_mm2 - ground * shapely.area(each.shape) for each in symbols))
    for page in deck.pages:
        black_mm2 += sum(map(_of_path, page.drawn)) + _of_backs(page, deck)
    return round(100 * black_mm2 / (sum(p.width * p.height for p in deck.pages) or 1), 1)


def _is_ground(item: Drawn) -> bool:
    return item.tag == "Ground" and item.filled


def _of_path(item: Drawn) -> float:
    if _is_ground(item):
        area = sum(shapely.Polygon(path).area for path in item.paths if len(path) > 2)
        return float(area * (1 - lightness(item.fill)))
    if not item.stroke:
        return 0
    length = sum(cv2.arcLength(path.astype(np.float32), False) for path in item.paths)
    return float(length * item.pen * (0.5 if item.stroke == "dashed" else 1))


def _of_backs(page: PrintedPage, deck: PrintedDeck) -> float:
    drawn = page.tagged("Back")
    if not (backs := [deck.backs[item.form_id] for item in drawn if item.form_id]):
        return 0
    clips = [shapely.Polygon(p).buffer(0) for item in drawn for p in item.paths if len(p) > 2]
    return float(
        shapely.union_all(clips).area * np.mean([back.coverage.darkness for back in backs])
    )


def check_no_colour(pdfs: Mapping[str, bytes]) -> Check:
    """It looks at every page as it is drawn, so pictures and gradients count too."""
    for name, pdf in pdfs.items():
        for number, pixels in enumerate(draw_pages(pdf, _PX_PER_PT, clear=False), 1):
            red, green, blue, _ = cv2.split(pixels)
            if max(cv2.absdiff(red, green).max(), cv2.absdiff(green, blue).max()) >= _LEAST_TINT:
                message = tr(
                    "Page {page} of {file} has colour, though none was asked for.",
                    page=number,
                    file=name,
                )
                return Check("ink", "fail", message, files=(name,))
    return Check("ink", "pass", tr("Every page is in black and grey, with no colour."))
