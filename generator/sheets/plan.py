"""Plan a sheet: the page's orientation, and the one grid of cards that every sheet uses.

It tries plain and staggered rows, around the footer and a machine's registration marks, and takes
the grid that holds the most cards.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NoReturn

import numpy as np
import shapely

from generator.basics.frozen import frozen
from generator.basics.geometry import to_xy
from generator.i18n import listed, sentences, tr
from generator.options.card_shape import CardShape
from generator.options.definition import choice_label, mention
from generator.options.errors import InputError
from generator.options.machines import CUTTERS, Cutter, RegistrationMarks
from generator.options.print_options import EDGE_MM, PAPERS, PrintOptions

_TOLERANCE = 1e-6

CLEAR_MM = 3.5  # of bare paper around a mark
_SPARE_MM = 0.05  # for curves, which are planned as polygons

_FOOTER_MM = 8.0
_SMALLEST_MM = 40
_CROP_SHOWN_MM = 3.0  # enough of a crop mark to lay a ruler on
_SPACINGS = (4.0, 3.0, 2.0, 1.0, 0.0)  # the widest that costs no card, for easy cutting
_OFFSET_SHARES = (0.5, 1.0, 0.0)  # the share of the spare room that lies before a block of cards


@frozen
class SheetPlan:
    width: float
    height: float
    card: CardShape
    centers: tuple[complex, ...]
    footer: str  # where the ruler and the credit go: "bottom", "side" or, with no room, "edge"
    colour_mm: float  # how far past the cuts the fronts' page is coloured
    marks: RegistrationMarks | None = None  # a machine's

    def sheets(self, cards: int) -> int:
        return ceil(cards / len(self.centers))


def plan_sheets(spec: PrintOptions) -> SheetPlan:
    return _best(_needs(spec)) or _refuse(spec)


def mark_boxes(marks: RegistrationMarks, width: float, height: float) -> list[shapely.Polygon]:
    """The black rectangles that a machine's registration marks are made of."""
    near, arm, half = marks.inset_mm, marks.arm_mm, marks.line_mm / 2
    right, foot = width - near, height - near
    if marks.square_mm:
        lines = [
            ((right - arm, near), (right, near)),
            ((right, near), (right, near + arm)),
            ((near, foot - arm), (near, foot)),
            ((near, foot), (near + arm, foot)),
        ]
    else:
        corners = (near, near), (right, near), (near, foot)
        lines = [
            ((x - a, y - b), (x + a, y + b)) for x, y in corners for a, b in ((arm, 0), (0, arm))
        ]
    boxes = [shapely.box(a - half, b - half, c + half, d + half) for (a, b), (c, d) in lines]
    square = shapely.box(near, near, near + marks.square_mm, near + marks.square_mm)
    return [square, *boxes] if marks.square_mm else boxes


def plain_rooms(
    cutter: Cutter, width: float, height: float, bleed: float
) -> list[tuple[float, float]]:
    """Rectangles in the middle of an upright page, all of which the machine can cut."""
    if not cutter.marks:
        across, along = cutter.area_mm or (width, height)
        return [(across, along)]
    marks = cutter.marks
    inset = marks.inset_mm + (marks.square_mm or marks.arm_mm) + CLEAR_MM + bleed
    if not marks.corner_mm:
        return [(width - 2 * inset, height - 2 * inset)]
    # One lies between the upper corners and the lower, and one between the left and the right.
    past = marks.inset_mm + marks.corner_mm + bleed + _SPARE_MM
    return [(width - 2 * inset, height - 2 * past), (width - 2 * past, height - 2 * inset)]


@frozen
class _Needs:
    card: CardShape
    paper: str
    spacings: tuple[float, ...]
    bleed: float
    straight_rows: bool
    folded: bool
    colour: float  # how far past the cut a front's page is coloured, which the footer avoids
    halo: float  # how far past the cut something is printed that is better not lost
    cutter: str | None


def _needs(spec: PrintOptions) -> _Needs:
    spec = spec.for_the_cutter()
    halo = max(
        spec.bleed_mm + _CROP_SHOWN_MM * (spec.cut_marks == "crop"),
        spec.back_bleed_mm * (spec.backs != "none"),
    )
    return _Needs(
        card=CardShape.of(spec),
        paper=spec.paper,
        spacings=(0.0,) if spec.share_cuts else (max(2 * spec.bleed_mm, 4.0), *_SPACINGS),
        bleed=spec.bleed_mm,
        straight_rows=spec.cut_marks in ("guillotine", "crop"),
        folded=spec.backs == "fold",
        colour=spec.back_bleed_mm if spec.backs == "fold" else spec.bleed_mm,
        halo=halo,
        cutter=spec.cutter,
    )


