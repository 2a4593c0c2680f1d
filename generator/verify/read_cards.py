"""Find the cards on the pages: what lies inside each cut line, and how close."""

import io
from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, islice
from math import atan2, degrees, hypot
from typing import NamedTuple

import numpy as np
import pikepdf
import shapely

from generator.basics.frozen import frozen
from generator.basics.geometry import Floats, to_xy
from generator.i18n import with_values
from generator.verify.read_pdf import Drawn, KnownForms, PrintedPage, apply, read_page, read_parts
from generator.verify.read_symbols import Coverage, measure_coverage

_FormId = tuple[int, int] | None


class PrintedSymbol(NamedTuple):
    """One symbol on the paper, in millimetres."""

    symbol: int
    face: int
    shape: shapely.Geometry
    hull: Floats
    convex: shapely.Geometry  # the hull, or for a blank symbol its place
    precision: float
    fingerprint: Hashable
    angle_deg: float  # from upright, either way
    faulty: bool  # blank, squashed, mirrored, clipped or faded
    black_mm2: float  # the area of solid black that takes as much toner
    capitals_mm: float  # their height, for text
    extent: float  # its longest measure
    word: str = ""  # what a part under a picture says that it is
    parts: tuple["PrintedSymbol", ...] = ()  # its picture and its words, upright at a radius of 1


@dataclass
class PrintedCard:
    number: int
    page: PrintedPage
    cut: shapely.Polygon
    copy: int
    stroke: str
    symbols: list[PrintedSymbol] = field(default_factory=list)
    covered: bool = False  # something that is no symbol is drawn over one

    def fault(self, message: str) -> tuple[tuple[int, ...], str]:
        """One of a check's `Faults`. The message leaves {card} open."""
        return (self.number,), with_values(message, card=self.number)

    def least_gap(self, within: float) -> tuple[float, PrintedSymbol, PrintedSymbol] | None:
        """None unless two symbols are that close."""
        visible = [symbol for symbol in self.symbols if len(symbol.hull)]
        shapes = np.array([symbol.shape for symbol in visible], dtype=object)
        boxes = shapely.bounds(shapes)
        # Boxes are quick to measure, and never further apart than the shapes.
        beyond = boxes[:, None, :2] - boxes[:, 2:]
        apart = np.hypot(*np.maximum(beyond, beyond.swapaxes(0, 1)).clip(0).T)
        first, second = np.nonzero(np.triu(apart <= within, 1))
        shapely.prepare(shapes)
        near = shapely.dwithin(shapes[first], shapes[second], within)
        gaps = [
            (float(shapely.distance(shapes[a], shapes[b])), visible[a], visible[b])
            for a, b in zip(first[near], second[near], strict=True)
        ]
        return min(gaps, key=lambda gap: gap[0], default=None)

    def least_margin(self) -> tuple[float, PrintedSymbol] | None:
        """Negative where a symbol crosses the cut. Cards are convex, so hulls are enough."""
        if not (visible := [symbol for symbol in self.symbols if len(symbol.hull)]):
            return None
        ring = shapely.get_coordinates(self.cut)
        middle = (ring.min(axis=0) + ring.max(axis=0)) / 2
        outward, reach = _walls(((ring - middle).round(9) + 0.0).tobytes())
        corners = np.concatenate([symbol.hull for symbol in visible]) - middle
        owners = np.repeat(range(len(visible)), [len(symbol.hull) for symbol in visible])
        # Only a corner far from the middle can be nearer to the cut than the furthest is.
        away = np.hypot(*corners.T)
        furthest = (reach - corners[away.argmax()] @ outward).min()
        outer = np.flatnonzero(reach.min() - away <= furthest + 1e-6)
        margins = (reach - corners[outer] @ outward).min(axis=1)
        return float(margins.min()), visible[owners[outer[margins.argmin()]]]


@lru_cache(maxsize=4)  # A deck's cuts are all alike.
def _walls(cut: bytes) -> tuple[Floats, Floats]:
    """The outward normals of its hull's edges, and their distances from the origin."""
    ring = shapely.get_coordinates(shapely.Polygon(np.frombuffer(cut).reshape(-1, 2)).convex_hull)
    edges = np.diff(ring, axis=0)
    normals = np.stack([-edges[:, 1], edges[:, 0]]) / np.hypot(*edges.T)
    offsets = (ring[:-1].T * normals).sum(axis=0)
    return normals * np.sign(offsets), np.abs(offsets)


@frozen
class PrintedBack:
    """One design of back, with the set and the pile that it goes by. Pile 0 is none."""

    copy: int
    pile: int
    coverage: Coverage


@frozen
class PrintedDeck:
    pages: list[PrintedPage]
    cards: list[PrintedCard]
    strays: list[tuple[int, PrintedSymbol]]  # symbols on no card, with their page
    backs: dict[tuple[int, int], PrintedBack]  # by their forms' ids


