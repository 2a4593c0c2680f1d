"""Two of the deck's own cards with their match ringed, or three where three are compared."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import shapely

from generator.art.face import Face
from generator.basics.colours import BLACK, WHITE
from generator.basics.frozen import frozen
from generator.basics.geometry import Points, from_xy, to_xy
from generator.design import Design, once_a_design
from generator.options.card_shape import CardShape, Path, polygon_path
from generator.render.extras.cover_symbols import mentioned
from generator.render.pdf.document import Canvas
from generator.render.pdf.flow import draw_firm_edge

RING_COLOUR, GLOW = "#e5263c", "#ffe88a"  # a ring, and within it
_APART = 1.06  # from centre to centre, where 1 would touch
_CARDS_TRIED = 60
_SHRUNK = 0.82  # Symbols are drawn smaller, which makes room for a ring between them.


@frozen
class Example:
    cards: tuple[int, ...]  # their numbers
    shared: tuple[int, ...]  # the symbols on all of them, the plainest first


@once_a_design
def example_of(design: Design) -> Example | None:
    """The cards whose match is easiest to see. None if the deck has too few to compare."""
    among = design.settled.size.rule.among
    count = len(design.cards)
    holders: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
    plainness, can_turn = cache(_plainness), design.card_options.shape == "circle"
    stars = mentioned(design)
    for number in range(1, count + 1, 1 + count // _CARDS_TRIED):
        for placed in design.cards[number - 1]:
            leaning = 0 if can_turn else abs((placed.angle_deg + 180) % 360 - 180) / 290
            seen = plainness(design.face(placed)) * placed.diameter * (1 - leaning)
            # Packs put their most telling first: for Halloween a pumpkin, and not a frog.
            seen *= 1 + 3 / (4 + placed.symbol) + stars.get(placed.symbol, 0)
            holders[placed.symbol].append((seen, number, placed.face))
    # Where a symbol has several faces, two show it best. With piles, that is a card from each.
    tried = 8 if design.pile(1) or any(s.faces[1:] for s in design.symbols) else among
    groups = (
        (group, symbol)
        for symbol, held in holders.items()
        for group in combinations(sorted(held, reverse=True)[:tried], among)
    )

    def merit(group: tuple[tuple[float, int, int], ...]) -> tuple[int, bool, float]:
        piles, faces = {design.pile(number) for _, number, _ in group}, {f for *_, f in group}
        return len(piles), len(faces) > 1, group[-1][0]

    best = max(groups, key=lambda found: merit(found[0]), default=None)
    if best is None:
        return None
    numbers = sorted(number for _, number, _ in best[0])
    shared = set.intersection(*({p.symbol for p in design.cards[n - 1]} for n in numbers))
    return Example(tuple(numbers), (best[1], *sorted(shared - {best[1]})))


def _plainness(face: Face) -> float:
    """Plump, with no hollow in which a neighbour could lie inside its ring."""
    hull = face.silhouette.hull_area
    return float(min(hull, 2) ** 0.5 * (1 if face.em else face.silhouette.area / hull) ** 2)


def example_size(design: Design, room: complex) -> complex:
    """What `draw_example` takes of this room."""
    scale, centres = _arrangement(design.card_shape, design.settled.size.rule.among, room)
    return scale * _extent(design.card_shape, centres)


def draw_example(
    canvas: Canvas,
    design: Design,
    at: complex,
    room: complex,
    rim: str = "#98a2b3",
) -> Example | None:
    """As large as fits a rectangle around `at`. A deck that has no example draws nothing."""
    if not (example := example_of(design)):
        return None
    shape, ground = design.card_shape, design.printed_card_color
    scale, centres = _arrangement(shape, len(example.cards), room)
    ring = BLACK if design.ink.is_colourless else RING_COLOUR
    pen = max(0.35 / scale, 0.021 * min(shape.width, shape.height))
    glow = GLOW if ground == WHITE and design.ink.fills_backs else ""
    drawing = Canvas(canvas.document, 2 * room.real, 2 * room.imag)
    for number, centre in zip(example.cards, (scale * centres).tolist(), strict=True):
        placed = {
            each.symbol: replace(each, diameter=_SHRUNK * each.diameter)
            for each in design.cards[number - 1]
        }
        # A round card may lie any way up, so it lies with its match upright.
        turn = placed[example.shared[0]].transform.conjugate() if shape.kind == "circle" else 1
        with drawing.moved(centre, turn * scale / abs(turn)):
            with drawing.tagged("Shown", Card=number):
                drawing.shape(shape.path, fill=ground, stroke=rim, width=0.25 / scale)
            for match in (placed[symbol] for symbol in example.shared):
                outline = match.center + match.transform * _body(design.face(match))
                with drawing.tagged("Ring"):
                    drawing.shape(
                        _ring_around(outline, 1.6 * pen), fill=glow, stroke=ring, width=pen
                    )
            for placement in placed.values():
                drawing.symbol(placement, ground=ground)
                draw_firm_edge(drawing, design.face(placement), placement, 0.15 / scale)
    # The verifier knows it by this name.
    canvas.form(f"Example{len(canvas.forms)}", canvas.document.centred_form(drawing), at)
    return example


def _body(face: Face) -> Points:
    """A single line of lettering counts as its box, since its own outline is ragged."""
    outline = face.silhouette.outline
    left, right, top, foot = (
        outline.real.min(),
        outline.real.max(),
        outline.imag.min(),
        outline.imag.max(),
    )
    if face.em and foot - top < 1.5 * face.em:
        return np.array([complex(x, y) for x in (left, right) for y in (top, foot)])
    return outline


def _ring_around(outline: Points, distance: float) -> Path:
    """Taut like a rubber band, and with round corners."""
    hull = shapely.LineString(to_xy(outline)).convex_hull
    corner = 0.5 * hull.area / hull.length
    ring = hull.buffer(-corner).buffer(corner + distance, quad_segs=8).simplify(distance / 60)
    return polygon_path(from_xy(shapely.get_coordinates(ring))[:-1])


def _arrangement(card: CardShape, count: int, room: complex) -> tuple[float, Points]:
    """The scale and the centres: a row or a column, which round cards may stagger."""
    along, aside = np.arange(count), np.arange(count) % 2
    choices = []
    for angle in np.radians([0, 15, 30, 45, 60] if card.kind == "circle" else [0]):
        ahead, off = along * np.cos(angle), aside * np.sin(angle)
        for x, y in ((ahead, off), (off, ahead)):
            x, y = x - x.max() / 2, y - y.max() / 2
            centres = _APART * (x * card.width + 1j * y * card.height)
            size = _extent(card, centres)
            choices.append((min(room.real / size.real, room.imag / size.imag), centres))
    return max(choices, key=lambda choice: round(choice[0], 6))


def _extent(card: CardShape, centres: Points) -> complex:
    return complex(np.ptp(centres.real) + card.width, np.ptp(centres.imag) + card.height)