@lru_cache(maxsize=64)
def _best(needs: _Needs) -> SheetPlan | None:
    candidates = (
        _for_a_machine(needs, CUTTERS[needs.cutter]) if needs.cutter else _candidates(needs)
    )
    # Of equals, max keeps the first, and the candidates come in order of preference.
    return max(candidates, key=lambda plan: len(plan.centers), default=None)


def _candidates(needs: _Needs) -> Iterator[SheetPlan]:
    upright = PAPERS[needs.paper]
    # Hexagons share all their cuts only in a honeycomb.
    honeycomb = needs.card.kind == "hexagon" and needs.spacings == (0.0,)
    staggering = (False,) if needs.straight_rows else (honeycomb, not honeycomb)
    # If it costs no card, the halo too stays where a printer can reach.
    edge = max(EDGE_MM, needs.bleed)
    roomy = [(EDGE_MM + needs.halo, s) for s in needs.spacings if s >= 2 or needs.spacings == (0,)]
    fits = (roomy if needs.halo else []) + [(edge, spacing) for spacing in needs.spacings]
    for footers in (("bottom",) if needs.folded else ("bottom", "side"), ("edge",)):
        for staggered, (width, height) in product(staggering, (upright, upright[::-1])):
            for (inset, spacing), footer in product(fits, footers):
                corner, room = _room(needs, width, height, footer, inset)
                for grid in _grids(needs.card, room.real, room.imag, spacing):
                    if grid.staggered == staggered:
                        spare = room - complex(grid.width, grid.height)
                        # A squeezed footer needs all that is left below the cards.
                        start = corner + (spare.real if footer == "edge" else spare) / 2
                        centers = tuple(start + center for center in grid.centers)
                        yield SheetPlan(width, height, needs.card, centers, footer, needs.colour)


def _room(
    needs: _Needs, width: float, height: float, footer: str, edge: float
) -> tuple[complex, complex]:
    """The corner and the size of the rectangle that the fronts' cuts may fill."""
    footer_mm = max(edge, EDGE_MM + needs.colour + _FOOTER_MM * (footer != "edge"))
    right = width - (footer_mm if footer == "side" else edge)
    if needs.folded:  # The fronts take the left half, and the backs mirror them.
        right = width / 2 - needs.colour
    bottom = height - (edge if footer == "side" else footer_mm)
    return complex(edge, edge), complex(right - edge, bottom - edge)


def _for_a_machine(needs: _Needs, cutter: Cutter) -> Iterator[SheetPlan]:
    """Cards stay apart, since it finds or cuts each by itself. Marks belong on an upright page."""
    upright, marks = PAPERS[needs.paper], cutter.marks
    foot = EDGE_MM + _FOOTER_MM + needs.colour
    # Off the middle, a block may slip past an empty corner.
    shares = _OFFSET_SHARES if marks and marks.corner_mm else _OFFSET_SHARES[:1]
    for width, height in (upright,) if marks else (upright, upright[::-1]):
        barred = _barred_centers(needs, _kept_bare(marks, width, height) if marks else [])
        areas = _areas(cutter, width, height, needs.colour)
        for share_x, share_y in product(shares, shares):
            for spacing, (across, down) in product(_SPACINGS[:-1], areas):
                corner = complex(width - across, height - down) / 2
                down = min(down, height - foot - corner.imag)
                for grid in _grids(needs.card, across, down, spacing):
                    shift = complex((across - grid.width) * share_x, (down - grid.height) * share_y)
                    centers = np.array(grid.centers) + corner + shift
                    free = centers[~shapely.contains_xy(barred, centers.real, centers.imag)]
                    if len(free):
                        places = tuple(free.tolist())
                        yield SheetPlan(
                            width, height, needs.card, places, "bottom", needs.colour, marks
                        )


def _kept_bare(marks: RegistrationMarks, width: float, height: float) -> list[shapely.Polygon]:
    """The rectangles that neither a card nor its bleed may enter."""
    boxes = mark_boxes(marks, width, height)
    bare = [box.buffer(CLEAR_MM, join_style="mitre") for box in boxes]
    if side := marks.corner_mm:
        near = marks.inset_mm
        corners = (near, near), (width - near - side, near), (near, height - near - side)
        bare += [shapely.box(x, y, x + side, y + side) for x, y in corners]
    return bare


