"""Find the cards on the pages: what lies inside each cut line, and how close."""

import io
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pikepdf
import shapely

from generator.geometry import Floats
from generator.verify.content import Drawn, Page, apply, read_page
from generator.verify.ink import Ink, form_bounds, measure_ink


@dataclass(frozen=True)
class Printed:
    """One symbol on the paper, in millimetres."""

    symbol: int
    face: int
    shape: shapely.Geometry
    hull: Floats
    precision: float
    fingerprint: bytes
    faulty: bool  # blank, squashed, mirrored, clipped or faded

    @property
    def extent(self) -> float:
        points = self.hull[:, 0] + 1j * self.hull[:, 1]
        return float(np.abs(points[:, None] - points).max(initial=0))


@dataclass
class Card:
    number: int
    page: Page
    cut: shapely.Polygon
    symbols: list[Printed] = field(default_factory=list)
    covered: bool = False  # something that is no symbol is drawn over one

    def least_gap(self) -> tuple[float, Printed, Printed] | None:
        inked = [symbol for symbol in self.symbols if len(symbol.hull)]
        if len(inked) < 2:
            return None
        first, second = np.triu_indices(len(inked), 1)
        hulls = np.array([shapely.convex_hull(shapely.multipoints(s.hull)) for s in inked])
        best = np.inf, inked[0], inked[1]
        # Hulls are quick to measure and never further apart than the ink.
        bounds = shapely.distance(hulls[first], hulls[second])
        for pair in np.argsort(bounds):
            if bounds[pair] >= best[0]:
                break
            a, b = inked[first[pair]], inked[second[pair]]
            if (gap := float(shapely.distance(a.shape, b.shape))) < best[0]:
                best = gap, a, b
        return best

    def least_margin(self) -> tuple[float, Printed] | None:
        """Negative where a symbol crosses the cut. Cards are convex, so hulls are enough."""
        ring = shapely.get_coordinates(shapely.orient_polygons(self.cut.convex_hull))
        edges = np.diff(ring, axis=0)
        inward = np.stack([-edges[:, 1], edges[:, 0]]) / np.hypot(*edges.T)
        offsets = (ring[:-1].T * inward).sum(axis=0)
        margins = [
            (float((symbol.hull @ inward - offsets).min()), symbol)
            for symbol in self.symbols
            if len(symbol.hull)
        ]
        return min(margins, key=lambda margin: margin[0], default=None)


@dataclass(frozen=True)
class Reading:
    pages: list[Page]
    cards: list[Card]
    strays: list[tuple[int, Printed]]  # symbols on no card, with their page


def read_deck(data: bytes) -> Reading:
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pages = [read_page(page, number) for number, page in enumerate(pdf.pages, 1)]
        forms = {
            item.form.objgen: item.form
            for page in pages
            for item in page.drawn
            if item.form is not None and _is_symbol(item)
        }
        inks = dict(zip(forms, measure_ink(list(forms.values())), strict=True))
        reading = Reading(pages, [], [])
        for page in pages:
            _read_cards(page, inks, reading)
    return reading


def _is_symbol(item: Drawn) -> bool:
    return item.form is not None and "/OnematchSymbol" in item.form


def _read_cards(page: Page, inks: dict[tuple[int, int], Ink], reading: Reading) -> None:
    cards = [
        Card(item.properties.get("Card", 0), page, shapely.Polygon(item.paths[0]))
        for item in page.drawn
        if item.tag == "Cut" and item.paths and len(item.paths[0]) > 2
    ]
    reading.cards.extend(cards)
    cuts = np.array([card.cut for card in cards], dtype=object)
    shapely.prepare(cuts)
    for item in page.drawn:
        if item.form is not None and _is_symbol(item):
            printed = _printed(item, inks[item.form.objgen])
            points = printed.hull if len(printed.hull) else item.matrix[2:, :2]
            # A symbol across a cut belongs to every card that it touches.
            hull = shapely.convex_hull(shapely.multipoints(points))
            touched = np.flatnonzero(shapely.intersects(cuts, hull))
            for index in touched:
                cards[index].symbols.append(printed)
            if not len(touched):
                reading.strays.append((page.number, printed))
        elif item.tag != "Cut" or item.filled:
            for other in _footprints(item):
                for index in np.flatnonzero(shapely.intersects(cuts, other)):
                    shapes = [symbol.shape for symbol in cards[index].symbols]
                    cards[index].covered |= any(shapely.distance(other, s) == 0 for s in shapes)


def _footprints(item: Drawn) -> list[shapely.Geometry]:
    if item.form is not None:
        return [shapely.Polygon(apply(item.matrix, form_bounds(item.form)))]
    return [
        shapely.Polygon(path) if item.filled and len(path) > 2 else shapely.LineString(path)
        for path in item.paths
        if len(path) > 1
    ]


def _printed(item: Drawn, ink: Ink) -> Printed:
    assert item.form is not None
    (a, b), (c, d) = item.matrix[:2, :2]
    scale = float(np.hypot(a, b))
    distorted = np.hypot(a - d, b + c) > 0.01 * scale
    return Printed(
        symbol=int(item.form.OnematchSymbol),
        face=int(item.form.get("/OnematchFace", 0)),
        shape=shapely.transform(ink.shape, partial(apply, item.matrix)),
        hull=apply(item.matrix, ink.hull),
        precision=ink.pixel * scale,
        fingerprint=ink.fingerprint,
        faulty=bool(item.altered or distorted or not len(ink.hull)),
    )
