"""Small decks, and what their pages look like in millimetres."""

import io
from functools import cache

import numpy as np
import pikepdf

from generator import DeckSpec, build
from tests.support.decks import listing
from tests.support.pdfs import PX_PER_MM


@cache
def small(**options):
    return build(DeckSpec(**{"order": 1, **options}))


def centres(deck, page=1):
    return [complex(*card["center_mm"]) for card in listing(deck)["cards"] if card["page"] == page]


def page_count(pdf):
    with pikepdf.open(io.BytesIO(pdf)) as document:
        return len(document.pages)


def inked(pixels):
    return (pixels[..., 0] < 245) | (pixels[..., 1] < 245) | (pixels[..., 2] < 245)


def points(mask, px_per_mm=PX_PER_MM):
    down, across = np.nonzero(mask)
    return (across + 0.5 + 1j * (down + 0.5)) / px_per_mm


def size_of(found):
    return [np.ptp(found.real), np.ptp(found.imag)]


def at(pixels, places, px_per_mm=PX_PER_MM):
    places = np.asarray(places) * px_per_mm
    return pixels[places.imag.astype(int), places.real.astype(int)]


def ring(radius):
    return radius * np.exp(2j * np.pi * np.arange(360) / 360)