def read_cards(
    data: bytes, stretch: tuple[float, float] = (1, 1), bundled: Container[tuple[int, int]] = ()
) -> PrintedDeck:
    with pikepdf.open(io.BytesIO(data)) as pdf:
        known: KnownForms = {}
        pages = [read_page(page, n, stretch, known) for n, page in enumerate(pdf.pages, 1)]
        forms = {
            item.form_id: item.form
            for page in pages
            for item in page.drawn
            if item.form is not None and item.label
        }
        coverages = dict(zip(forms, measure_coverage(list(forms.values()), bundled), strict=True))
        parts = _read_parts(forms)
        deck = PrintedDeck(pages, [], [], _read_backs(pages))
        for page in pages:
            _read_cards(page, coverages, parts, deck)
    return deck


def _read_parts(forms: dict[_FormId, pikepdf.Object]) -> dict[_FormId, tuple[PrintedSymbol, ...]]:
    drawn = {id: read_parts(form) for id, form in forms.items()}
    items = [item for parts in drawn.values() for item in parts]
    coverages = measure_coverage([item.form for item in items if item.form is not None])
    printed = _printed(items, coverages)
    return {id: tuple(islice(printed, len(parts))) for id, parts in drawn.items() if parts}


def _read_backs(pages: list[PrintedPage]) -> dict[tuple[int, int], PrintedBack]:
    drawn = (item.form for page in pages for item in page.drawn if item.tag == "Back")
    forms = list({form.objgen: form for form in drawn if form is not None}.values())
    return {
        form.objgen: PrintedBack(
            int(form.get("/OnematchSet", 1)), int(form.get("/OnematchPile", 0)), coverage
        )
        for form, coverage in zip(forms, measure_coverage(forms), strict=True)
    }


def _read_cards(
    page: PrintedPage,
    coverages: dict[_FormId, Coverage],
    parts: dict[_FormId, tuple[PrintedSymbol, ...]],
    deck: PrintedDeck,
) -> None:
    cards = [
        PrintedCard(
            item.properties.get("Card", 0),
            page,
            shapely.Polygon(item.paths[0]),
            item.properties.get("Copy", 1),
            item.stroke,
        )
        for item in page.drawn
        if item.tag == "Cut" and item.paths and len(item.paths[0]) > 2
    ]
    deck.cards.extend(cards)
    cuts = np.array([card.cut for card in cards], dtype=object)
    shapely.prepare(cuts)
    placed = [item for item in page.drawn if item.label]
    found = list(_printed(placed, [coverages[item.form_id] for item in placed]))
    convexes = np.array([each.convex for each in found], dtype=object)
    symbols = zip(found, shapely.intersects(cuts, convexes[:, None]).tolist(), strict=True)
    for item in page.drawn:
        if item.label:
            printed, touches = next(symbols)
            if own := parts.get(item.form_id):  # Its letters are as tall as its parts draw them.
                least = min(filter(None, (part.capitals_mm for part in own)), default=0)
                scale = hypot(*item.matrix[0, :2])
                printed = printed._replace(parts=own, capitals_mm=least * scale)
            # A symbol across a cut belongs to every card that it touches.
            for card in compress(cards, touches):
                card.symbols.append(printed)
            if not any(touches):
                deck.strays.append((page.number, printed))
        elif item.tag != "Cut" or item.filled:
            for other in _footprints(item):
                for index in np.flatnonzero(shapely.intersects(cuts, other)):
                    shapes = [symbol.shape for symbol in cards[index].symbols]
                    cards[index].covered |= any(shapely.distance(other, s) == 0 for s in shapes)


def _footprints(item: Drawn) -> list[shapely.Geometry]:
    if item.form_corners is not None:
        return [shapely.Polygon(apply(item.matrix, item.form_corners))]
    return [
        shapely.Polygon(path) if item.filled and len(path) > 2 else shapely.LineString(path)
        for path in item.paths
        if len(path) > 1
    ]


def _printed(items: list[Drawn], coverages: list[Coverage]) -> Iterator[PrintedSymbol]:
    matrices = np.array([item.matrix for item in items])
    shapes = _placed([coverage.shape for coverage in coverages], matrices)
    convexes = _placed([coverage.convex for coverage in coverages], matrices)
    for item, coverage, shape, convex in zip(items, coverages, shapes, convexes, strict=True):
        (a, b), (c, d) = item.matrix[:2, :2].tolist()
        scale = hypot(a, b)
        distorted = hypot(a - d, b + c) > 0.01 * scale
        assert item.label
        yield PrintedSymbol(
            symbol=item.label.symbol,
            face=item.label.face,
            shape=shape,
            hull=apply(item.matrix, coverage.hull),
            convex=convex,
            precision=coverage.pixel * scale,
            fingerprint=coverage.fingerprint,
            angle_deg=abs(degrees(atan2(b, a))),
            faulty=item.altered or distorted or not len(coverage.hull),
            black_mm2=coverage.darkness * coverage.box_area * scale**2,
            capitals_mm=item.label.capitals * scale,
            extent=coverage.extent * scale,
            word=item.label.word,
        )


def _placed(shapes: list[shapely.Geometry], matrices: Floats) -> list[shapely.Geometry]:
    """Each by its own matrix, in one call."""
    if not shapes:
        return []
    counts = shapely.get_num_coordinates(shapes)
    across, down, origin = (matrices[:, :, 0] + 1j * matrices[:, :, 1]).T.repeat(counts, axis=1)
    return list(
        shapely.transform(shapes, lambda xy: to_xy(xy[:, 0] * across + xy[:, 1] * down + origin))
    )