def _barred_centers(needs: _Needs, bare: list[shapely.Polygon]) -> shapely.Geometry:
    """Where a card's middle would put the card or its bleed on paper that must stay bare."""
    reach = to_xy(needs.card.grown(needs.colour + _SPARE_MM / 2).outline)
    around = (shapely.get_coordinates(box)[:, None] + reach for box in bare)
    barred = shapely.union_all([shapely.LineString(p.reshape(-1, 2)).convex_hull for p in around])
    shapely.prepare(barred)
    return barred


def _areas(cutter: Cutter, width: float, height: float, bleed: float) -> list[tuple[float, float]]:
    rooms = plain_rooms(cutter, width, height, bleed)
    if not cutter.marks:
        return [room[::-1] if width > height else room for room in rooms]
    within = 2 * cutter.marks.inset_mm
    wide, tall = width - within, height - within
    stretched = [area for narrow, low in rooms for area in ((wide, low), (narrow, tall))]
    return [*rooms, *stretched, (wide, tall)]


@frozen
class _Grid:
    """Card centres, row by row, from the top left corner of the block that they fill."""

    centers: tuple[complex, ...]
    width: float
    height: float
    staggered: bool


def _grids(card: CardShape, width: float, height: float, spacing: float) -> Iterator[_Grid]:
    """Every arrangement worth comparing, plain rows first."""
    free_x, free_y = width - card.width, height - card.height
    if min(free_x, free_y) < -_TOLERANCE:
        return
    pitch = card.width + spacing
    most = int(free_x / pitch + _TOLERANCE) + 1
    yield _grid_of_rows(card, free_y, pitch, card.height + spacing, 0, (most, most))
    if card.kind not in ("circle", "hexagon"):
        return
    for across in range(most, 0, -1):
        # Rows of equal length that lean alternately, and rows that fall into the gaps above.
        for counts, steps in (((across, across), across - 0.5), ((across, across - 1), across - 1)):
            if not counts[1]:
                continue
            for wide in (pitch, max(pitch, free_x / steps)):
                shift = min(wide / 2, free_x - (counts[1] - 1) * wide)
                down = max(_row_pitch(card, shift, spacing), (card.height + spacing) / 2)
                yield _grid_of_rows(card, free_y, wide, down, shift, counts)


def _row_pitch(card: CardShape, shift: float, spacing: float) -> float:
    """How far below a card another must lie, when it is this far to the side."""
    reach = card.width + spacing
    if shift >= reach:
        return 0
    if card.kind == "circle":
        return float(np.sqrt(reach**2 - max(shift, 0) ** 2))
    return float((2 * reach - shift) / np.sqrt(3))


def _grid_of_rows(
    card: CardShape, free_y: float, pitch: float, down: float, shift: float, counts: tuple[int, int]
) -> _Grid:
    centers = tuple(
        complex(card.width / 2 + row % 2 * shift + column * pitch, card.height / 2 + row * down)
        for row in range(int(free_y / down + _TOLERANCE) + 1)
        for column in range(counts[row % 2])
    )
    width = max(center.real for center in centers) + card.width / 2
    return _Grid(centers, width, centers[-1].imag + card.height / 2, staggered=shift > 0)


def _refuse(spec: PrintOptions) -> NoReturn:
    size, paper = CardShape.of(spec).measures, choice_label("paper", spec.paper)
    sizes = range(_SMALLEST_MM, ceil(spec.size_mm))
    fits = bisect(sizes, False, key=lambda mm: not _fits(spec, size_mm=mm))
    papers = [choice_label("paper", each) for each in PAPERS if _fits(spec, paper=each)]
    if spec.cutter:
        # Translators: {machine} is “Cricut”, “Silhouette” or “Laser cutter”.
        fault = tr(
            "A card of {size} does not fit where a {machine} can cut.",
            size=size,
            machine=CUTTERS[spec.cutter].label,
        )
    elif spec.backs == "fold":
        fault = tr(
            "A card of {size} beside its back does not fit on {paper} paper.",
            size=size,
            paper=paper,
        )
    else:
        fault = tr(
            "A card of {size} does not fit on {paper} paper with {edge} mm left around it.",
            size=size,
            paper=paper,
            edge=EDGE_MM,
        )
    message = sentences(
        fault,
        tr("The largest that fits {paper} is {width} mm.", paper=paper, width=sizes[fits - 1])
        if fits
        else tr("Lower {height_mm}.", height_mm=mention("height_mm")),
        tr("This one would fit on {papers}.", papers=listed(papers, "or")) if papers else None,
    )
    raise InputError.about("size_mm" if fits else "height_mm", message)


def _fits(spec: PrintOptions, **changes: object) -> bool:
    return _best(_needs(spec.model_copy(update=changes))) is not None
