"""Two of the deck's own cards with their match ringed, or three where three are compared."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from generator.art.face import Face
from generator.basics.colours import BLACK, WHITE
from generator.basics.geometry import Points
from generator.design import Design
from generator.options.card_shape import CardShape, rounded_box
from generator.render.extras.cover_symbols import hue_of
from generator.render.pdf.document import Canvas

RING_COLOUR = "#e5263c"
_APART = 1.035  # from centre to centre, where 1 would touch
_CARDS_TRIED = 60
_DISC = 0.9  # of its enclosing circle


@dataclass(frozen=True)
class Example:
    cards: tuple[int, ...]  # their numbers
    shared: tuple[int, ...]  # the symbols on all of them, the plainest first


def example_of(design: Design) -> Example | None:
    """The cards whose match is easiest to see. None if the deck has too few to compare."""
    among = design.settled.size.rule.among
    count = len(design.cards)
    holders: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
    plainness, can_turn = cache(_plainness), design.card_options.shape == "circle"
    for number in range(1, count + 1, 1 + count // _CARDS_TRIED):
        for placed in design.cards[number - 1]:
            leaning = 0 if can_turn else abs((placed.angle_deg + 180) % 360 - 180) / 290
            seen = plainness(design.face(placed)) * placed.diameter * (1 - leaning)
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
    """Solid, so that its ring takes in little of the neighbours, and not like a ring itself."""
    fullness = face.silhouette.hull_area / np.pi
    return float((0.4 if fullness > _DISC else fullness) ** 0.8 * (1 - 0.3 * (hue_of(face) == 0)))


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
    pen = max(0.45, 0.026 * scale * min(shape.width, shape.height))
    drawing = Canvas(canvas.document, 2 * room.real, 2 * room.imag)
    rings = []
    for number, centre in zip(example.cards, (scale * centres).tolist(), strict=True):
        placed = {placement.symbol: placement for placement in design.cards[number - 1]}
        # A round card may lie any way up, so it lies with its match upright.
        turn = placed[example.shared[0]].transform.conjugate() if shape.kind == "circle" else 1
        turn *= scale / abs(turn)
        with drawing.moved(centre, turn):
            with drawing.tagged("Shown", Card=number):
                drawing.shape(shape.path, fill=ground, stroke=rim, width=0.25 / scale)
            for placement in placed.values():
                drawing.symbol(placement, ground=ground)
        for match in (placed[symbol] for symbol in example.shared):
            middle, size = _ring_around(design.face(match))
            along = turn * match.transform
            size = size * abs(along) + 2 * pen * (1 + 1j)
            path = rounded_box(size.real, size.imag, min(size.real, size.imag) / 2)
            rings.append((centre + turn * match.center + middle * along, along / abs(along), path))
    for middle, turn, path in rings:
        with drawing.moved(middle, turn):
            drawing.shape(path, stroke=WHITE, width=1.7 * pen)
            with drawing.tagged("Ring"):
                drawing.shape(path, stroke=ring, width=pen)
    # The verifier knows it by this name.
    canvas.form(f"Example{len(canvas.forms)}", canvas.document.centred_form(drawing), at)
    return example


def _ring_around(face: Face) -> tuple[complex, complex]:
    """Its middle and its size, in the silhouette's units: round, or drawn out for a word."""
    outline = face.silhouette.outline
    low = complex(outline.real.min(), outline.imag.min())
    size = complex(np.ptp(outline.real), np.ptp(outline.imag))
    straight = size.real - size.imag
    if straight < 0.4 * size.imag:
        return 0, 2 + 2j
    points = outline - (low + size / 2)
    radius = np.abs(points - points.real.clip(-straight / 2, straight / 2)).max()
    return low + size / 2, complex(straight + 2 * radius * (1 + 1j))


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
